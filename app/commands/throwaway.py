"""A server that leaves nothing behind. It is a thread, so it cannot outlive its command."""

import signal
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory
from threading import Thread

import uvicorn

from app.commands.setup import opened
from app.server import create_app
from app.settings import Settings

STOP_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


@contextmanager
def throwaway_server() -> Iterator[str]:
    """Yields the server's URL."""
    with ExitStack() as held:
        for number in STOP_SIGNALS:
            held.callback(signal.signal, number, signal.signal(number, _interrupt))
        folder = held.enter_context(TemporaryDirectory(prefix="gamenight-"))
        # Unlike the constructor, this does not read the environment.
        settings = Settings.model_construct(
            database_url=f"sqlite:///{folder}/gamenight.db", log_level="error"
        )
        with opened(settings):
            listener = held.enter_context(socket.create_server(("127.0.0.1", 0)))
        config = uvicorn.Config(
            create_app(settings), log_config=None, access_log=False, timeout_graceful_shutdown=1
        )
        server = uvicorn.Server(config)
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            _ignore_signals()
            server.should_exit = True
            thread.join()


def _interrupt(*_: object) -> None:
    _ignore_signals()
    raise KeyboardInterrupt


def _ignore_signals() -> None:
    """A second Ctrl-C must not interrupt the clean-up."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
