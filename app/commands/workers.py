"""`serve --workers`: the parent process, which replaces the workers that die or freeze."""

import multiprocessing
import signal
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import structlog
import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors.multiprocess import Multiprocess, Process

# uvicorn checks twice a second. Checks are counted, not seconds, in case the parent froze too.
SILENT_CHECKS = 20
SILENT_CHECKS_AT_START = 120
STOP_S = 10

log = structlog.get_logger()


@dataclass
class _Health:
    started: bool = False
    silent_checks: int = 0


class Supervisor(Multiprocess):
    """Unlike uvicorn's own, it never waits on one worker, nor stops the rest for one that fails."""

    def __init__(self, config: uvicorn.Config, sockets: list[socket.socket]) -> None:
        super().__init__(config, sockets=sockets)
        self._health: WeakKeyDictionary[Process, _Health] = WeakKeyDictionary()
        self._has_served = False
        self.failed = False
        """It stopped because a worker failed before any had served, as every other would."""

    def keep_subprocess_alive(self) -> None:
        for index, worker in enumerate(self.processes):
            running = worker.exitcode is None
            if self.should_exit.is_set() or (running and not self._is_frozen(worker)):
                continue
            worker.kill()
            worker.join()
            event = "a worker froze" if running else "a worker died"
            log.error(event, pid=worker.pid, status=worker.exitcode)
            if (worker.exitcode or 0) > 0 and not self._has_served:
                self.failed = True
                self.should_exit.set()
            else:
                self.processes[index] = Process(self.config, self.sockets)
                self.processes[index].start()

    def join_all(self) -> None:
        give_up = time.monotonic() + STOP_S
        for worker in self.processes:
            worker.process.join(max(0, give_up - time.monotonic()))
            worker.kill()
            worker.join()

    def _is_frozen(self, worker: Process) -> bool:
        """Takes the answer to the last ping, if it has come, and only then sends another."""
        health = self._health.setdefault(worker, _Health())
        with suppress(OSError, EOFError):
            if worker.parent_conn.poll():
                health.started, health.silent_checks = worker.parent_conn.recv(), 0
                self._has_served |= health.started
            if not health.silent_checks:
                worker.parent_conn.send(b"ping")
        health.silent_checks += 1
        return health.silent_checks > (SILENT_CHECKS if health.started else SILENT_CHECKS_AT_START)


def create_worker_app() -> FastAPI:
    from app.server import create_app

    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return create_app()


def _stop_with_parent() -> None:
    """Workers that outlived a killed parent would keep its port from the next server."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
