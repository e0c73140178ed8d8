from collections.abc import Iterable


def listing(items: Iterable[str], last: str = "and") -> str:
    """`Ada`, `Ada and Bo`, `Ada, Bo and Cy`."""
    *rest, final = list(items) or ["nobody"]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def count(number: int, noun: str) -> str:
    """`1 point`, `4,000 points`."""
    return f"{number:,} {noun}{'' if abs(number) == 1 else 's'}"
