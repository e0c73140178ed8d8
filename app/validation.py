"""Checks on input that more than one package needs."""

import json
from typing import Any

from app.engine import Invalid, Plural, Refusal, Text


def load_json(text: str | bytes, max_depth: int, *, strict: bool = True) -> Any:
    """Parse JSON, refusing it if it is malformed or nested more than `max_depth` levels deep.

    With `strict=False`, strings may hold raw control characters such as line breaks.
    """
    too_deep = Plural(
        "The JSON is nested more than {count} level deep.",
        "The JSON is nested more than {count} levels deep.",
        max_depth,
    )
    try:
        value = json.loads(text, strict=strict)
    except RecursionError:
        raise Refusal("too_large", too_deep) from None
    except ValueError as error:
        raise Invalid("body", Text("this is not JSON: {error}", error=str(error)[:100])) from None
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(max_depth):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
    if level:
        raise Refusal("too_large", too_deep)
    return value
