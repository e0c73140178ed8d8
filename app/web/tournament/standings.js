import { idInUrl } from "../api/sessions.js";
import { served } from "../lib/root.js";
import { href } from "../lib/router.js";
import { listing, number } from "../lib/text.js";
import { classes, html } from "../lib/ui.js";

export function Standings({ tournament, standings }) {
  const row = ({ rank, entrant, name, points, wins, draws, losses, withdrawn }) => html`
    <tr key=${entrant} class=${classes(entrant === tournament.you && "mine")}>
      <td>${rank}</td>
      <th scope="row">
        <bdi>${name}</bdi>${entrant === tournament.you && " (you)"}${withdrawn && " (withdrew)"}
      </th>
      <td>${wins}–${draws}–${losses}</td>
      <td><b>${number(points)}</b></td>
    </tr>
  `;
  return html`
    <section class="card">
      <h2>Standings</h2>
      <table class="league">
        <thead>
          <tr>
            <th>#</th>
            <th>Name</th>
            <th><abbr title="Wins, draws and losses">W–D–L</abbr></th>
            <th>Points</th>
          </tr>
        </thead>
        <tbody>
          ${standings.map(row)}
        </tbody>
      </table>
      <a class="hint" href=${served(`${tournament.url}/standings.csv`)} download>
        Download as a spreadsheet
      </a>
    </section>
  `;
}

export function Round({ tournament, round }) {
  const names = new Map(tournament.entrants.map(({ id, name }) => [id, name]));
  const byes = round.byes.map((id) => names.get(id));
  const table = ({ session, entrants, ranks }) => {
    const named = entrants.map(
      (id, index) => `${names.get(id)}${ranks?.[index] === 1 ? " ★" : ""}`,
    );
    return html`
      <li>
        <span class="grow">${named.join(" v ")}</span>
        <a href=${href("play", idInUrl(session))}>${ranks ? "Result" : "Watch"}</a>
      </li>
    `;
  };
  return html`
    <section class="card">
      <h2>Round ${round.round}</h2>
      <ul class="standings pairings">
        ${round.tables.map(table)}
      </ul>
      ${byes.length > 0 && html`<p>Bye: ${listing(byes)}</p>`}
    </section>
  `;
}
