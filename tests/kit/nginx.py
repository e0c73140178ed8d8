"""A real nginx, with the settings that docs/production.md prints."""

import re
import shutil
import subprocess
from contextlib import contextmanager, suppress
from socket import create_connection

import pytest

from tests.kit.server import ROOT, eventually


@contextmanager
def nginx(server, port, folder, changes=()):
    """`changes` are pairs of old and new text."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program:
        pytest.skip("nginx is not installed")
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/production.md").read_text(), re.DOTALL)[1]
    places = [("8080", f"127.0.0.1:{port}"), (":8000", f":{server.port}")]
    for old, new in (*places, ("/var/log/nginx", str(folder)), *changes):
        assert old in site
        site = site.replace(old, new)
    scratch = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    head = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{head} http {{ {scratch} {site} }}")

    def is_up():
        with suppress(OSError), create_connection(("127.0.0.1", port)):
            return True

    command = [program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as running:
        try:
            eventually(is_up)
            yield
        finally:
            running.terminate()


def under(path, *, strips):
    """The changes for serving under `path`, which nginx may take off before it passes a request."""
    changes = [("location / ", f"location {path}/ "), ("= /metrics", f"= {path}/metrics")]
    return changes + [("http://gamenight;", "http://gamenight/;")] * strips
