"""The blind quiz that measures whether the bots' answers fit their cards."""

import re

import pytest

from app import content
from app.games.juduku import GAME
from benchmarks import juduku_quiz

QUESTION_OF = {a: c.question for c in content.built_in(GAME).deck.cards for a in c.answers}


@pytest.fixture
def run(monkeypatch, tmp_path):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["juduku_quiz", *arguments])
        return juduku_quiz.main()

    monkeypatch.chdir(tmp_path)
    return run


@pytest.mark.parametrize("more", [[], ["--alike"]])
def test_the_key_names_each_answers_own_question(run, tmp_path, more):
    run("write", "quiz", "key", "--size", "20", *more)
    key = dict(line.split() for line in (tmp_path / "key").read_text().splitlines())
    _, *items = (tmp_path / "quiz").read_text().split("\n\n")
    assert len(items) == 20
    assert set(key.values()) == set("ABCD")
    for item in items:
        (number, answer), *offered = re.findall(r"(\w+)\. (.*)", item)
        assert len({question for _, question in offered}) == 4
        assert dict(offered)[key[number]] == QUESTION_OF[answer]


def test_the_seed_decides_the_quiz(run, tmp_path):
    for name, seed in {"first": "1", "again": "1", "other": "2"}.items():
        run("write", name, "key", "--size", "3", "--seed", seed)
    first, again, other = ((tmp_path / name).read_text() for name in ("first", "again", "other"))
    assert first == again != other


def test_wrong_and_missing_picks_count_against_the_reader(run, tmp_path, capsys):
    (tmp_path / "key").write_text("1 A\n2 B\n3 C\n4 D\n")
    (tmp_path / "picks").write_text("1. a\n\n2 B\n3 D\n")
    assert run("score", "key", "picks") == 1
    assert capsys.readouterr().out == "2 of 4 right: 50.0% (target 80%)\nwrong or missing: 3, 4\n"
    assert run("score", "key", "key") == 0


@pytest.mark.parametrize(
    ("picks", "complaint"),
    [("1 E", "not a number and a letter"), ("1 A\n1 B", "twice"), ("9 A", "no number 9")],
)
def test_bad_picks_are_refused(run, tmp_path, picks, complaint):
    (tmp_path / "key").write_text("1 A\n")
    (tmp_path / "picks").write_text(picks)
    with pytest.raises(SystemExit, match=complaint):
        run("score", "key", "picks")
