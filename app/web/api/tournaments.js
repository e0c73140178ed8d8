// The routes of tournaments, and a long poll that follows one.

import { useEffect, useState } from "../lib/ui.js";
import { call, post, sleep } from "./http.js";

const WAIT_S = 20;
const RETRY_MS = 2000;

const path = (id) => `/v1/tournaments/${encodeURIComponent(id)}`;

export const createTournament = (player, body) => post("/v1/tournaments", player, body);

export const enter = (id, player, body = {}) => post(`${path(id)}/entrants`, player, body);

export const withdraw = (id, player, entrant) =>
  call("DELETE", `${path(id)}/entrants/${entrant}`, { player });

/** `name` is `start`, `advance` or `abort`. */
export const organise = (id, player, name) => post(`${path(id)}/${name}`, player);

/** Gives `{ tournament, standings, round }` as they change, or `{ problem }`. */
export function useTournament(id, player) {
  const [state, setState] = useState({});
  useEffect(() => {
    // A browser has only six connections to a host, so abort the poll when its screen closes.
    const leaving = new AbortController();
    follow(id, player, leaving.signal, setState);
    return () => leaving.abort();
  }, [id]);
  return state;
}

async function follow(id, player, signal, onChange) {
  const read = (rest) => call("GET", path(id) + rest, { player, signal });
  let wait = "";
  while (!signal.aborted) {
    try {
      const tournament = await read(wait);
      const [standings, round] = await Promise.all([
        read("/standings"),
        tournament.round ? read(`/rounds/${tournament.round}`) : null,
      ]);
      onChange({ tournament, standings: standings.items, round });
      wait = `?after=${tournament.seq}&wait=${WAIT_S}`;
    } catch (problem) {
      if (!problem.passing) return onChange({ problem });
      await sleep(RETRY_MS);
    }
  }
}
