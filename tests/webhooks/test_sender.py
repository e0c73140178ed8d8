"""One attempt, with a stand-in resolver. Every address here is on loopback."""

import asyncio
import shutil
import ssl
import subprocess
import time
from ipaddress import ip_address

import pytest

from app.webhooks.addresses import is_public
from app.webhooks.attempts import OutgoingRequest
from app.webhooks.network import CheckedNetwork, SystemResolver
from app.webhooks.sender import Sender
from tests.kit.receiver import Receiver

LOOPBACK, MAPPED, OTHER = map(ip_address, ["127.0.0.1", "::ffff:127.0.0.1", "127.0.0.2"])


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def answering(*answers):
    """A resolver that gives each answer once."""
    left = list(answers)

    async def resolve(host):
        return left.pop(0)

    return resolve


def send(url, resolve=None, allows=LOOPBACK.__eq__, timeout_s=30, tls=None):
    async def attempt():
        dialler = CheckedNetwork(resolve or answering([LOOPBACK]), allows)
        sender = Sender(timeout_s, dialler, tls or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        try:
            return await sender.send(
                OutgoingRequest("delivery_1", "webhook_1", url, "whsec_c2VjcmV0", b"{}")
            )
        finally:
            await sender.close()

    outcome = asyncio.run(attempt())
    return outcome.status or outcome.error


@pytest.mark.parametrize("address", [LOOPBACK, MAPPED])
def test_a_name_with_a_private_address_is_not_called(receiver, address):
    outcome = send(f"http://bot.test:{receiver.port}/", answering([address]), is_public)
    assert (outcome, receiver.connections) == ("the host has no public address", 0)


def test_the_systems_resolver_is_guarded_too(receiver):
    url = f"http://localhost:{receiver.port}/"
    assert send(url, SystemResolver(), is_public) == "the host has no public address"
    assert receiver.connections == 0
    assert send(url, SystemResolver()) == 200


def test_the_address_that_was_checked_is_the_one_that_is_called(receiver):
    url = f"http://bot.test:{receiver.port}/a;b?c=d"
    assert send(url, answering([OTHER, LOOPBACK], [OTHER])) == 200
    (call,) = receiver.calls
    assert (call.headers["host"], call.path) == (f"bot.test:{receiver.port}", "/a;b?c=d")


def test_tls_is_checked_against_the_name(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=bot"
    more = ["-addext", "subjectAltName=DNS:bot.test", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *more], check=True, capture_output=True)
    theirs, names = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    theirs.load_cert_chain(certificate, key)
    theirs.sni_callback = lambda connection, name, context: names.append(name)
    ours = ssl.create_default_context(cafile=certificate)

    with Receiver(tls=theirs) as receiver:
        assert send(f"https://bot.test:{receiver.port}/", tls=ours) == 200
        assert "Hostname mismatch" in send(f"https://other.test:{receiver.port}/", tls=ours)
    assert (names, len(receiver.calls)) == (["bot.test", "other.test"], 1)


def test_neither_a_redirect_nor_a_proxy_is_followed(receiver, monkeypatch):
    with Receiver() as elsewhere:

        def redirect(handler):
            handler.send_header("Location", elsewhere.url)
            handler.send_header("Content-Length", "0")
            handler.end_headers()

        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, elsewhere.url)
        receiver.status, receiver.finish_reply = 307, redirect
        assert send(f"http://bot.test:{receiver.port}/") == 307
    assert elsewhere.connections == 0


def test_an_endless_reply_is_cut_off(receiver):
    def flood(handler):
        handler.end_headers()
        while True:
            handler.wfile.write(b"x" * 65_536)

    receiver.finish_reply = flood
    assert send(receiver.url, timeout_s=3600) == 200


def test_a_reply_that_drips_is_cut_off(receiver):
    def drip(handler):
        while True:
            handler.send_header("X-Drip", "drop")
            handler.flush_headers()
            time.sleep(0.05)

    receiver.finish_reply = drip
    assert send(receiver.url, timeout_s=1) == "no reply within 1 seconds"
