"""Telling a slip of the finger from another word."""

_SHORTEST_WORD = 4
_LONG_WORD = 9


def is_near_miss(typed: str, meant: str) -> bool:
    """Whether one letter is missing, extra, wrong or swapped with the next; in a long word, two.

    A very short word has no near misses, since too much else is one letter away from it.
    """
    if typed == meant or len(meant) < _SHORTEST_WORD:
        return False
    return _within(typed, meant, slips=2 if len(meant) >= _LONG_WORD else 1)


def _within(one: str, other: str, slips: int) -> bool:
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if not (one and other and slips):
        return max(len(one), len(other)) <= slips
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_within(*rest, slips - 1) for rest in rests)
