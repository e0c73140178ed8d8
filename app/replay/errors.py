"""The two ways in which a replay fails to verify. Each message is one line for a person."""

from pydantic import ValidationError


class Mismatch(Exception):
    """The file is no replay, or something in it does not fit the rest."""


class OtherRules(Exception):
    """The seed fits, but this version cannot play the moves."""


def first_fault(error: ValidationError) -> str:
    first = error.errors()[0]
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"])
    return f"`{path.lstrip('.')}`: {first['msg']}" if path else first["msg"]
