"""Debian's PgBouncer, in front of one of the tests' Postgres clusters."""

import shutil
import subprocess
from contextlib import contextmanager, suppress

import psycopg
import pytest

from tests.kit.postgres import free_port
from tests.kit.server import eventually

SETTINGS = """
[databases]
* = host=127.0.0.1 port={cluster.port} user=test
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
default_pool_size = {size}
"""


@contextmanager
def pgbouncer(cluster, url, mode):
    """Gives the URL that leads to `url` through it."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        pytest.skip("PgBouncer is not installed")
    # In transaction mode, few enough that clients are always changing places.
    port, size = free_port(), 3 if mode == "transaction" else 30
    file = cluster.folder / f"pgbouncer-{port}.ini"
    file.write_text(SETTINGS.format(cluster=cluster, port=port, mode=mode, size=size))
    pooled = url.replace(f":{cluster.port}/", f":{port}/")

    def is_up():
        with suppress(psycopg.OperationalError), psycopg.connect(pooled):
            return True

    with subprocess.Popen([program, "--quiet", file], user=cluster.user) as process:
        try:
            eventually(is_up)
            yield pooled
        finally:
            process.kill()
