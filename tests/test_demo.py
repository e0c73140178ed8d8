import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from app.registry import GAMES
from tests.kit.server import environment, gamenight


@contextmanager
def demo(folder, *arguments):
    """Runs it with `folder` for its home and temporary files, and under unusable settings."""
    settings = environment(database_url="sqlite:///mine.db", idle_s="soon", max_sessions=1)
    with subprocess.Popen(
        [sys.executable, "-m", "app", "demo", *arguments],
        env=settings | {"TMPDIR": str(folder), "HOME": str(folder), "COLUMNS": "100"},
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()
    assert list(folder.iterdir()) == []
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


@pytest.mark.parametrize("game", GAMES)
def test_it_plays_a_tournament_and_leaves_nothing(tmp_path, game):
    with demo(tmp_path, "--game", GAMES[game].name) as process:
        printed, complaints = process.communicate(timeout=300)
    assert (process.returncode, complaints) == (0, "")
    assert re.search(r"Round 3 .* (\d+)/\1 games", printed)
    rows = [line.split() for line in printed.splitlines() if re.match(r" +\d", line)]
    assert len(rows) == 8
    assert {row[2] for row in rows} == {"easy", "hard"}
    assert all(sum(map(int, row[4:7])) == 3 for row in rows)
    points = [float(row[3]) for row in rows]
    assert points == sorted(points, reverse=True)
    assert any(row[-1] != "0" for row in rows)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "kill"])
def test_it_tidies_up_when_it_is_stopped(tmp_path, number):
    with demo(tmp_path) as process:
        assert "SPEDOH!" in process.stdout.readline()
        assert list(tmp_path.iterdir())
        process.send_signal(number)
        _, complaints = process.communicate(timeout=60)
    assert (process.returncode, complaints) == (130, "")


def test_an_unknown_game_is_met_with_the_list():
    refused = gamenight("demo", "--game", "chess")
    assert refused.returncode == 2
    assert all(slug in refused.stderr for slug in GAMES)
