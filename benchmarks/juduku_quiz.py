"""Do the Juduku bots' answers fit their cards? A blind quiz: `python -m benchmarks.juduku_quiz`.

`write` draws answers, and sets each beside its own question and three others. Give the quiz, but
not the key, to a reader who has not seen the deck, and `score` their picks.
"""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from app import content
from app.engine import Chance
from app.games.juduku import GAME
from app.games.juduku.cards import BuiltInCard

LETTERS = "ABCD"
TARGET = 0.8
INSTRUCTIONS = """Each answer was written for one of the four questions under it. Pick that one.
Write one pick to a line, as its number and letter: `1 C`."""
PICK = re.compile(rf"(\d+)\W*([{LETTERS}])", re.IGNORECASE)


def decoys(card: BuiltInCard, deck: Sequence[BuiltInCard], luck: Chance, alike: bool) -> list[str]:
    """Three other questions of the card's set; if `alike`, those that open most like its own."""
    others = [other.question for other in deck if other.cheeky == card.cheeky and other != card]
    others = list(luck.shuffle("decoys", others))
    if alike:
        opening = card.question.split()
        others.sort(key=lambda other: [other.split()[:n] != opening[:n] for n in (2, 1)])
    return others[: len(LETTERS) - 1]


def write(quiz: Path, key: Path, seed: str, size: int, alike: bool) -> None:
    deck = [card for card in content.built_in(GAME).deck.cards if isinstance(card, BuiltInCard)]
    if not 1 <= size <= len(deck):
        sys.exit(f"--size goes from 1 to {len(deck)}, the number of cards")
    luck, items, right = Chance(seed), [INSTRUCTIONS], []
    for number, card in enumerate(luck.sample("cards", deck, size), 1):
        questions = luck.shuffle("order", [card.question, *decoys(card, deck, luck, alike)])
        lines = (f"   {letter}. {text}" for letter, text in zip(LETTERS, questions, strict=True))
        items.append("\n".join([f"{number}. {luck.pick('answer', card.answers)}", *lines]))
        right.append(f"{number} {LETTERS[questions.index(card.question)]}\n")
    quiz.write_text("\n\n".join(items) + "\n", encoding="utf-8")
    key.write_text("".join(right), encoding="utf-8")


def read_picks(path: Path) -> dict[int, str]:
    picks: dict[int, str] = {}
    for line in filter(None, map(str.strip, path.read_text(encoding="utf-8-sig").splitlines())):
        if not (pick := PICK.fullmatch(line)):
            sys.exit(f"{path}: {line!r} is not a number and a letter, such as `1 C`")
        if int(pick[1]) in picks:
            sys.exit(f"{path}: {pick[1]} is picked twice")
        picks[int(pick[1])] = pick[2].upper()
    if not picks:
        sys.exit(f"{path} is empty")
    return picks


def score(key: Path, picks: Path) -> int:
    """A missing pick is wrong. Returns 1 if the score misses the target."""
    right, picked = read_picks(key), read_picks(picks)
    if strays := sorted(picked.keys() - right.keys()):
        sys.exit(f"{picks}: the quiz has no number {strays[0]}")
    wrong = [number for number, letter in right.items() if picked.get(number) != letter]
    hits = len(right) - len(wrong)
    print(f"{hits} of {len(right)} right: {hits / len(right):.1%} (target {TARGET:.0%})")
    print(f"wrong or missing: {', '.join(map(str, wrong)) or 'none'}")
    return int(hits / len(right) < TARGET)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    writing = commands.add_parser("write", help="write a quiz and its key")
    writing.add_argument("quiz", type=Path)
    writing.add_argument("key", type=Path)
    writing.add_argument("--seed", default="1")
    writing.add_argument("--size", type=int, default=200, help="how many answers, one to a card")
    writing.add_argument("--alike", action="store_true", help="harder: decoys of the same form")
    scoring = commands.add_parser("score", help="score a reader's picks")
    scoring.add_argument("key", type=Path)
    scoring.add_argument("picks", type=Path)
    args = parser.parse_args()
    try:
        if args.command == "score":
            return score(args.key, args.picks)
        write(args.quiz, args.key, args.seed, args.size, args.alike)
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
