// The question card: face down for whoever may not read it yet.

import { served } from "../../lib/root.js";
import { humanise } from "../../lib/text.js";
import { classes, html } from "../../lib/ui.js";

const SPECIALS = {
  shotgun: ["Shotgun", "Three questions in a row: all or nothing"],
  classico: ["Classico", "Two answer, and the better one scores"],
  round_for_everyone: ["Round for Everyone", "All answer, and the best one scores"],
  cut_and_switch: ["Cut-and-Switch", "A new answer steals the last card"],
  choirboy: ["Choirboy", "The Master answers, and keeps it clean"],
  dsq: ["DSQ", "The Master answers, and makes it saucy"],
};

export function Card({ session }) {
  const { card, special, streak, question } = session.view;
  const [name, meaning] = special ? (SPECIALS[special] ?? [humanise(special)]) : [];
  const text = special === "cut_and_switch" ? "Remember the last question?" : question;
  const back = html`<img class="mascot" src=${served("/web/art/juduku.svg")} alt="" />`;
  return html`
    <section
      key="${card}/${streak}/${Boolean(text)}"
      class=${classes("question", !text && "face-down", special && "special")}
      aria-label="Card ${card}"
    >
      ${special && html`<p class="ribbon"><b>${name}</b> ${meaning}</p>`}
      ${text ? html`<p class="text">${text}</p>` : back}
      <p class="number">Card ${card}${special === "shotgun" && ` · question ${streak + 1}`}</p>
    </section>
  `;
}
