// What people call out during a build: guesses, nods, fouls and votes.

import { teamName } from "../../lib/text.js";
import { classes, html } from "../../lib/ui.js";
import { Avatar } from "../../parts/avatar.js";
import { useDraft, WordBox } from "../../parts/word-box.js";

const NODS = { yes: "👍", no: "👎", warmer: "🔥", colder: "🧊" };
const GUESSES_SHOWN = 8;

export function Guessing({ session, act }) {
  const { number, guesses } = session.view;
  const draft = useDraft(session, number);
  const send = (word) => act("guess", { word });
  const miss = ({ seat, word, close, nod }) => html`
    <li class=${classes("word", close && "close")}>
      <${Avatar} seat=${session.seats[seat]} /><s>${word}</s>
      ${close && html`<small>Close!</small>`}
      ${nod && html`<small class="tag">${nod}</small>`}
    </li>
  `;
  return html`
    ${
      session.actions.includes("guess") &&
      html`<${WordBox}
        label="Your guess"
        button="Guess"
        draft=${draft}
        onSend=${send}
        limit="50"
      />`
    }
    ${
      guesses.length > 0 &&
      html`<ul class="row" aria-label="Wrong guesses">
        ${guesses.slice(-GUESSES_SHOWN).reverse().map(miss)}
      </ul>`
    }
  `;
}

export function Nods({ session, act }) {
  const nod = ([signal, sign]) => html`
    <button onClick=${() => act("nod", { signal })}>
      <span aria-hidden="true">${sign}</span>${signal}
    </button>
  `;
  return html`
    ${
      session.actions.includes("accept") &&
      html`<button class="good big" onClick=${() => act("accept")}>✓ They said it!</button>`
    }
    ${
      session.actions.includes("nod") &&
      html`<div class="nods" role="group" aria-label="Nod to your team">
        ${Object.entries(NODS).map(nod)}
      </div>`
    }
  `;
}

export function GiveUp({ act }) {
  const giveUp = () => confirm("Give up on this word?") && act("give_up");
  return html`<button class="small" onClick=${giveUp}>Give up</button>`;
}

export function Fouls({ session, act }) {
  const own = session.seats[session.you].team;
  const rivals = session.view.tables.filter(({ team, stopped }) => team !== own && !stopped);
  return rivals.map(
    ({ team }) => html`
      <button class="small" onClick=${() => act("foul", { team })}>
        Call a foul on ${teamName(team)}
      </button>
    `,
  );
}

export function Vote({ act }) {
  return html`
    <div class="row halves">
      <button class="bad big" onClick=${() => act("rule", { upheld: true })}>✕ Foul</button>
      <button class="good big" onClick=${() => act("rule", { upheld: false })}>✓ Fair</button>
    </div>
  `;
}
