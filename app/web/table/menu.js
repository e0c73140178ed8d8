// The top bar's buttons: the rules, and all that is not a move.

import { createLink } from "../api/players.js";
import { command, isOver, vacateSeat } from "../api/sessions.js";
import { SHORT_ADDRESS } from "../lib/root.js";
import { fullLink, go } from "../lib/router.js";
import { html, useState } from "../lib/ui.js";
import { useLoaded } from "../lib/use-loaded.js";
import { Dialog } from "../parts/dialog.js";
import { HowTo } from "../parts/how-to.js";
import { CopyBox, QrCode } from "../parts/invite.js";
import { attempt } from "../parts/toasts.js";

const PANELS = {
  "How to play": ({ session }) => html`<${HowTo} game=${session.game} />`,
  Menu: Commands,
  "Show on a TV": TvLink,
  "Move to another device": DeviceLink,
};

export function Menu(table) {
  const [title, open] = useState(null);
  return html`
    <button class="round" aria-label="How to play" onClick=${() => open("How to play")}>?</button>
    <button class="round" aria-label="Menu" onClick=${() => open("Menu")}>☰</button>
    ${
      title &&
      html`
        <${Dialog} key=${title} title=${title} onClose=${() => open(null)}>
          <${PANELS[title]} ...${table} open=${open} />
        <//>
      `
    }
  `;
}

function Commands({ session, player, players, host, open }) {
  const live = !isOver(session);
  const mayStop = host && live && !session.ranked && !session.tournament;
  const seated = session.you !== null && !session.seats[session.you].left;

  async function leave() {
    await vacateSeat(session, player, session.you);
    const others = players.filter(({ id }) => id !== player.id);
    return others.length ? go("play", session.id, others) : go();
  }
  const panel = (title) => html`<button onClick=${() => open(title)}>${title}</button>`;
  const deed = (label, task, question) => {
    const run = () => {
      if (question && !confirm(question)) return;
      open(null);
      attempt(task);
    };
    return html`<button onClick=${run}>${label}</button>`;
  };
  const order = (name) => () => command(session, host, name);
  return html`
    ${session.spectators && panel("Show on a TV")}
    ${player && live && panel("Move to another device")}
    ${mayStop && session.status === "playing" && deed("Pause", order("pause"))}
    ${mayStop && deed("Call the game off", order("abort"), "End the game for everyone?")}
    ${seated && live && deed("Leave the game", leave, `Give up ${player.name}’s seat?`)}
    <a class="button" href="#">All games</a>
  `;
}

function TvLink({ session, code }) {
  const link = code ? fullLink("watch", code) : fullLink("play", session.id);
  return html`
    ${
      code && html`<p>Open <b>${SHORT_ADDRESS}</b> there, enter <b>${code}</b> and press Watch.</p>`
    }
    <p>It shows no secrets.</p>
    <${CopyBox} label="TV link" link=${link} />
  `;
}

function DeviceLink({ player }) {
  const { value, problem } = useLoaded(() => createLink(player));
  if (!value) return html`<p role="status">${problem?.message ?? "Making a link…"}</p>`;
  const link = fullLink("link", value.code);
  return html`
    <p>Whoever opens this link plays as <b>${player.name}</b>. It works once.</p>
    <${QrCode} link=${link} />
    <${CopyBox} label="Your link" link=${link} />
  `;
}
