// The routes of sessions. Updates come through `live.js`, so most replies can be ignored.

import { call, get, getOnce, post } from "./http.js";

const shared = (id) => `/v1/sessions/${encodeURIComponent(id)}`;

export const readCatalogue = getOnce("/v1/games");

export const lookUpCode = (code) => get(`/v1/codes/${encodeURIComponent(code)}`);

export const createSession = (game, player, body) => post(`/v1/${game}/sessions`, player, body);

export const joinSession = (code, player) => post("/v1/sessions/join", player, { code });

export const readSession = (id, player) => get(shared(id), player);

export const readChoices = (session, player) => get(`${shared(session.id)}/choices`, player);

/** `name` is `start`, `pause`, `resume`, `abort`, `ready`, `bots`, `rematch` or `ticket`. */
export const command = (session, player, name, body) =>
  post(`${shared(session.id)}/${name}`, player, body);

export const changeOptions = (session, player, options) =>
  call("PATCH", session.url, { player, body: { options } });

export const changeSeat = (session, player, seat, body) =>
  call("PATCH", `${shared(session.id)}/seats/${seat}`, { player, body });

export const vacateSeat = (session, player, seat) =>
  call("DELETE", `${shared(session.id)}/seats/${seat}`, { player });

export const idInUrl = (url) => url.split("/").at(-1);

export const isOver = ({ status }) => status === "finished" || status === "aborted";

/**
 * Whether the player has a seat that they have not left, or hosts it outside a tournament.
 * A player's list of sessions also holds those that they left or were kicked from.
 */
export const takesPart = (session, player) =>
  (session.host === player.id && !session.tournament) ||
  session.seats.some((seat) => seat.player_id === player.id && !seat.left);
