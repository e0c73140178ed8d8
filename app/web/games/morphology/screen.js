import { humanise, teamName } from "../../lib/text.js";
import { html } from "../../lib/ui.js";
import { useLoaded } from "../../lib/use-loaded.js";
import { Fouls, GiveUp, Guessing, Nods, Vote } from "./calls.js";
import { readBox, Sculpture, Tray } from "./pieces.js";
import { Pond } from "./pond.js";
import { Workbench } from "./workbench.js";

const TWISTS = {
  everybody_plays: ["Everybody plays", "All teams build the same word."],
  eyes_closed: ["Eyes closed", "The builder is in the dark."],
  weak_hand: ["Weak hand", "Pieces land a little off."],
  string_only: ["String only", "Nothing but the string."],
  you_pick_5: ["You pick 5", "Five pieces, picked before the word."],
  interception: ["Interception", "If time runs out, rivals get a guess."],
  pick3: ["Pick 3", "Others pick the builder’s pieces."],
};

export function Screen({ session, act, tv }) {
  const { value: box, problem } = useLoaded(readBox);
  if (!box) return html`<p role="status">${problem?.message ?? "Opening the box…"}</p>`;

  const { view } = session;
  const [twist, meaning] = view.twist ? (TWISTS[view.twist] ?? [humanise(view.twist)]) : [];
  const preparing = view.phase === "picking" || view.phase === "ready";
  return html`
    ${twist && html`<p class="twist" key=${view.number}><b>${twist}.</b> ${meaning}</p>`}
    <${preparing ? Preparing : Building} ...${{ session, act, box, tv }} />
  `;
}

function Building({ session, act, box, tv }) {
  const { view, actions } = session;
  const props = { session, act, box };
  return html`
    <div class="morphology">
      <${Tables} key=${view.number} ...${props} />
      <div class="stack">
        ${actions.includes("rule") && html`<${Vote} act=${act} />`}
        <${Nods} ...${props} />
        <${Guessing} ...${props} />
        ${actions.includes("foul") && html`<${Fouls} ...${props} />`}
        ${actions.includes("give_up") && html`<${GiveUp} act=${act} />`}
        <${Pond} view=${view} shape=${tv ? 1.4 : 2.5} />
      </div>
    </div>
  `;
}

function Preparing({ session, act, box }) {
  const { view, actions } = session;
  const picked = ({ team, picked: ids }) =>
    ids.length > 0 &&
    html`<div>
      <h3>${teamName(team)} builds with</h3>
      <${Tray} box=${box} ids=${ids} />
    </div>`;
  const pick = (piece) => act("pick", { piece });
  return html`
    ${
      actions.includes("begin") &&
      html`<button class="primary big" onClick=${() => act("begin")}>Show me the word</button>`
    }
    ${actions.includes("pick") && html`<${Tray} box=${box} ids=${view.pool} onTake=${pick} />`}
    ${view.tables.map(picked)}
    <div class="between-builds">
      <${Pond} view=${view} />
      ${view.last_turn && html`<${Finished} box=${box} ...${view.last_turn} />`}
    </div>
  `;
}

function Tables({ session, act, box }) {
  const { tables } = session.view;
  const team = session.seats[session.you]?.team;
  const own = tables.find((table) => table.team === team);
  const ownFirst = [own, ...tables.filter((table) => table !== own)].filter(Boolean);
  const show = (table) =>
    table === own && session.actions.includes("arrange")
      ? html`<${Workbench} key="bench" ...${{ session, act, box, table }} />`
      : html`<${Sculpture}
          key=${table.team}
          box=${box}
          table=${table}
          named=${tables.length > 1}
        />`;
  return html`<div class=${own ? "tables own-first" : "tables"}>${ownFirst.map(show)}</div>`;
}

function Finished({ box, word, tables }) {
  const show = (table) =>
    html`<${Sculpture} box=${box} table=${table} named=${tables.length > 1} />`;
  return html`
    <section class="finished">
      <h3>That was <b class="secret-word">${word}</b></h3>
      <div class="tables">${tables.filter(({ pieces }) => pieces.length > 0).map(show)}</div>
    </section>
  `;
}

export function Recap({ session: { view } }) {
  const { value: box } = useLoaded(readBox);
  const last = view.last_turn ?? view;
  return html`
    <div class="between-builds">
      <${Pond} view=${view} />
      ${box && last.word && html`<${Finished} box=${box} ...${last} />`}
    </div>
  `;
}
