"""Pads, faces and pieces in words, for whoever plays by chat or by ear."""

from collections import Counter
from collections.abc import Callable, Iterable

from app.engine import Listing, Message, Plural, Text
from app.games.morphology.actions import Signal
from app.games.morphology.options import Face, Pad
from app.games.morphology.pieces import PIECES, SIZE, Placed

PAD_NAMES: dict[Pad, Message] = {
    # Translators: the kinds of lily pad, as in "Team 1 is on a Play pad".
    "play": Text("a Play pad"),
    # Translators: a lily pad on which the team rolls the die.
    "roll": Text("a Roll pad"),
    "pick3": Text("a Pick 3 pad"),
}
FACE_RULES: dict[Face, Message] = {
    "everybody_plays": Text(
        "Everybody Plays! Every team builds the same word, with five pieces each."
    ),
    "eyes_closed": Text("Eyes Closed! The Morphologist builds without seeing the table."),
    "weak_hand": Text("Weak Hand! The Morphologist moves one piece at a time, and clumsily."),
    "string_only": Text("String Only! No other piece may be used."),
    "you_pick_5": Text("You Pick 5! The Morphologist picks five pieces before seeing the word."),
    "interception": Text("Interception! If time runs out, the other teams get one guess each."),
}
SIGNALS: dict[Signal, Message] = {
    "yes": Text("yes"),
    "no": Text("no"),
    # Translators: the guesses are getting closer.
    "warmer": Text("warmer"),
    # Translators: the guesses are getting further off.
    "colder": Text("colder"),
}

# Both tables of pieces are keyed by `Piece.name`.
PIECE_LABELS = {
    # Translators: the pieces to build with. A person is a wooden figure.
    "red person": Text("Red person"),
    "yellow person": Text("Yellow person"),
    "green person": Text("Green person"),
    "blue person": Text("Blue person"),
    "black bead": Text("Black bead"),
    "white bead": Text("White bead"),
    "red bead": Text("Red bead"),
    "blue bead": Text("Blue bead"),
    "red cube": Text("Red cube"),
    "yellow cube": Text("Yellow cube"),
    "green cube": Text("Green cube"),
    "blue cube": Text("Blue cube"),
    "black cube": Text("Black cube"),
    "stick": Text("Stick"),
    "ring": Text("Ring"),
    "barrel": Text("Barrel"),
    # Translators: a piece of cord.
    "string": Text("String"),
}
_COUNTED: dict[str, Callable[[int], Message]] = {
    # Translators: pieces are listed in sentences such as "Ada picked {piece} for Team 1."
    "red person": lambda _: Text("a red person"),
    "yellow person": lambda _: Text("a yellow person"),
    "green person": lambda _: Text("a green person"),
    "blue person": lambda _: Text("a blue person"),
    "black bead": lambda n: Plural("a black bead", "{count:,} black beads", n),
    "white bead": lambda n: Plural("a white bead", "{count:,} white beads", n),
    "red bead": lambda n: Plural("a red bead", "{count:,} red beads", n),
    "blue bead": lambda n: Plural("a blue bead", "{count:,} blue beads", n),
    "red cube": lambda n: Plural("a red cube", "{count:,} red cubes", n),
    "yellow cube": lambda n: Plural("a yellow cube", "{count:,} yellow cubes", n),
    "green cube": lambda n: Plural("a green cube", "{count:,} green cubes", n),
    "blue cube": lambda n: Plural("a blue cube", "{count:,} blue cubes", n),
    "black cube": lambda n: Plural("a black cube", "{count:,} black cubes", n),
    "stick": lambda n: Plural("a stick", "{count:,} sticks", n),
    "ring": lambda n: Plural("a ring", "{count:,} rings", n),
    "barrel": lambda _: Text("the barrel"),
    "string": lambda _: Text("the string"),
}
_PLACES: tuple[Callable[[Message], Message], ...] = (
    # Translators: a piece and its place on the table, listed in "{name} put {pieces}."
    lambda piece: Text("{piece} at the top left", piece=piece),
    lambda piece: Text("{piece} at the top", piece=piece),
    lambda piece: Text("{piece} at the top right", piece=piece),
    lambda piece: Text("{piece} on the left", piece=piece),
    lambda piece: Text("{piece} in the middle", piece=piece),
    lambda piece: Text("{piece} on the right", piece=piece),
    lambda piece: Text("{piece} at the bottom left", piece=piece),
    lambda piece: Text("{piece} at the bottom", piece=piece),
    lambda piece: Text("{piece} at the bottom right", piece=piece),
)
"""The table as a three-by-three grid, row by row."""


def called(ids: Iterable[str]) -> Message:
    """`2 sticks, a red cube and the string`."""
    names = Counter(PIECES[id].name for id in ids)
    return Listing(_COUNTED[name](many) for name, many in names.items())


def placed(pieces: Iterable[Placed]) -> Message:
    """`a stick at the top left and a ring in the middle`."""
    return Listing(map(_in_its_place, pieces))


def _in_its_place(piece: Placed) -> Message:
    name = _COUNTED[PIECES[piece.id].name](1)
    if piece.x is None or piece.y is None:
        return Text("{piece} in a new shape", piece=name)
    row, col = (int(3 * at / (SIZE + 1)) for at in (piece.y, piece.x))
    return _PLACES[3 * row + col](name)
