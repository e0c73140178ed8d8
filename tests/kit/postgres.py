"""A Postgres of the tests' own, which they are free to stop and start."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg
import pytest


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def postgres_program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if found := debian[-1] if debian else shutil.which(name):
        return str(found)
    return pytest.skip(f"Postgres is not installed: there is no {name}")


class Postgres:
    """Without `fsync` it still survives its own crash, though not the machine's."""

    def __init__(self, *, fsync=True):
        initdb = postgres_program("initdb")
        # Postgres refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="gamenight-postgres-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port, self._numbers, self._fsync = free_port(), count(), fsync
        self._run(initdb, "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()

    def start(self, variables=None):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -k {self.folder}"
        options += f" -c fsync={self._fsync}"
        self._control("start", "-o", options, "-l", "log", env=os.environ | (variables or {}))

    def stop(self, mode="fast"):
        self._control("stop", "-m", mode)

    @contextmanager
    def frozen(self):
        """Its connections stay open, and nothing answers."""
        postmaster = int((self.folder / "data/postmaster.pid").read_text().split()[0])
        os.kill(postmaster, signal.SIGSTOP)
        children = Path(f"/proc/{postmaster}/task/{postmaster}/children").read_text().split()
        try:
            for child in children:
                os.kill(int(child), signal.SIGSTOP)
            yield
        finally:
            for process in (*children, postmaster):
                os.kill(int(process), signal.SIGCONT)

    def hand_over_to(self, other):
        """`other`, which is stopped, starts with this one's data, and this one as a standby."""
        self.stop()
        shutil.rmtree(other.folder / "data")
        self._run("cp", "-a", "data", other.folder)
        self._run("touch", "data/standby.signal")
        self.start()
        other.start()

    def new_database(self, options=""):
        name = f"test{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def url(self, name):
        return f"postgresql://test@127.0.0.1:{self.port}/{name}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def _control(self, *arguments, env=None):
        self._run(postgres_program("pg_ctl"), "-D", "data", "--wait", *arguments, env=env)

    def _run(self, *command, env=None):
        place = {"cwd": self.folder, "user": self.user, "env": env}
        subprocess.run(command, **place, check=True, capture_output=True)
