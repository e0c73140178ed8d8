// Plays SPEDOH! through the generated types, and prints the session's url.
import createClient from "openapi-fetch";
import type { paths } from "./api.js";

declare const process: { argv: string[] };

function ok<T>({ data, error }: { data?: T; error?: { code: string; detail: string } }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

const baseUrl = process.argv[2];
const nobody = createClient<paths>({ baseUrl });
const { token } = ok(await nobody.POST("/v1/players", { body: { name: "Ada" } }));
const ada = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });

const lobby = ok(await ada.POST("/v1/spedoh/sessions", { body: { options: { clock_s: 200 } } }));
const params = { path: { id: lobby.id } };
let session = ok(await ada.POST("/v1/sessions/{id}/start", { params }));
while (session.game === "spedoh" && session.view?.phase === "placing") {
  const { placed } = session.view;
  const body = { row: Math.floor(placed / 6), col: placed % 6, turn: session.turn };
  session = ok(await ada.POST("/v1/spedoh/sessions/{id}/actions/place", { params, body }));
}

// A union is narrowed by its constant.
for (const event of session.events) if (event.type === "finished") event.winners satisfies number[];

// What may be null in one place is not in another.
for (const game of ok(await nobody.GET("/v1/games")).items) game.seats.min satisfies number;
const board = ok(await nobody.GET("/v1/spedoh/leaderboards/all"));
for (const entry of board.items) entry.rank satisfies number;

const { error } = await ada.POST("/v1/spedoh/sessions/{id}/actions/place", {
  params,
  // @ts-expect-error: the types must be tight enough to catch this.
  body: { row: "top", col: 0 },
});
if (error?.code !== "invalid") throw new Error("a wrong move was not refused");
console.log(lobby.url);
