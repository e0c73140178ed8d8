"""Telling a slip of the finger from another word."""

_SHORTEST_WORD = 4


def is_near_miss(typed: str, meant: str) -> bool:
    """Whether one letter is missing, extra, wrong or swapped with the next.

    Two slips would make `escalator` a try at `excavator`. And a very short word has no near misses,
    since too much else is one letter away from it.
    """
    if typed == meant or len(meant) < _SHORTEST_WORD:
        return False
    while typed and meant and typed[0] == meant[0]:
        typed, meant = typed[1:], meant[1:]
    swapped = typed[1::-1] + typed[2:]
    return meant in (typed[1:], swapped) or meant[1:] in (typed, typed[1:])
