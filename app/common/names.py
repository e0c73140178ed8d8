"""Names that people type for themselves, their teams and their tournaments."""

import unicodedata
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from app.engine import Text

# These would turn round the rest of any sentence that the name is put in.
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF])
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def tidy_name(typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    name = " ".join(unicodedata.normalize("NFC", typed).translate(_DIRECTION_CONTROLS).split())
    kinds = {unicodedata.category(c) for c in name if c not in _BLANK_LETTERS}
    if "Cc" in kinds:
        raise ValueError(Text("a name cannot hold control characters"))
    if kinds <= {"Cf", "Mn", "Zs"}:
        raise ValueError(Text("a name needs at least one visible character"))
    return name


Name = Annotated[str, Field(min_length=1, max_length=40), BeforeValidator(tidy_name)]
