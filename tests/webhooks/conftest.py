from contextlib import ExitStack, closing

import pytest

from app.players import keys
from app.storage.database import Database
from tests.kit.receiver import Receiver


@pytest.fixture
def database(server):
    with closing(Database(server.settings["database_url"])) as database:
        yield database


@pytest.fixture
def new_key(server, database):
    """Quicker than the command."""
    return lambda: server.caller(database.write_now(lambda db: keys.create(db, "test")))


@pytest.fixture
def key(new_key):
    return new_key()


@pytest.fixture
def hook(key):
    """Registers receivers, and deletes their webhooks before their ports are free again."""
    with ExitStack() as stack:

        def register(*types, key=key, **switches):
            receiver = stack.enter_context(Receiver()).register(key, *types, **switches)
            stack.callback(key.delete, receiver.path)
            return receiver

        yield register
