"""Huge and hostile files, given to a real process that has 500 MB of address space."""

import io
import json
import resource
import subprocess
import sys
from functools import cache

import pytest

from app.games import codestack, morphology
from app.registry import GAMES
from app.replay.checking import verify
from app.replay.errors import Mismatch
from tests.kit.match import Match
from tests.kit.server import ROOT, environment
from tests.replay.files import check, forged, replay_of, written

MB = 1_000_000


def capped(*arguments, **options):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (500 * MB, 500 * MB))
        # Not a measure of speed: it ends a run that would take minutes.
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    command = [sys.executable, "-m", "app", "verify", *map(str, arguments)]
    place = {"cwd": ROOT, "env": environment(), "preexec_fn": cap}
    return subprocess.run(command, capture_output=True, text=True, check=False, **place, **options)


@cache
def honest():
    match = Match(morphology.GAME, 4, max_turns=1)
    match.play_out()
    return written(match).decode()


def changed(**fields):
    return json.dumps(json.loads(honest()) | fields, separators=(",", ":"), ensure_ascii=False)


def with_moves(text):
    return changed(moves="@").replace('"@"', f"[{text}]")


def with_card(**fields):
    replay = json.loads(honest())
    next(m for m in replay["moves"] if m["lookups"])["lookups"][0]["found"] |= fields
    return json.dumps(replay, ensure_ascii=False)


def hostile_files():
    """Each file's text, and what must be said of it."""
    start, result = json.loads(honest())["moves"][0], json.loads(honest())["result"]
    yield with_moves("{}," * 1_400_000 + "{}"), "`moves[0].kind`: Field required"
    yield "[" + "[]," * 28 * MB + "[]]", "one JSON object"
    yield '{"moves":[' + "[]," * 28 * MB + "[]]}", "things that are no moves"
    yield with_moves("[" + "[[[]]]," * 2 * MB + "0]"), "`moves[0]` is over the limit of 1,000,000"
    yield '{"seed":"' + "😀" * 5 * MB + '"}', "`seed` is over the limit of 1,000,000 characters"
    yield '{"' + "a" * 5 * MB + '":0}', "a field's name is over the limit"
    yield "{" + "".join(f'"{n}":0,' for n in range(500_000)), "too much besides `moves`"
    yield changed(seats=[{}] * 300_000), "`seats` is over the limit of 5,000 values"
    yield changed(seats=[{}] * 4900), "`seats[0].seat`: Field required"
    yield changed(result=result | {"standings": [{}] * 4900}), "`result.standings[0].seat`"
    yield changed(moves=[start | {"lookups": [{}] * 59_000}]), "`moves[0].lookups[0].asked`"
    yield changed(moves=[start | {"lookups": [{}] * 61_000}]), "over the limit of 60,000 values"
    yield changed(moves=[start | {"seats": [0] * 59_000}]), "its `seats` should be ()"
    yield with_card(synonyms="a" + "\u0301\u0316" * 200_000), "a string over the limit of 2,000"
    yield " " * 5 * MB, "empty"
    yield honest() + "\n" * 3 * MB + "  x", f"line {3 * MB + honest().count(chr(10)) + 1}, column 3"


def test_each_hostile_file_gets_one_line(tmp_path):
    expected = {}
    for number, (text, said) in enumerate(hostile_files()):
        path = tmp_path / f"{number}.json"
        path.write_text(text, "utf-8")
        expected[path] = said
    run = capped(*expected)
    for path in expected:
        path.unlink()
    assert (run.returncode, run.stdout) == (1, "")
    for (path, said), line in zip(expected.items(), run.stderr.splitlines(), strict=True):
        assert line.startswith(f"gamenight: {path}: ")
        assert said in line


def test_a_file_of_280_mb_verifies_and_so_much_in_a_pipe_is_refused(tmp_path):
    replay, path = json.loads(honest()), tmp_path / "padded.json"
    padding = " " * (280 * MB // len(replay["moves"]))
    with path.open("w") as file:
        # With sorted keys, the moves come before the seed.
        head, *moves = json.dumps(replay, sort_keys=True, indent=1).split("\n  {")
        file.write(head)
        file.writelines(padding * ('"kind"' in move) + "{" + move for move in moves)
    assert path.stat().st_size > 256 * 2**20
    with subprocess.Popen(["cat", path], stdout=subprocess.PIPE) as cat:
        run = capped(path, "-", stdin=cat.stdout)
    path.unlink()
    assert f"{path}: Verified: Morphology" in run.stdout
    assert "-: the input is over the limit of 256 MB for a pipe" in run.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_letter_is_read_wherever_it_falls_in_a_long_file(encoding):
    text = json.dumps(forged(json.loads(honest()) | {"id": "ééé"}), ensure_ascii=False)
    for spaces in range(2**20 - text.index("é") - 3, 2**20 - text.index("é") + 1):
        assert verify(io.BytesIO((" " * spaces + text).encode(encoding)), GAMES).replay.id == "ééé"


def test_the_largest_moves_that_a_server_writes_are_within_the_limits():
    card = {"red": "aeidnorst", "green": "bcfghjklm", "blue": "pquvwxyz"}
    match = Match(codestack.GAME, 1, code_card=card, lengths=[3, 6], max_turns=40, seed="s" * 1000)
    match.play_out()
    replay = replay_of(match)
    assert max(len(each["found"]) for move in replay["moves"] for each in move["lookups"]) > 300
    assert check(replay).status == "finished"


@pytest.mark.parametrize("field", ["options", "detail", "moves"])
def test_no_depth_of_nesting_gets_past_the_checks(field):
    start = json.loads(honest())["moves"][0]
    deep = {
        "options": changed(options={"x": "@"}),
        "detail": '{"detail": "@"}',
        "moves": changed(moves=[start | {"lookups": [{"asked": "card", "found": "@"}]}]),
    }[field]
    for depth in (*range(50, 900, 50), *range(900, 1010)):
        with pytest.raises(Mismatch):
            verify(io.BytesIO(deep.replace('"@"', "[" * depth + "]" * depth).encode()), GAMES)
