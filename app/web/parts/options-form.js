// A game's options, as a form made from its `options_schema`.

import { gameFor } from "../games/index.js";
import { humanise } from "../lib/text.js";
import { html, useId } from "../lib/ui.js";
import { DeckField } from "./deck-field.js";
import { OptionField } from "./option-field.js";

const LABELS = {
  target: "Points to win",
  wait_s: "Seconds for other waits",
  max_turns: "Most turns",
};

/** `info` is the game's entry in the catalogue. `onChange` is given the options that change. */
export function OptionsForm({ info, options, player, onChange }) {
  const { ways, featured, labels } = gameFor(info.slug);
  const { deck, ...schemas } = info.options_schema.properties;
  const others = Object.keys(schemas).filter((name) => !featured.includes(name));

  const field = (name) => html`
    <${OptionField}
      key=${name}
      label=${labels[name] ?? LABELS[name] ?? humanise(name.replace(/_s$/, " (seconds)"))}
      schema=${schemas[name]}
      value=${name in options ? options[name] : schemas[name].default}
      onChange=${(value) => onChange({ [name]: value })}
    />
  `;
  return html`
    ${ways.length > 0 && html`<${Ways} ways=${ways} options=${options} onChange=${onChange} />`}
    ${featured.map(field)}
    ${deck && player && html`<${DeckField} ...${{ game: info.slug, options, player, onChange }} />`}
    ${
      others.length > 0 &&
      html`<details>
        <summary>More options</summary>
        ${others.map(field)}
      </details>`
    }
  `;
}

/** The preset in `ways` that these options match, if any. */
export const wayOf = (ways, options) =>
  ways.find((way) => Object.entries(way.options).every(([name, value]) => options[name] === value));

function Ways({ ways, options, onChange }) {
  const group = useId();
  const current = wayOf(ways, options);
  const choice = (way) => html`
    <label class="way">
      <input
        type="radio"
        name=${group}
        checked=${way === current}
        onChange=${() => onChange({ ...way.options, ...way.suggested })}
      />
      <b>${way.name}</b>
      <span class="hint">${way.hint}</span>
    </label>
  `;
  return html`<div class="ways" role="radiogroup" aria-label="Way to play">
    ${ways.map(choice)}
  </div>`;
}
