import os
import signal
from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("tests.kit")

from tests.kit.postgres import Postgres  # noqa: E402
from tests.kit.server import Server  # noqa: E402

DATABASES = ["sqlite", "postgres"]


def pytest_addoption(parser):
    parser.addoption("--update-golden", action="store_true", help="rewrite the playthroughs")
    parser.addoption("--long", action="store_true", help="run the seeded suites for much longer")


def pytest_configure():
    # A shell's background job ignores SIGINT, and so would every program that a test starts.
    # A handler that does nothing is the same to us, and is not inherited.
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so there a skip means that something is broken."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    with Postgres(fsync=False) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory):
    def make(kind):
        if kind == "postgres":
            return request.getfixturevalue("postgres").new_database()
        return f"sqlite:///{tmp_path_factory.mktemp('sqlite')}/gamenight.db"

    return make


@pytest.fixture(params=DATABASES)
def database_url(request, new_database):
    """An empty database of each kind."""
    return new_database(request.param)


@pytest.fixture
def serve():
    """Starts servers of the test's own, for one that kills them or needs other settings."""
    with ExitStack() as servers:
        yield lambda *args, **settings: servers.enter_context(Server(*args, **settings))


@pytest.fixture(scope="session")
def shared_server(new_database):
    """Gives the one server of a kind that all tests share."""
    running = {}
    with ExitStack() as servers:

        def get(kind):
            if kind not in running:
                started = Server(new_database(kind), webhooks_allow_private="true")
                running[kind] = servers.enter_context(started)
            return running[kind]

        yield get


def _borrowed(server):
    seen = len(server.log)
    yield server
    server.hang_up()
    assert '"exception"' not in server.log[seen:]


@pytest.fixture(params=DATABASES)
def server(request, shared_server):
    """A running server on each database. Other tests have used it, and will."""
    yield from _borrowed(shared_server(request.param))


@pytest.fixture
def sqlite_server(shared_server):
    """For a test to which the database makes no difference."""
    yield from _borrowed(shared_server("sqlite"))
