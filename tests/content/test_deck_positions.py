"""A game in play remembers its dealt cards by position, so a released card must keep its place."""

from hashlib import sha256

import pytest

from app import content
from app.registry import GAMES

# What stood at each position in 0.1.0. Morphology may swap a word for another of its level.
RELEASED = [
    ("coodju", 1642, lambda card: card.word, "952facaae48f6f22"),
    ("juduku", 460, lambda card: card.question, "91a09cb03acfd826"),
    ("morphology", 571, lambda card: "yes" if card.hard else "", "72bdfc8abe296fd4"),
]


@pytest.mark.parametrize(("slug", "size", "kept", "digest"), RELEASED, ids=[r[0] for r in RELEASED])
def test_released_cards_keep_their_places(slug, size, kept, digest):
    cards = content.built_in(GAMES[slug]).deck.cards[:size]
    assert sha256("\n".join(map(kept, cards)).encode()).hexdigest()[:16] == digest


def test_a_juduku_game_of_the_release_goes_on_with_the_same_cards():
    assert content.built_in(GAMES["juduku"]).deck.pile("family") % 2**460 == 2**460 - 1
