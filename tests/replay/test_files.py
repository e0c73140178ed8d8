"""Files as people save them, and the command."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from app.cli import main
from app.games import juduku
from app.registry import GAMES
from tests.kit.match import Match, source_of
from tests.replay.files import replay_of

RELEASED = sorted(Path(__file__).with_name("released").glob("*.json"))


@pytest.fixture(scope="module")
def replay():
    source = source_of(juduku.GAME, [{"question": "Déjà vu?"}])
    match = Match(juduku.GAME, 2, source=source, max_turns=1)
    match.play_out()
    return replay_of(match)


def verify(data):
    return CliRunner().invoke(main, ["verify", "-"], input=data, catch_exceptions=False)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_verifies_however_it_was_saved(replay, encoding):
    text = json.dumps(replay, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    run = verify(text.encode(encoding))
    assert run.exit_code == 0
    assert replay["digest"] in run.stdout


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b'{"format": 1, "se', "cut short"),
        (b"\x89PNG\r\n\x1a\n\x00\xff", "not JSON"),
        (b"[]", "one JSON object"),
        (b"{}", "`format`: Field required"),
        (b"[" * 100_000, "too deep"),
        (b"9" * 10_000, "too long"),
        (b'{"seed": NaN}', "NaN is not a number"),
        (b'{"seed": "a", "seed": "b"}', "`seed` is given twice"),
        (b'{"detail": "The game is not over yet."}', "error from the server: The game is not over"),
        (b'{"detail": "\\u001b[2J\\nVerified\\ud800"}', r"\x1b[2J\nVerified\ud800"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_file_gets_one_clear_line(data, said):
    run = verify(data)
    assert (run.exit_code, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert said in run.stderr


def test_a_path_that_cannot_be_read_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "missing.json"):
        run = CliRunner().invoke(main, ["verify", str(path)], catch_exceptions=False)
        assert run.exit_code == 1
        assert f"cannot read {path}" in run.stderr


def test_other_rules_exit_with_two(replay):
    run = verify(json.dumps(replay | {"rules_version": 99}))
    assert run.exit_code == 2
    assert "cannot check the moves" in run.stderr


@pytest.mark.parametrize(
    ("names", "status"), [("good fine", 0), ("other good", 2), ("other bad missing good", 1)]
)
def test_several_files_are_each_named_and_the_worst_decides(replay, tmp_path, names, status):
    files = {"good": replay, "fine": replay, "other": replay | {"rules_version": 99}, "bad": {}}
    for name, content in files.items():
        (tmp_path / name).write_text(json.dumps(content))
    paths = [tmp_path / name for name in names.split()]
    run = CliRunner().invoke(main, ["verify", *map(str, paths)], catch_exceptions=False)
    assert run.exit_code == status
    for path in paths:
        fits = path.name in ("good", "fine")
        assert (f"{path}: Verified: " in run.stdout, f"{path}: " in run.stderr) == (fits, not fits)
    assert verify(json.dumps(replay)).stdout.startswith("Verified: ")


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_replay_still_opens(path):
    """If this fails, the rules have changed: raise the game's `rules_version`."""
    replay = json.loads(path.read_bytes())
    same_rules = replay["rules_version"] == GAMES[replay["game"]].rules_version
    assert verify(path.read_bytes()).exit_code == (0 if same_rules else 2)
