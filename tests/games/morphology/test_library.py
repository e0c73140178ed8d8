"""The bots' builds, the notation that they are written in, and the tools for both."""

import csv
import re

import pytest
from PIL import Image

from app import content
from app.games.morphology import GAME
from app.games.morphology.actions import Placement
from app.games.morphology.bots import notation, planning
from app.games.morphology.pieces import IDS
from benchmarks import morphology_bots
from scripts.content import draw_builds
from tests.kit.server import ROOT

LIBRARY = content.built_in(GAME).library
PRACTICE = ROOT / "benchmarks/morphology_practice.txt"


def build(parts):
    (entry,) = notation.read(f"thing\nfull: {parts}").entries
    return entry.builds[0][1]


def places(parts):
    return [(piece.id, piece.x, piece.y, piece.rotation) for piece in build(parts)]


def test_every_word_is_in_the_deck_once_with_a_theme_a_full_build_and_one_of_five():
    entries = notation.read((ROOT / "app/content/bots/morphology.txt").read_text("utf-8")).entries
    assert [entry.word for entry in entries] == [s.card.word for s in LIBRARY.subjects]
    assert len({entry.word for entry in entries}) == len(entries) >= 150
    assert [e.word for e in entries if not e.theme or {"five", "full"} - {*dict(e.builds)}] == []


def test_the_rules_accept_every_word_however_it_is_varied():
    hands = [IDS, ("string-0", "stick-0", "bead-3"), ("stick-0", "ring-0", "person-0")]
    for subject in LIBRARY.subjects:
        for hand in hands:
            plan = planning.plan(subject, hand, 8, subject.card.word)
            assert {piece.id for piece in plan} <= set(hand)
            assert plan or "string-0" not in hand
            for piece in plan:
                Placement(**piece.model_dump(exclude_none=True))


def test_the_guesser_names_most_builds_that_are_not_in_the_library():
    builds = morphology_bots.read_builds(LIBRARY, PRACTICE)
    needed = [morphology_bots.guesses_needed(LIBRARY, *each, nods=False) for each in builds]
    assert needed.count(None) < len(builds) / 4


def test_pieces_are_given_ids_by_colour_and_places_in_tenths():
    assert places("blue cube 10,20 30.5,40/-45; stick 50,50/90; blue cube 0,100") == [
        ("cube-12", 100, 200, 0),
        ("cube-13", 305, 400, -45),
        ("stick-0", 500, 500, 90),
        ("cube-14", 0, 1000, 0),
    ]


def test_a_row_runs_from_middle_to_middle_and_one_of_sticks_from_tip_to_tip():
    assert [x for _, x, _, _ in places("red cube 10,50>28,50")] == [100, 160, 220, 280]
    assert places("stick 50,10>50,60") == [("stick-0", 500, 230, 90), ("stick-1", 500, 470, 90)]


def test_the_string_takes_corners_bends_and_arcs():
    assert build("string 10,10 20,10 20,30")[0].points == ((100, 100), (200, 100), (200, 300))
    bend = build("string 10,50 ~50,10 90,50")[0].points
    assert (500, 100) in bend
    assert all(abs(complex(x - 500, y - 500)) == pytest.approx(400, abs=20) for x, y in bend)
    circle = build("string arc(50,50,30,30,0,360)")[0].points
    assert all(abs(complex(x - 500, y - 500)) == pytest.approx(300, abs=3) for x, y in circle)


def test_plus_adds_to_the_build_above():
    (entry,) = notation.read("thing # note\n five: stick 5,5\n full: + stick 9,9").entries
    assert [piece.id for piece in entry.builds[1][1]] == ["stick-0", "stick-1"]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("full: ring 1,1 2,2 3,3", "3 × ring, and the box has 2"),
        ("full: pink cube 1,1", "`pink cube 1,1` is not a piece"),
        ("full: stick", "`stick` is not a piece and its places"),
        ("full: stick 1,101", "1,101 is off the table"),
        ("full: stick 1,1/x", "`1,1/x` is none of"),
        ("full: string 1,1", "the string takes 2 to 64 points, not 1"),
        ("full: string 0,0 100,0 0,0 1,0", "the string is 200 long, and this needs 201"),
        ("five: stick 1,1 2,2 3,3 4,4 5,5 6,6", "`five` has 6 pieces"),
        ("string: stick 1,1", "`string` may use only the string"),
        ("full: + stick 1,1", "`+` adds to the build above"),
        ("half: stick 1,1", "not `half:`"),
        ("stick 1,1", "a build is one line"),
    ],
)
def test_a_fault_is_reported_with_its_line(line, fault):
    with pytest.raises(ValueError, match=f"^line 2: .*{re.escape(fault)}"):
        notation.read(f"thing\n{line}")


def test_the_page_on_the_notation_has_an_example_that_gives_no_library_build_away():
    page = (ROOT / "docs/games/morphology-builds.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
    (entry,) = notation.read(example).entries
    assert entry.builds
    assert LIBRARY.find(entry.word) is None


def draw(*arguments):
    draw_builds.main([str(argument) for argument in arguments])


def test_unlabelled_pictures_come_with_a_key_kept_apart(tmp_path):
    draw(tmp_path / "pictures", "--key", tmp_path / "key.csv", "--words", "sun", "kite")
    key = list(csv.DictReader((tmp_path / "key.csv").read_text().splitlines()))
    assert {row["word"] for row in key} == {"sun", "kite"}
    names = sorted(file.name for file in (tmp_path / "pictures").iterdir())
    assert names == [row["picture"] for row in key] == ["001.png", "002.png"]


def test_a_contact_sheet_shows_each_build(tmp_path):
    (tmp_path / "mine.txt").write_text("one\nfull: red cube 50,50\nfive: blue cube 50,50")
    draw(tmp_path, "--builds", tmp_path / "mine.txt")
    with Image.open(tmp_path / "sheet-01.png") as sheet:
        assert [sheet.getpixel((x, 119)) for x in (119, 359)] == [(224, 69, 58), (59, 125, 221)]
