"""Names that people type for themselves, their teams and their tournaments."""

import unicodedata
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from app.engine import Text, without_direction_controls

_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def tidy_name(typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    name = " ".join(without_direction_controls(unicodedata.normalize("NFC", typed)).split())
    kinds = {unicodedata.category(c) for c in name if c not in _BLANK_LETTERS}
    if "Cc" in kinds:
        raise ValueError(Text("a name cannot hold control characters"))
    if kinds <= {"Cf", "Mn", "Zs"}:
        raise ValueError(Text("a name needs at least one visible character"))
    return name


Name = Annotated[str, Field(min_length=1, max_length=40), BeforeValidator(tidy_name)]
