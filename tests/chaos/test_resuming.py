"""Readers who keep losing their connection, or stop reading."""

import socket as sockets
from concurrent.futures import ThreadPoolExecutor
from random import Random

from tests.chaos.load import ENDLESS, Load
from tests.kit.server import eventually, ok
from tests.kit.streams import socket, stream


def visit(caller, url, cursor, random):
    """A few documents, by a way picked at random. What else was on its way is lost."""
    way = random.choice(["poll", "stream", "socket"])
    if way == "poll":
        yield ok(caller.get(url, params={"after": cursor, "wait": 10}))
        return
    resume = {"Last-Event-ID": str(cursor)}
    with (
        stream(caller, url, resume)
        if way == "stream"
        else socket(caller, url, f"?after={cursor}") as live
    ):
        for _ in range(random.randint(1, 4)):
            yield live.doc()


def follow(callers, url, random):
    events, cursor = [], 0
    while True:
        for doc in visit(random.choice(callers), url, cursor, random):
            events, cursor = events + doc["events"], doc["cursor"]
            if doc["status"] == "aborted" and cursor == doc["seq"]:
                return events


def test_however_often_it_is_cut_a_reader_ends_with_exactly_the_log(doors, rounds):
    load = Load(doors, tables=2)
    readers = [(party, seat) for party in load.parties for seat in (0, 1)]
    with ThreadPoolExecutor(len(readers)) as threads:
        following = [
            threads.submit(
                follow, [s.caller(party.players[seat].token) for s in doors], party.url, Random(n)
            )
            for n, (party, seat) in enumerate(readers)
        ]
        try:
            with load:
                for _ in range(rounds * 10):
                    load.wait_for_moves()
        finally:
            for party in load.parties:
                ok(party.host.post(f"{party.shared}/abort"))
    for (party, seat), events in zip(readers, following, strict=True):
        assert events.result() == party.log(seat)


def test_a_reader_who_stops_reading_is_dropped_and_holds_nobody_up(serve, new_database):
    server = serve(new_database("sqlite"), slow_reader_s=0.3)
    party = server.party("codestack", 8, options=ENDLESS)
    for player in party.players:
        ok(player.patch("/v1/players/me", json={"name": "𝔛" * 40}))

    with sockets.socket() as stalled:
        stalled.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(f"GET {party.url}/stream HTTP/1.1\r\nHost: test\r\n\r\n".encode())
        eventually(lambda: server.open_streams() == 1)
        with socket(party.host, party.url) as mover:
            for moves in range(1, 10_000):
                assert mover.act("call", word="zq")["type"] == "session"
                if moves % 100 == 0 and server.open_streams() == 1:
                    return
    raise AssertionError("the stalled reader was never dropped")
