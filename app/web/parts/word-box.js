// The field that every game types into.

import { html, useId, useLayoutEffect, useRef, useState } from "../lib/ui.js";

// Kept outside the page, so that a pause or a pass of the phone wipes nothing.
const drafts = new Map();

/** What the viewer has typed on `topic`. A new topic starts with an empty field. */
export function useDraft(session, topic) {
  const key = `${session.id}/${session.you}/${topic}`;
  const [, redraw] = useState();
  return {
    key,
    get text() {
      return drafts.get(key) ?? "";
    },
    set(text) {
      drafts.set(key, text);
      redraw({});
    },
  };
}

/**
 * `onSend(text)` gives a falsy value if the text was refused, and the text is then restored.
 * While `waiting`, people can type on but not send.
 */
export function WordBox({ label, button, draft, onSend, waiting = false, prose = false, limit }) {
  const field = useRef();
  const id = useId();
  useLayoutEffect(() => field.current.focus({ preventScroll: true }), [draft.key]);

  async function send(event) {
    event.preventDefault();
    field.current.focus();
    const { text } = draft;
    if (waiting || !text.trim()) return;
    draft.set("");
    if (!(await onSend(text)) && !draft.text) draft.set(text);
  }

  return html`
    <form class="word-box" onSubmit=${send}>
      <label for=${id}>${label}</label>
      <div class="entry">
        <input
          id=${id}
          ref=${field}
          value=${draft.text}
          onInput=${(event) => draft.set(event.target.value)}
          maxlength=${limit}
          enterkeyhint="send"
          autocomplete="off"
          ...${prose ? {} : UNAIDED}
        />
        <button class="primary" aria-disabled=${waiting}>${button}</button>
      </div>
    </form>
  `;
}

/** A button's `onMouseDown`, so that a press leaves the focus in the field. */
export const keepKeyboard = (event) => event.preventDefault();

// In capitals, Preact sets these as attributes. As properties, the text "off" would mean true.
export const UNAIDED = { autoCorrect: "off", autoCapitalize: "off", spellCheck: "false" };
