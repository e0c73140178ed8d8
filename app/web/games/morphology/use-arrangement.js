// The builder's table, updated optimistically: a drag is drawn at once, and sent afterwards.

import { sleep } from "../../api/http.js";
import { useLayoutEffect, useRef, useState } from "../../lib/ui.js";

const BETWEEN_SENDS_MS = 60;
// A build often ends in the middle of a drag, so these refusals are not shown.
const OVERTAKEN = ["too_late", "not_your_turn", "finished", "paused"];

/**
 * Gives the `pieces` whose place is known, the ids of all that are `used`, and `put(id, placed)`,
 * where null takes the piece off.
 * One `arrange` is in flight at a time, so a slow connection skips steps of a drag and never lags.
 */
export function useArrangement(table, act) {
  const [, redraw] = useState();
  const hand = useRef({ aims: new Map(), unsent: new Set(), sending: false }).current;
  Object.assign(hand, { act, hidden: table.hidden });
  useLayoutEffect(() => () => hand.unsent.clear(), []);

  async function send() {
    hand.sending = true;
    // A set's loop also visits what is added while it runs.
    for (const id of hand.unsent) {
      hand.unsent.delete(id);
      const placed = hand.aims.get(id);
      const change = placed ? { pieces: [placed] } : { remove: [id] };
      const taken = await hand.act("arrange", change, { quietOn: OVERTAKEN });
      await sleep(BETWEEN_SENDS_MS);
      // Now draw the server's position. Under Eyes Closed that is hidden, so remember the aim.
      if (!hand.unsent.has(id) && !(taken && hand.hidden)) hand.aims.delete(id);
      redraw({});
    }
    hand.sending = false;
  }

  function put(id, placed) {
    hand.aims.set(id, placed);
    hand.unsent.add(id);
    redraw({});
    if (!hand.sending) send();
  }

  const byId = new Map([...table.pieces.map((placed) => [placed.id, placed]), ...hand.aims]);
  const pieces = [...byId.values()].filter(Boolean).sort((a, b) => a.layer - b.layer);
  const unseen = table.unseen.filter((id) => !byId.has(id));
  return { pieces, used: [...pieces.map(({ id }) => id), ...unseen], put };
}
