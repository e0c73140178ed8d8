// How each game looks. A game that is not listed here still plays, with plain buttons.

import { Choices } from "./choices.js";
import codestack from "./codestack/index.js";
import coodju from "./coodju/index.js";
import juduku from "./juduku/index.js";
import morphology from "./morphology/index.js";
import spedoh from "./spedoh/index.js";

const GAMES = { codestack, coodju, juduku, morphology, spedoh };

/** All that a game may set. */
const PLAIN = {
  mascot: "/web/art/gamenight.svg",
  /** A few sentences for a newcomer. */
  howTo: ["Do as the prompt says."],

  /** Sets of options, as `{ name, hint, options, suggested }`. The first is the default. */
  ways: [],
  /** The options to show first, and names for those whose own would be unclear. */
  featured: [],
  labels: {},
  /** Whether the lobby should ask who is a child. */
  hasChildRules: false,

  /** Draws the view, from `{ session, player, events, act, tv }`. */
  Screen: Choices,
  /** A short stand-in for `prompt`, where the screen shows the rest. */
  headline: (session) => null,
  /** The rows of the scoreboard. */
  scores: (session) => [],
  /** `good`, `bad` or `news` for an event to show as a toast. */
  tone: (event, session) => null,
  /** The types of event to leave out of the log. */
  quiet: [],

  /** What the result's scores count. */
  unit: (session) => "point",
  /** Drawn beside the result. */
  Recap: null,
  Leaders: null,
};

export const gameFor = (slug) => ({ ...PLAIN, ...GAMES[slug] });

export function firstOptions(slug) {
  const [way] = gameFor(slug).ways;
  return { ...way?.options, ...way?.suggested };
}
