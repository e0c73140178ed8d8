"""An old game, of which the server has kept only the result."""

import pytest

from app.registry import GAMES
from tests.kit.server import Server
from tests.ops.old_games import age, finished, restart_and_prune


@pytest.fixture
def sqlite_server(new_database):
    """One of the test's own, since it is restarted."""
    with Server(new_database("sqlite")) as server:
        yield server


def test_its_result_is_shown(sqlite_server, device):
    parties = [finished(sqlite_server, slug, 4) for slug in GAMES]
    age(sqlite_server.settings["database_url"], 2, *(party.id for party in parties))
    restart_and_prune(sqlite_server, 1)
    for party in parties:
        device().visit(f"#watch={party.code}").sees("Ada", within=".standings")
