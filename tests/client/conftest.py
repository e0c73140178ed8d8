import pytest

from gamenight_client import AsyncClient, Client
from tests.client.network import Network


@pytest.fixture
def network():
    return Network()


@pytest.fixture
def client(sqlite_server, network):
    """Nobody in particular, on a real server, through a network that a test can spoil."""
    with Client(sqlite_server.url, transport=network, retry_s=20) as client:
        yield client


@pytest.fixture
def ada(client):
    return client.sign_up("Ada")


@pytest.fixture
def bo(client):
    return client.sign_up("Bo")


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def async_client(sqlite_server):
    async with AsyncClient(sqlite_server.url, retry_s=20) as client:
        yield client


@pytest.fixture
async def async_ada(async_client):
    return await async_client.sign_up("Ada")


@pytest.fixture(scope="session")
def api_key(shared_server):
    return shared_server("sqlite").key("client").token


@pytest.fixture
def key(sqlite_server, api_key, network):
    with Client(sqlite_server.url, api_key, transport=network) as key:
        yield key
