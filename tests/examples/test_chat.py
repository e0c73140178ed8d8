import json
import re
from contextlib import suppress

import pytest

from tests.client.quick import QUICK
from tests.kit.server import ok, whole_log

# Every other game waits for its first move, however slow the machine.
TABLES = QUICK | {"spedoh": (0, {"clock_s": 3600})}


def type_in(chat, line):
    # The game may have just ended, and the program with it.
    with suppress(BrokenPipeError):
        chat.stdin.buffer.raw.write(f"{line}\n".encode())


def read_until(chat, text):
    return next(line for line in chat.stdout if text in line)


@pytest.mark.parametrize("game", TABLES)
def test_it_plays_every_game_from_what_it_prints(example, sqlite_server, game):
    chat, (bots, options) = example("chat", sqlite_server.url, "Ada", game), TABLES[game]
    code = re.search(r"code (\w+)", chat.stdout.readline())[1]
    for option, value in options.items():
        type_in(chat, f"/set {option} {json.dumps(value)}")
    for line in ["/bot filler"] * bots + ["/start"]:
        type_in(chat, line)
    said = []
    for line in chat.stdout:
        said.append(line.strip())
        if first := re.search(r"\[1\] (.*?)(  \[2\]|$)", line):
            type_in(chat, "1 fish" if first[1].endswith("...") else "1")
    assert chat.wait() == 0

    url = ok(sqlite_server.nobody.get(f"/v1/codes/{code}"))["url"]
    session = ok(sqlite_server.nobody.get(url))
    told = [line for line in said if not line.startswith((">", "!", "(only you)"))]
    assert session["status"] == "finished"
    assert told == [event["text"] for event in whole_log(sqlite_server.nobody, url)]
    replay = ok(sqlite_server.nobody.get(f"/v1/sessions/{session['id']}/replay"))
    assert any(move["kind"] == "act" and move["seats"] == [0] for move in replay["moves"])


def test_a_guest_joins_by_code_and_is_told_of_mistakes(example, sqlite_server):
    party = sqlite_server.party("codestack", start=False)
    chat = example("chat", sqlite_server.url, "Bo", party.code.lower())
    read_until(chat, "> Waiting for the host")
    type_in(chat, "what now?")
    assert "/start" in read_until(chat, "! ")
    ok(party.host.post(f"{party.shared}/start"))
    read_until(chat, "[1]")
    type_in(chat, "zzzz")
    assert "word" in read_until(chat, "! ")
    type_in(chat, "Fish")
    party.until(lambda doc: doc["waiting_for"] == [0])
    type_in(chat, "/leave")
    assert chat.wait() == 0
    assert party.doc()["result"]["reason"] == "forfeit"
