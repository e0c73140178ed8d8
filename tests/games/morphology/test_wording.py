from typing import get_args

from app.games.morphology.actions import Signal
from app.games.morphology.pieces import PIECES
from app.games.morphology.wording import PIECE_LABELS, SIGNALS, called


def test_every_piece_has_a_label_and_is_counted_by_its_name():
    for piece in PIECES.values():
        alike = [other.id for other in PIECES.values() if other.name == piece.name]
        assert str(PIECE_LABELS[piece.name]) == piece.name.capitalize()
        assert str(called([piece.id])) in (f"a {piece.name}", f"the {piece.name}")
        if len(alike) > 1:
            assert str(called(alike)) == f"{len(alike)} {piece.name}s"


def test_every_signal_has_a_word():
    assert tuple(SIGNALS) == get_args(Signal)
