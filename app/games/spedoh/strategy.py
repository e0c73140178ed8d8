"""Where to put a number, from one's own board alone. Constants were fitted on simulated deals."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from math import comb, sqrt

from app.engine import put
from app.games.spedoh.board import CROSSING, LINES, NUMBERS, SIZE, SQUARES, Line, Squares

_MIDDLE = (SIZE - 1) / 2
_IDEALS = tuple(
    50 + 16.5 * (row - _MIDDLE) + 9 * (col - _MIDDLE) for row in range(SIZE) for col in range(SIZE)
)
"""The ideal number for each square. It rises faster down than across, so both diagonals rise."""

_WORTH = (*(1.0,) * (2 * SIZE), 2.0, 3.4)
"""A weight for each of `LINES`. Diagonals complete 12,000-point sets; the second is harder."""


def nearest_square(squares: Squares, number: float) -> int:
    """The empty square whose ideal number is closest to this one."""
    return min(_empty(squares), key=lambda square: abs(number - _IDEALS[square]))


def best_square(squares: Squares, number: int) -> int:
    """The empty square that leaves the lines their best prospects of turning green."""
    empty = _empty(squares)
    to_come = len(empty) - 1
    seen = {number, *squares}
    unseen = [0, *accumulate(n not in seen for n in NUMBERS)]
    before = [_prospect(line, squares, unseen, to_come) for line in LINES]
    # Early on, all squares have similar prospects, so favour those near the number's ideal square.
    pull = 3.5 * (len(empty) / SQUARES) ** 2

    def merit(square: int) -> float:
        placed = put(squares, square, number)
        gain = sum(
            _WORTH[at] * (_prospect(LINES[at], placed, unseen, to_come) - before[at])
            for at in CROSSING[square]
        )
        return gain - pull * ((number - _IDEALS[square]) / 50) ** 2

    return max(empty, key=merit)


def _empty(squares: Squares) -> list[int]:
    return [square for square, number in enumerate(squares) if number is None]


def _prospect(line: Line, squares: Squares, unseen: Sequence[int], to_come: int) -> float:
    """From 0 for a spoilt line to 1 for a green one. `unseen[n]` counts unseen numbers up to n."""
    prospect, low, gap = 1.0, 0, 0
    for number in (*(squares[square] for square in line.squares), NUMBERS.stop):
        if number is None:
            gap += 1
        elif number < low:
            return 0
        else:
            prospect *= _gap_prospect(gap, unseen[number - 1] - unseen[low], to_come)
            low, gap = number, 0
    return prospect


@cache
def _gap_prospect(gap: int, fitting: int, to_come: int) -> float:
    """Estimates the chance of filling `gap` empty squares, given `fitting` numbers that suit them.

    A number helps only if it is dealt and not needed elsewhere. Taking the square root stops
    the bot from giving up on unlikely lines too early.
    """
    dealt = to_come / (len(NUMBERS) - SQUARES + to_come)
    odds = dealt * (0.25 + 0.33 * to_come / SQUARES)
    too_few = sum(
        comb(fitting, hits) * odds**hits * (1 - odds) ** (fitting - hits) for hits in range(gap)
    )
    return sqrt(max(0, 1 - too_few))
