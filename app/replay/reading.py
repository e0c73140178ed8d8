"""Reading a replay file, however an editor or a shell has saved it."""

import json
from typing import Any, BinaryIO, NoReturn

from app.replay.errors import Mismatch

MAX_MEGABYTES = 256


def read_json(file: BinaryIO) -> Any:
    data = file.read(MAX_MEGABYTES * 2**20 + 1)
    if len(data) > MAX_MEGABYTES * 2**20:
        raise Mismatch(f"the file is over the limit of {MAX_MEGABYTES} MB")
    # Some tools add a byte-order mark to a file that has one already.
    text = _decode(data).lstrip("\ufeff")
    if not text.strip():
        raise Mismatch("the file is empty")
    try:
        return json.loads(text, object_pairs_hook=_object, parse_constant=_no_constant)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Mismatch(f"the file is not JSON, or is cut short: {error.msg} ({place})") from None
    except (RecursionError, ValueError):
        raise Mismatch(
            "the file is no replay: its JSON is too deep, or a number too long"
        ) from None


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        # Windows' "ANSI". If that is the wrong guess, a digest will not fit.
        return data.decode("cp1252", errors="replace")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses duplicate keys: a person could read one value while the other is checked."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Mismatch(f"the field `{name}` is given twice in one object")
        fields[name] = value
    return fields


def _no_constant(name: str) -> NoReturn:
    raise Mismatch(f"the file is not JSON: {name} is not a number")
