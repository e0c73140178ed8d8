"""The two ways in which a replay fails to verify. Each message is one line for a person."""

from pydantic import ValidationError


class Mismatch(Exception):
    """The file is not a replay, or is inconsistent."""


class OtherRules(Exception):
    """The seed matches its hash, but this version lacks the file's format, game or rules."""


def first_fault(error: ValidationError) -> str:
    first = error.errors()[0]
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"])
    return f"`{path.lstrip('.')}`: {first['msg']}" if path else first["msg"]
