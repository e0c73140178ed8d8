// A short message at the top of the screen: a refusal, or a game event.

import { Problem } from "../api/http.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../lib/ui.js";

const SIGNS = { good: "✓", bad: "✕", news: "★", refusal: "!" };
const LEAST_MS = 2500;
const MS_A_LETTER = 45;

let show = () => {};

export const toast = (text, tone = "news") => show({ text, tone });

/** Runs a call to the API. If it is refused, says why and gives undefined. */
export async function attempt(task, { quietOn = [] } = {}) {
  try {
    return await task();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (!quietOn.includes(error.code)) toast(error.message, "refusal");
  }
}

/** An `attempt` that ignores a second tap while the first is under way. */
export function useAttempt() {
  const busy = useRef(false);
  return async (task) => {
    if (busy.current) return;
    busy.current = true;
    return attempt(task).finally(() => (busy.current = false));
  };
}

export function Toasts() {
  const [message, setMessage] = useState(null);
  useLayoutEffect(() => {
    show = setMessage;
  }, []);
  useEffect(() => {
    if (!message) return;
    const clear = () => setMessage((shown) => (shown === message ? null : shown));
    const timer = setTimeout(clear, LEAST_MS + MS_A_LETTER * message.text.length);
    return () => clearTimeout(timer);
  }, [message]);

  // A screen reader hears of the game from its log, so only refusals are announced here.
  const refusal = message?.tone === "refusal";
  const bubble =
    message &&
    html`
      <p key=${message.text} class="toast ${message.tone}">
        <span class="sign" aria-hidden="true">${SIGNS[message.tone]}</span>${message.text}
      </p>
    `;
  return html`
    <div class="toasts" role="alert">${refusal && bubble}</div>
    <div class="toasts" aria-hidden="true">${!refusal && bubble}</div>
  `;
}
