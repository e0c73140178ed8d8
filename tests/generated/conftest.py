from typing import get_args

import pytest

from app.registry import GAMES
from tests.games.test_conformance import games_of
from tests.kit.server import ok


@pytest.fixture(scope="session")
def documents(shared_server):
    """Sessions of every game, in every status and phase, as players and spectators see them."""
    found = []
    for slug, game in GAMES.items():
        its = [*from_a_server(shared_server("sqlite"), slug), *varied(from_random_play(slug))]
        phases = {*get_args(game.view_type.model_fields["phase"].annotation), "paused"}
        assert {doc["view"]["phase"] for doc in its if doc["view"]} == phases
        assert len({doc["status"] for doc in its}) == 5
        found += its
    return found


def from_a_server(server, slug):
    """The statuses and events that are the same in every game."""
    party = server.party(slug, seats=4, start=False)
    yield party.doc(after=0)
    for step in ("start", "pause", "resume", "abort"):
        yield ok(party.host.post(f"{party.shared}/{step}?after=0"))


def from_random_play(slug):
    """Without a server, so that no clock has to be waited for."""
    for _, positions in games_of(slug, 2):
        for number, match in enumerate(positions):
            for seat in (None, number % len(match.seats)):
                yield match.doc(seat, after=max(0, match.session.seq - 3))


def varied(documents):
    """Those that show something new: a field with a type of value, in a phase or an event."""
    seen = set()
    for document in documents:
        shape = set(shape_of(document, ()))
        if not shape <= seen:
            seen |= shape
            yield document


def shape_of(value, path):
    if isinstance(value, dict):
        kind = value.get("phase") or value.get("type")
        for key, item in value.items():
            yield from shape_of(item, (*path, kind, key))
    elif isinstance(value, list):
        for item in value:
            yield from shape_of(item, path)
    else:
        yield path, type(value)
