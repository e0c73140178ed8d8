"""The two ways in which a replay fails to verify. Each message is one line for a person."""

from pydantic import ValidationError


class Mismatch(Exception):
    """The file is not a replay, or is inconsistent."""


class OtherRules(Exception):
    """The seed matches its hash, but this version lacks the file's format, game or rules."""


def first_fault(error: ValidationError, *within: str | int) -> str:
    """`within` is the path of what was validated."""
    first = error.errors(include_url=False, include_context=False, include_input=False)[0]
    parts = (*within, *first["loc"])
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in parts)
    return f"`{path.lstrip('.')}`: {first['msg']}" if path else first["msg"]
