"""One JSON object a line, on standard error, with no secret in it."""

import atexit
import logging
import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from logging.handlers import QueueListener
from queue import SimpleQueue
from typing import Any

import structlog
from pydantic_core import to_json
from structlog.typing import EventDict

from app.common.times import timestamp
from app.common.wall_clock import wall_ms

STDERR = 2
BACKLOG = 50_000
BUFFER_BYTES = 65_536
FLUSH_S = 1

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# We log none of these, but a caller may put one where an id belongs.
_CREDENTIAL = re.compile(rb"(gn(?:token|key|link|ticket)_|whsec_)[\w+/=]+")
# Pydantic and Postgres quote the data that they refuse, and a stored game holds its seed.
_QUOTED_DATA = re.compile(r"(input_value=|DETAIL: |CONTEXT: ).*")


class _Writer(QueueListener):
    """Lines are made and written in a thread, so that a full pipe cannot stop the event loop."""

    def __init__(self) -> None:
        self._waiting: SimpleQueue[Any] = SimpleQueue()
        self._buffer = bytearray()
        super().__init__(self._waiting)
        # The methods that structlog calls on a logger.
        self.debug = self.info = self.warning = self.error = self.critical = self.add
        self.takes_info = False
        self.start()
        atexit.register(self.flush)

    def add(self, level: str, fields: EventDict) -> None:
        self._waiting.put((level, fields, wall_ms(), request_id.get()))
        if self._waiting.qsize() > BACKLOG:
            self._waiting.get_nowait()

    def flush(self) -> None:
        self._waiting.put(reached := threading.Event())
        reached.wait(FLUSH_S)

    def handle(self, record: Any) -> None:
        """`record` is what `add` or `flush` put. Lines that come together are written together."""
        is_flush = isinstance(record, threading.Event)
        if not is_flush:
            self._buffer += line(*record) + b"\n"
        if is_flush or self._waiting.empty() or len(self._buffer) > BUFFER_BYTES:
            with suppress(OSError):
                _write(bytes(self._buffer))
            self._buffer.clear()
        if is_flush:
            record.set()


_writer = cache(_Writer)


class _FromLibraries(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log = structlog.get_logger().bind(logger=record.name)
        log.log(record.levelno, record.getMessage(), exc_info=record.exc_info)


def configure(level: str) -> None:
    writer = _writer()
    writer.takes_info = level in ("debug", "info")
    structlog.configure(
        processors=[structlog.processors.format_exc_info, lambda _, *entry: (entry, {})],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: writer,
        cache_logger_on_first_use=True,
    )
    # Below warnings, uvicorn and httpx log URLs, which may hold a ticket or a secret.
    logging.basicConfig(handlers=[_FromLibraries()], level=logging.WARNING, force=True)
    # It logs each malformed upload, which is the sender's fault and is told to the sender.
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
    logging.captureWarnings(True)
    sys.excepthook = lambda *error: _uncaught(error[1])
    sys.unraisablehook = lambda error: _uncaught(error.exc_value)
    threading.excepthook = lambda error: _uncaught(error.exc_value)


def flush() -> None:
    """Wait for the log to be written, but not long: it may be a pipe that nobody reads."""
    _writer().flush()


def info(fields: EventDict) -> None:
    """For the line that every request writes: cheaper than going through structlog."""
    if (writer := _writer()).takes_info:
        writer.add("info", fields)


def line(level: str, fields: EventDict, at: int | None = None, request: str | None = None) -> bytes:
    head = {"time": timestamp(at or wall_ms()), "level": level, "event": fields.pop("event")}
    if request:
        head["request_id"] = request
    if "exception" in fields:
        trace = _QUOTED_DATA.sub(r"\1[hidden]", fields["exception"])
        fields["exception"] = trace.encode(errors="backslashreplace").decode()
    try:
        text = to_json({**head, **fields}, fallback=str)
    except ValueError:
        # Text that is not Unicode must not end the thread that writes the log.
        text = to_json({name: ascii(value) for name, value in {**head, **fields}.items()})
    return _CREDENTIAL.sub(rb"\1[hidden]", text)


def _uncaught(error: Any) -> None:
    structlog.get_logger().error("an error was not caught", exc_info=error)


def _write(text: bytes) -> None:
    with _stderr_locked():
        while text:
            text = text[os.write(STDERR, text) :]


@contextmanager
def _stderr_locked() -> Iterator[None]:
    """Workers share standard error, and a pipe would mix their long writes in mid-line."""
    with ExitStack() as held:
        with suppress(ImportError, OSError):
            import fcntl

            fcntl.lockf(STDERR, fcntl.LOCK_EX)
            held.callback(fcntl.lockf, STDERR, fcntl.LOCK_UN)
        yield
