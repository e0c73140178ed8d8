// The lobby's seats: who is here, in which team, and ways to add more.

import { playerNamed } from "../api/players.js";
import { changeSeat, command, joinSession, vacateSeat } from "../api/sessions.js";
import { gameFor } from "../games/index.js";
import { redirect } from "../lib/router.js";
import { range, teamName } from "../lib/text.js";
import { html, submitted } from "../lib/ui.js";
import { Person } from "../parts/avatar.js";
import { BotButtons } from "../parts/bot-buttons.js";
import { NameField } from "../parts/name-field.js";
import { attempt, useAttempt } from "../parts/toasts.js";

export function Seats(table) {
  const { session, host, info, isOpen, tv } = table;
  const teams = info.teams ? (session.options.teams ?? info.teams.min) : 0;
  const addBot = (level) => attempt(() => command(session, host, "bots", { level }));
  const row = (seat) => html`
    <${Seat} key=${seat.player_id ?? seat.name} ...${table} seat=${seat} teams=${teams} />
  `;
  const list = (seats) => html`
    <ul class="seats">
      ${seats.map(row)}
      ${seats.length === 0 && html`<li class="hint">Nobody yet</li>`}
    </ul>
  `;
  const team = (number) => html`
    <div>
      <h3>${teamName(number)}</h3>
      ${list(session.seats.filter((s) => s.team === number))}
    </div>
  `;
  return html`
    <section class="card">
      <h2>Players <span class="tag">${session.seats.length}</span></h2>
      ${teams ? html`<div class="teams">${range(teams).map(team)}</div>` : list(session.seats)}
      ${isOpen && host && html`<${BotButtons} info=${info} onAdd=${addBot} />`}
      ${isOpen && !tv && html`<${AddPerson} ...${table} />`}
    </section>
  `;
}

function Seat({ session, players, host, isOpen, seat, teams }) {
  const attempt = useAttempt();
  const owner = players.find((player) => player.id === seat.player_id);
  const editor = isOpen && (owner ?? host);
  const change = (body) => attempt(() => changeSeat(session, editor, seat.seat, body));
  const remove = () => attempt(() => vacateSeat(session, editor, seat.seat));
  const nextTeam = (seat.team + 1) % teams;

  const isHost = seat.player_id === session.host;
  const tags = [
    owner && "You",
    isHost && "Host",
    session.tournament && seat.ready && "Ready",
    !editor && seat.young && "Child",
  ];
  return html`
    <li>
      <${Person} seat=${seat} />
      ${tags.filter(Boolean).map((tag) => html`<span class="tag">${tag}</span>`)}
      <span class="grow" />
      ${
        editor &&
        !seat.bot &&
        gameFor(session.game).hasChildRules &&
        html`
          <label class="tick">
            <input
              type="checkbox"
              aria-label="${seat.name} is a child"
              checked=${seat.young}
              onChange=${() => change({ young: !seat.young })}
            />
            Child
          </label>
        `
      }
      ${
        editor &&
        teams > 1 &&
        html`
          <button
            class="round"
            aria-label="Move ${seat.name} to ${teamName(nextTeam)}"
            onClick=${() => change({ team: nextTeam })}
          >
            ⇅
          </button>
        `
      }
      ${
        editor &&
        !isHost &&
        html`<button class="round" aria-label="Remove ${seat.name}" onClick=${remove}>✕</button>`
      }
    </li>
  `;
}

function AddPerson({ session, players }) {
  const attempt = useAttempt();
  async function add({ name }) {
    const player = await playerNamed(name);
    await joinSession(session.code, player);
    redirect("play", session.id, [...players.filter(({ id }) => id !== player.id), player]);
  }
  return html`
    <details>
      <summary>Share this phone with someone</summary>
      <form class="entry" onSubmit=${submitted((form) => attempt(() => add(form)))}>
        <${NameField} label="Their name" fresh />
        <button>Add</button>
      </form>
    </details>
  `;
}
