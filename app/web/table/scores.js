import { number, teamName } from "../lib/text.js";
import { classes, html } from "../lib/ui.js";
import { Avatar, Token } from "../parts/avatar.js";

/** Each row is `{ seat, score, note }`, or `{ team, score, note }`. */
export function Scores({ session, rows }) {
  if (rows.length === 0) return null;
  const row = ({ score, ...side }) => html`
    <li class=${classes(isYours(session, side) && "mine")}>
      <${Side} session=${session} ...${side} />
      <b key=${score}>${number(score)}</b>
    </li>
  `;
  return html`<ul class="scores" aria-label="Scores" tabindex="0">${rows.map(row)}</ul>`;
}

/** A team and its players, or else one seat. */
export function Side({ session, seat, team = null, note }) {
  const isTeam = team !== null;
  const present = seatsOf(session, { seat, team }).filter((member) => !member.left);
  const badge = isTeam
    ? html`<${Token} colour=${team}>${team + 1}<//>`
    : html`<${Avatar} seat=${session.seats[seat]} />`;
  const name = isTeam ? teamName(team) : session.seats[seat].name;
  const yours = isYours(session, { seat, team });
  const names = present.map((member) => member.name).join(", ");
  const detail = note || (isTeam ? names : yours && "you");
  return html`
    ${badge}
    <span class="who">
      <span><bdi>${name}</bdi>${yours && isTeam && " (you)"}</span>
      <small>${present.length ? detail : "Left"}</small>
    </span>
  `;
}

const seatsOf = ({ seats }, { seat, team = null }) =>
  team === null ? [seats[seat]] : seats.filter((member) => member.team === team);

const isYours = (session, side) => seatsOf(session, side).some(({ seat }) => seat === session.you);
