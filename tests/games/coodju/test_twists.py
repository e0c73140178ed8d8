"""The HOW? die, and what counts as the same spelling."""

from random import Random

import pytest
from pydantic import ValidationError

from tests.games.coodju.playing import dealt, shows

HOWS = ["forward", "backward", "skip_a_letter", "vowel", "consonant", "outside_in"]


def accepts(match, letters):
    return match.fork().act(1, "spell", letters=letters)[0]["right"]


@pytest.mark.parametrize(
    ("how", "word", "letters"),
    [
        ("forward", "FRIEND", "F-R-I-E-N-D."),
        ("backward", "PEACE", "E-C-A-E-P."),
        ("skip_a_letter", "ECHO", "E-H."),
        ("vowel", "STAPLE", "A - E."),
        ("consonant", "DESIRE", "D - S - R."),
        ("outside_in", "PARTY", "P - Y - A - T - R."),
    ],
)
def test_the_rulebooks_examples(how, word, letters):
    match = dealt(word, how)
    assert accepts(match, letters)
    assert accepts(match, word) == (how == "forward")
    assert not accepts(match, letters + "e")
    assert not accepts(match, letters[1:])


@pytest.mark.parametrize(
    ("word", "y_is_vowel", "twisted"),
    [
        ("friend", False, "friend dneirf fin ie frnd fdrnie"),
        ("party", False, "party ytrap pry a prty pyatr"),
        ("party", True, "party ytrap pry ay prt pyatr"),
        ("echo", False, "echo ohce eh eo ch eoch"),
        ("Wednesday", False, "wednesday yadsendew wdedy eea wdnsdy wyeaddnse"),
        ("Café", False, "café éfac cf aé cf céaf"),
        ("cafe\u0301", False, "café éfac cf aé cf céaf"),
        ("o’clock", False, "oclock kcolco olc oo clck okcclo"),
        ("X-ray", True, "xray yarx xa ay xr xyra"),
        ("ice cream", False, "icecream maerceci iera ieea ccrm imcaeecr"),
        ("Hawaiʻi", False, "hawaii iiawah hwi aaii hw hiaiwa"),
        ("Straße", False, "straße eßarts srß ae strß setßra"),
        ("ﬁsh", False, "fish hsif fs i fsh fhis"),
        ("A4s", False, "a4s s4a as a s as4"),
        ("Чайка", False, "чайка акйач чйа аа чйк чаакй"),
        ("день", False, "день ьнед дн е дн дьен"),
        ("νερό", False, "νερό όρεν νρ εό νρ νόερ"),
    ],
)
def test_each_twist_of_a_word(word, y_is_vowel, twisted):
    for how, expected in zip(HOWS, twisted.split(), strict=True):
        match = dealt(word, how, y_is_vowel=y_is_vowel)
        shows(match, 0, how=how, expected=expected)
        assert accepts(match, expected)


@pytest.mark.parametrize(
    ("word", "backward"),
    [("किताब", "बताकि"), ("학교", "교학"), ("שלום", "םולש"), ("ゲーム", "ムーゲ")],
)
def test_a_letter_keeps_its_marks_in_any_script(word, backward):
    assert accepts(dealt(word, "backward"), backward)
    assert not accepts(dealt(word, "backward"), word)


@pytest.mark.parametrize(
    "typed", ["éfac", "EFAC", " e f a c\n", "E, F, A, C.", "e–f—a-c", "e\u0301fac", "ｅｆａｃ"]
)
def test_case_accents_and_separators_make_no_difference(typed):
    assert accepts(dealt("café", "backward"), typed)


def test_a_ligature_is_one_letter_or_two():
    match = dealt("Straße", "skip_a_letter")
    assert [accepts(match, typed) for typed in ("srß", "srss", "srse")] == [True] * 3
    assert not accepts(match, "srs")


@pytest.mark.parametrize("typed", ["", " - . ", "a" * 301])
def test_what_is_no_spelling_costs_no_try(typed):
    with pytest.raises(ValidationError, match="letters"):
        dealt("echo").act(1, "spell", letters=typed)


def test_the_spelling_that_is_shown_always_passes():
    random = Random(0)
    signs = "abeyİıßẞæŒéǆΣςйЁ한ㄱㅏकि्กำゲｶﾞ中7½ -'’.\u0301\u200d\u00ad"
    for _ in range(150):
        word = random.choice("azЖ中") + "".join(random.choices(signs, k=random.randrange(9)))
        match = dealt(word, random.choice(HOWS))
        told = match.doc(2)["prompt"].rpartition(" as ")[2]
        assert accepts(match, match.view(0)["expected"]), word
        assert accepts(match, told), word


@pytest.mark.parametrize(
    ("how", "letters", "strictly", "leniently"),
    [
        ("forward", "Bar", True, True),
        ("forward", "Baer", False, True),
        ("backward", "raeb", False, True),
        ("backward", "reab", False, True),
        ("vowel", "ae", False, True),
        ("forward", "Bear", False, False),
    ],
)
def test_an_umlaut_may_be_two_letters_with_lenient(how, letters, strictly, leniently):
    for lenient, right in [(False, strictly), (True, leniently)]:
        match = dealt("Bär", how, lenient=lenient)
        assert match.act(1, "spell", letters=letters)[0]["right"] is right
