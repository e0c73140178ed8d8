"""Makes `releases/<version>/` and the release's replays. Run it as `scripts/snapshot-release`.

Each part of the database has people of its own, so that a test which carries one part on changes
nothing that another test reads. In `contents.json` a person is `{id, name, token}`.
"""

import gzip
import json
import sqlite3
import tempfile
import time
import tomllib
from contextlib import closing
from pathlib import Path
from random import Random

from tests.kit.receiver import Receiver
from tests.kit.server import ROOT, Party, Server, eventually, gamenight, ok
from tests.ops.playing import move
from tests.ops.recording import reply

RELEASES = Path(__file__).with_name("releases")
REPLAYS = ROOT / "tests/replay/released"
NAMES = ("Ada", "Bo", "Zoë", "大輔")
CARDS = [{"question": f"What would you name pet number {n}?"} for n in range(1, 13)]
HOUR = 3600
# Only a round of Coodju cannot end without its clock, so that one is short and is begun last.
GAMES = {
    "spedoh": {"clock_s": HOUR},
    "juduku": {"answer_s": HOUR, "wait_s": HOUR, "max_turns": 3},
    "codestack": {"round_s": HOUR, "wait_s": HOUR, "lockout_s": 0, "recap_s": 0, "max_turns": 2},
    "morphology": {"build_s": HOUR, "intercept_s": HOUR, "wait_s": HOUR, "max_turns": 3},
    "coodju": {"round_s": 2, "wait_s": HOUR, "max_turns": 2, "wow_faces": ["pass"]},
}


def fill_boards(players, doc):
    """SPEDOH! has the most moves, and all of them can be sent after one look at the choices."""
    for player in players:
        for choice in ok(player.get(f"/v1/sessions/{doc['id']}/choices"))["items"]:
            ok(player.post(f"{doc['url']}/actions/place", json=choice["body"]))


def finish(players, ids):
    """Play these sessions to their ends, all at once."""
    random, give_up = Random(1), time.monotonic() + 240
    while ids:
        assert time.monotonic() < give_up, ids
        docs = [ok(players[0].get(f"/v1/sessions/{id}")) for id in ids]
        playing = [doc for doc in docs if doc["status"] == "playing"]
        for doc in playing:
            if doc["game"] == "spedoh":
                fill_boards(players, doc)
            elif not move(players, doc["id"], random):
                time.sleep(0.05)
        ids = [doc["id"] for doc in playing]


def check_in(players, url):
    """Have everyone sit down at the tournament's open tables. Gives the sessions' ids."""
    ids = set()
    for player in players:
        if table := ok(player.get(url))["your_session"]:
            ids.add(id := table.rpartition("/")[2])
            if ok(player.get(table))["status"] == "lobby":
                ok(player.post(f"/v1/sessions/{id}/ready"))
    return sorted(ids)


def finish_tournament(players, url):
    while (tournament := ok(players[0].get(url)))["status"] == "running":
        finish(players, check_in(players, url))
        later = ok(players[0].get(url, params={"after": tournament["seq"], "wait": 20}))
        assert later["seq"] > tournament["seq"]
    return tournament


class Filling:
    """Each public method stores one part, and gives what a test needs to carry on with it."""

    def __init__(self, server):
        self._server, self._random = server, Random(1)
        self._names, self._over = {}, []
        self.messages = {}
        self.views = {}

    def over(self):
        """Each game and a tournament, played to the end, and a rematch that waits."""
        players = self._players(*NAMES)
        host = players[0]
        parties = {game: self._party(players, game) for game in GAMES}
        finish(players, [party.id for party in parties.values()])
        ranked = Party([host], "spedoh", True, {"ranked": True})
        finish([host], [ranked.id])
        rematch = ok(host.post(f"{parties['juduku'].shared}/rematch"))
        aborted = self._party(players, "spedoh", moves=3)
        ok(host.post(f"{aborted.shared}/abort"))
        for party in (*parties.values(), ranked, aborted):
            self._record(host, f"{party.url}?after=0")
            self._record(None, f"{party.url}?after=0", f"{party.shared}/replay")

        url = self._tournament(host, players[:3], "round_robin")
        finish_tournament(players[:3], url)
        pages = ("standings", "standings.csv", "results.csv", "rounds/1", "rounds/2", "rounds/3")
        self._record(None, url, *(f"{url}/{page}" for page in pages))
        self._record(host, url, f"/v1/decks/{self._deck(host)}", "/v1/decks")
        day = ranked.doc(after=0)["events"][-1]["at"][:10]
        boards = ("all", f"day?date={day}", f"week?date={day}")
        self._record(host, *(f"/v1/spedoh/leaderboards/{board}" for board in boards))
        for player in players:
            self._record(player, "/v1/players/me", "/v1/players/me/stats")
        return self._cast(
            players,
            sessions={game: party.id for game, party in parties.items()},
            rematch=rematch["id"],
            tournament=url,
        )

    def replies(self):
        return [
            {"token": caller.token, "path": path, "reply": reply(caller, path)}
            for caller, path in self._over
        ]

    def lobby(self):
        party = self._party(self._players("Ada", "Bo"), "spedoh", start=False, public=True)
        return self._seated(party)

    def paused(self):
        party = self._party(self._players(*NAMES), "juduku", moves=3)
        view = party.doc()["view"]
        ok(party.host.post(f"{party.shared}/pause"))
        return self._seated(party, view=view)

    def deleted_deck(self):
        """Of two deleted decks, a game still deals from one."""
        players = self._players(*NAMES)
        deck, unused = self._deck(players[0]), self._deck(players[0])
        party = self._party(players, "juduku", {"deck": deck}, moves=1)
        for id in (deck, unused):
            ok(party.host.delete(f"/v1/decks/{id}"))
        return self._seated(party, deck=deck, unused=unused)

    def erased_in_lobby(self):
        """The middle seat of three is that of an erased player."""
        players = self._players("Ada", "Erased Erin", "Cy")
        party = self._party(players, "spedoh", start=False)
        ok(players[1].delete("/v1/players/me"))
        assert [seat["player_id"] for seat in party.doc()["seats"]] == [p.id for p in players]
        return self._seated(party, erased=self._person(players[1]))

    def kicked(self, *, to_the_end):
        """The last seat of three was kicked in mid-play."""
        players = self._players("Ada", "Bo", "Kicked Kim")
        party = self._party(players, "spedoh")
        for player in players:
            assert move([player], party.id, self._random)
        ok(party.host.delete(f"{party.shared}/seats/2"))
        if to_the_end:
            finish(players[:2], [party.id])
        return self._seated(party, kicked=self._person(players[2]))

    def tournament(self):
        """Of the first round's two tables, one is over and one is in play."""
        players = self._players(*NAMES)
        url = self._tournament(players[0], players, "knockout")
        ok(players[0].put(f"{url}/rounds/1/tables/1/result", json={"ranks": [1, 2]}))
        seated = [players[0], players[3]]
        (table,) = check_in(seated, url)
        assert move(seated, table, self._random)
        return self._cast(players, url=url)

    def webhook(self, receiver):
        """Deliveries that were refused, since when one player is renamed and one erased."""
        key, receiver.status = self._server.key(), 503
        receiver.register(key)
        names = {"eve": "Eve", "ren": "Ren Before", "gus": "Gus Gone"}
        made = [
            ok(key.post("/v1/players", json={"name": name, "external_id": external_id}))
            for external_id, name in names.items()
        ]
        players = [self._server.caller(each["token"], each["id"]) for each in made]
        party = self._party(players, "spedoh", tag="for the bot")
        finish(players, [party.id])
        url = self._tournament(key, players, "knockout", table_size=3)
        ok(key.put(f"{url}/rounds/1/tables/0/result", json={"ranks": [1, 2, 3]}))
        eventually(lambda: "tournament.finished" in {c.message["type"] for c in receiver.calls})
        ok(players[1].patch("/v1/players/me", json={"name": "Ren After"}))
        ok(players[2].delete("/v1/players/me"))

        # One more attempt at each shows what this release would send from now on.
        eventually(lambda: all(each["attempts"] for each in receiver.deliveries()))
        receiver.calls.clear()
        for each in (deliveries := receiver.deliveries()):
            ok(key.post(f"{receiver.path}/deliveries/{each['id']}/retry"))
        eventually(lambda: {call.id for call in receiver.calls} == {d["id"] for d in deliveries})
        self.messages = {call.id: call.message for call in receiver.calls}
        return {
            "key": key.token,
            "id": receiver.webhook["id"],
            "secret": receiver.webhook["secret"],
            "session": party.id,
            "tournament": url.rpartition("/")[2],
        }

    def retries(self, receiver):
        """Requests that were sent with an `Idempotency-Key`."""
        (player,), sent = self._players("Ada"), {}

        def send(name, caller, path, body):
            headers = {"Idempotency-Key": f"the {name}"}
            made = ok(caller.post(path, json=body, headers=headers))
            kept = {field: made[field] for field in ("id", "events") if field in made}
            request = {"token": caller.token, "path": path, "headers": headers, "body": body}
            sent[name] = request | {"reply": kept}
            return made

        session = send("session", player, "/v1/spedoh/sessions", {"options": GAMES["spedoh"]})
        turn = ok(player.post(f"/v1/sessions/{session['id']}/start"))["turn"]
        send("move", player, f"{session['url']}/actions/place", {"row": 2, "col": 3, "turn": turn})
        send("deck", player, "/v1/decks?game=juduku&name=Pets", {"cards": CARDS})
        plan = {"name": "Zoë's cup", "game": "spedoh", "format": "swiss"}
        url = send("tournament", player, "/v1/tournaments", plan)["url"]
        send("entry", player, f"{url}/entrants", {"bot": "easy"})
        # This key makes nothing else, so even a retry that is taken as new sends nothing there.
        send("webhook", self._server.key("idle"), "/v1/webhooks", {"url": receiver.url})
        return sent

    def in_play(self):
        players, sessions = self._players(*NAMES), {}
        for game in GAMES:
            options = {"deck": self._deck(players[0])} if game == "juduku" else {}
            party = self._party(players, game, options, moves=3)
            sessions[game] = party.id
            self.views[game] = [party.doc(seat, after=0) for seat in range(len(players))]
        return self._cast(players, sessions=sessions)

    def _players(self, *names):
        players = [self._server.player(name) for name in names]
        self._names |= {player.id: name for player, name in zip(players, names, strict=True)}
        return players

    def _person(self, player):
        return {"id": player.id, "name": self._names[player.id], "token": player.token}

    def _cast(self, players, **more):
        return {"players": [self._person(player) for player in players], **more}

    def _seated(self, party, **more):
        return self._cast(party.players, id=party.id, url=party.url, code=party.code, **more)

    def _party(self, players, game, options=None, *, start=True, moves=0, **terms):
        body = {"options": GAMES[game] | (options or {}), "seed": "snapshot", **terms}
        party = Party(players, game, start, body)
        for _ in range(moves):
            eventually(lambda: move(players, party.id, self._random))
        return party

    def _deck(self, owner):
        return ok(owner.post("/v1/decks?game=juduku&name=Pets", json={"cards": CARDS}))["id"]

    def _tournament(self, organiser, players, format, **terms):
        plan = {"name": "Old cup", "game": "spedoh", "format": format, "options": GAMES["spedoh"]}
        url = ok(organiser.post("/v1/tournaments", json=plan | {"check_in_s": HOUR} | terms))["url"]
        for player in players:
            ok(player.post(f"{url}/entrants", json={}))
        ok(organiser.post(f"{url}/start"))
        return url

    def _record(self, caller, *paths):
        self._over += [(caller or self._server.nobody, path) for path in paths]


def fill(server, receiver):
    """Gives what the database holds, and what the release said of it."""
    filling = Filling(server)
    contents = {
        "over": filling.over(),
        "lobby": filling.lobby(),
        "paused": filling.paused(),
        "deleted_deck": filling.deleted_deck(),
        "erased_in_lobby": filling.erased_in_lobby(),
        "kicked_finished": filling.kicked(to_the_end=True),
        "kicked_in_play": filling.kicked(to_the_end=False),
        "tournament": filling.tournament(),
        "webhook": filling.webhook(receiver),
        "retries": filling.retries(receiver),
    }
    replies = filling.replies()
    contents["in_play"] = filling.in_play()
    contents["taken_at"] = time.time_ns() // 1_000_000
    return contents, {"replies": replies, "messages": filling.messages, "views": filling.views}


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as scratch, Receiver() as receiver:
        url = f"sqlite:///{scratch}/live.db"
        with Server(url, webhooks_allow_private="true", webhooks_first_retry_s=HOUR) as server:
            spec = server.nobody.get("/openapi.json").content
            contents, said = fill(server, receiver)
            replays = {
                game: server.nobody.get(f"/v1/sessions/{id}/replay").raise_for_status().content
                for game, id in contents["over"]["sessions"].items()
            }
            server.stop()
            assert '"exception"' not in server.log
        gamenight("backup", copy := Path(scratch, "copy.db"), database_url=url).check_returncode()
        database = copy.read_bytes()
        with closing(sqlite3.connect(copy)) as stored:
            seqs = dict(stored.execute("SELECT id, seq FROM sessions"))
    for doc, *_ in said["views"].values():
        assert seqs[doc["id"]] == doc["seq"], "a clock ran out too soon: run this again"

    (folder := RELEASES / version).mkdir(parents=True, exist_ok=True)
    packed = {
        "gamenight.db": database,
        "openapi.json": spec,
        "said.json": json.dumps(said).encode(),
    }
    for name, data in packed.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))
    (folder / "contents.json").write_text(json.dumps(contents, indent=1) + "\n")
    for game, replay in replays.items():
        (REPLAYS / f"{version}-{game}.json").write_bytes(replay)
    print(f"Wrote {folder.relative_to(ROOT)} and {REPLAYS.relative_to(ROOT)}/{version}-*.json")


if __name__ == "__main__":
    main()
