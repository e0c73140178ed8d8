// One control, chosen by an option's JSON Schema.

import { humanise } from "../lib/text.js";
import { html, useId, useState } from "../lib/ui.js";

/** `onChange(value)` gives a promise, which settles once the value is taken or refused. */
export function OptionField({ label, schema, value, onChange }) {
  const id = useId();
  // What is being edited is shown in place of `value`, so that no update can wipe it.
  const [edit, setEdit] = useState(null);
  async function commit(changed, shown = changed) {
    const mine = { shown };
    setEdit(mine);
    await onChange(changed);
    setEdit((latest) => (latest === mine ? null : latest));
  }

  const nullable = schema.anyOf?.some((kind) => kind.type === "null");
  const kind = { ...schema, ...schema.anyOf?.[0], nullable };
  const Control = controlFor(kind);
  const isGroup = Control === Ticks || Control === Pairs;
  return html`
    <div class="option" role=${isGroup ? "group" : null} aria-labelledby=${isGroup ? id : null}>
      <span id=${id} class="name">${label}</span>
      <${Control}
        kind=${kind}
        value=${edit ? edit.shown : value}
        edit=${(shown) => setEdit({ shown })}
        commit=${commit}
        aria=${{ "aria-labelledby": id, "aria-describedby": `${id}-hint` }}
      />
      <p id="${id}-hint" class="hint">${schema.description?.replaceAll("`", "")}</p>
    </div>
  `;
}

function controlFor(kind) {
  if (kind.enum) return Menu;
  if (kind.type === "boolean") return Switch;
  if (kind.type === "object") return Pairs;
  if (kind.type !== "array") return Scalar;
  // A list whose default is every choice once is edited as a set. Any other is ordered.
  return String(kind.default) === String(kind.items.enum) ? Ticks : Sequence;
}

function Switch({ value, commit, aria }) {
  const toggle = (event) => commit(event.target.checked);
  return html`<input
    type="checkbox"
    role="switch"
    checked=${value}
    onChange=${toggle}
    ...${aria}
  />`;
}

function Menu({ kind, value, commit, aria }) {
  return html`
    <select value=${value ?? ""} onChange=${(e) => commit(e.target.value || null)} ...${aria}>
      ${kind.nullable && html`<option value="">Automatic</option>`}
      ${kind.enum.map((choice) => html`<option value=${choice}>${humanise(choice)}</option>`)}
    </select>
  `;
}

function Scalar({ kind, value, edit, commit, aria }) {
  return html`
    <input
      inputmode=${{ integer: "numeric", number: "decimal" }[kind.type]}
      placeholder=${kind.nullable ? "Auto" : kind.default}
      value=${value ?? ""}
      onInput=${(e) => edit(e.target.value)}
      onChange=${(e) => commit(parse(kind, e.target.value) ?? kind.default, e.target.value)}
      ...${aria}
    />
  `;
}

function Sequence({ kind, value, edit, commit, aria }) {
  const items = (text) => text.match(/[^\s,;]+/g) ?? [];
  const send = (text) =>
    commit(
      items(text.toLowerCase()).map((i) => parse(kind.items, i)),
      text,
    );
  return html`
    <input
      class="wide"
      value=${Array.isArray(value) ? value.join(", ") : value}
      onInput=${(e) => edit(e.target.value)}
      onChange=${(e) => send(e.target.value)}
      ...${aria}
    />
  `;
}

function Ticks({ kind, value, commit }) {
  const toggle = (choice) =>
    commit(value.includes(choice) ? value.filter((v) => v !== choice) : [...value, choice]);
  const tick = (choice) => html`
    <label class="tick">
      <input type="checkbox" checked=${value.includes(choice)} onChange=${() => toggle(choice)} />
      ${humanise(choice)}
    </label>
  `;
  return html`<div class="wide row">${kind.items.enum.map(tick)}</div>`;
}

/** An object's entries may be valid only together, so a Save button sends them all. */
function Pairs({ value, edit, commit }) {
  const pair = ([name, text]) => html`
    <label class="field">
      ${humanise(name)}
      <input value=${text} onInput=${(e) => edit({ ...value, [name]: e.target.value })} />
    </label>
  `;
  return html`
    <div class="wide pairs">
      ${Object.entries(value).map(pair)}
      <button type="button" onClick=${() => commit(value)}>Save</button>
    </div>
  `;
}

/** Text that is not a number is sent as it is, so that the server's error explains it. */
function parse(kind, typed) {
  const text = typed.trim();
  if (!text) return null;
  const figure = Number(
    kind.type === "integer" ? text.replaceAll(",", "") : text.replace(",", "."),
  );
  return kind.type === "string" || !Number.isFinite(figure) ? text : figure;
}
