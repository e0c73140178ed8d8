"""Draws Morphology builds: python -m scripts.content.draw_builds FOLDER [options]

By default it writes labelled contact sheets of the bots' library. With `--key` it writes one
unlabelled picture of each word, numbered in a shuffled order, and the answers go to that file.
"""

import argparse
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from app.api.routes.games.morphology.picture import png
from app.content import built_in
from app.engine import Chance
from app.games.morphology import GAME
from app.games.morphology.bots import notation

LIBRARY = Path(__file__).resolve().parents[2] / "app/content/bots/morphology.txt"
COLUMNS, ROWS, CELL = 8, 6, 240


def write_sheets(folder, builds):
    """`builds` are pairs of a label and a sculpture."""
    for page, start in enumerate(range(0, len(builds), COLUMNS * ROWS), 1):
        batch = builds[start : start + COLUMNS * ROWS]
        sheet = Image.new("RGB", (COLUMNS * CELL, -(-len(batch) // COLUMNS) * CELL), "grey")
        for place, (label, sculpture) in enumerate(batch):
            left, top = place % COLUMNS * CELL, place // COLUMNS * CELL
            sheet.paste(Image.open(BytesIO(png(sculpture))).resize((CELL - 2,) * 2), (left, top))
            ImageDraw.Draw(sheet).text((left + 4, top + 2), label, "black", font_size=14)
        sheet.save(folder / f"sheet-{page:02}.png")


def write_unlabelled(folder, key, entries, form, luck):
    cards = {card.word: card for card in built_in(GAME).deck.cards}
    lines = ["picture,word,synonyms"]
    for entry in luck.shuffle("order", entries):
        if sculptures := [sculpture for kind, sculpture in entry.builds if kind == form]:
            name = f"{len(lines):03}.png"
            (folder / name).write_bytes(png(luck.pick("build", sculptures)))
            synonyms = cards[entry.word].synonyms if entry.word in cards else ()
            lines.append(f"{name},{entry.word},{'|'.join(synonyms)}")
    key.write_text("\n".join([*lines, ""]), encoding="utf-8")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--builds", type=Path, default=LIBRARY, help="default: the library")
    parser.add_argument("--form", choices=notation.FORMS, help="default: all; with --key, full")
    parser.add_argument("--words", nargs="+", help="only these")
    parser.add_argument("--key", type=Path, help="a CSV file, best kept outside the folder")
    parser.add_argument("--seed", default="", help="for the order of the numbered pictures")
    args = parser.parse_args(arguments)
    try:
        entries = notation.read(args.builds.read_text(encoding="utf-8")).entries
    except (OSError, ValueError) as fault:
        sys.exit(str(fault))
    if missing := set(args.words or ()) - {entry.word for entry in entries}:
        sys.exit(f"{args.builds} has no {', '.join(sorted(missing))}")
    entries = [entry for entry in entries if not args.words or entry.word in args.words]
    args.folder.mkdir(parents=True, exist_ok=True)
    if args.key:
        write_unlabelled(args.folder, args.key, entries, args.form or "full", Chance(args.seed))
    else:
        builds = [
            (f"{entry.word}, {form}", sculpture)
            for entry in entries
            for form, sculpture in entry.builds
            if args.form in (None, form)
        ]
        write_sheets(args.folder, builds)


if __name__ == "__main__":
    main()
