import pytest

from app.engine import is_near_miss
from app.registry import GAMES

DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


@pytest.mark.parametrize(
    ("typed", "meant", "near"),
    [
        ("girafe", "giraffe", True),
        ("scisors", "scissors", True),
        ("giraffee", "giraffe", True),
        ("jiraffe", "giraffe", True),
        ("griaffe", "giraffe", True),
        ("giraffe", "giraffe", False),
        ("jirafe", "giraffe", False),
        ("caterpiller", "caterpillar", True),
        ("escalator", "excavator", False),
        ("fsh", "fish", True),
        ("kat", "cat", False),
        ("", "fish", False),
    ],
)
def test_a_near_miss_is_one_slip(typed, meant, near):
    assert is_near_miss(typed, meant) is near


@pytest.mark.parametrize(
    ("model", "field", "others"),
    [
        (GAMES["codestack"].action("stack"), "word", {}),
        (GAMES["codestack"].action("call"), "word", {}),
        (GAMES["codestack"].action("guess"), "word", {"seat": 0}),
        (GAMES["coodju"].card_type, "word", {}),
        (GAMES["coodju"].card_type, "definition", {"word": "echo"}),
        (GAMES["coodju"].card_type, "sentence", {"word": "echo"}),
        (GAMES["juduku"].action("answer"), "text", {}),
        (GAMES["juduku"].card_type, "question", {}),
        (GAMES["morphology"].action("guess"), "word", {}),
        (GAMES["morphology"].card_type, "word", {}),
    ],
)
def test_typed_text_that_is_shown_loses_its_direction_overrides(model, field, others):
    typed = f"\u202e wet{DIRECTION_CONTROLS} sock"
    assert getattr(model(**{field: typed}, **others), field) == "wet sock"


def test_joiners_stay_since_emoji_and_persian_need_them():
    text = "👩\u200d🚀 می\u200cروم"
    assert GAMES["juduku"].action("answer")(text=text).text == text
