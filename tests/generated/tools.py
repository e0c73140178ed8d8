"""Installs and runs the generators and compilers."""

import fcntl
import gzip
import json
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from tests.kit.server import ROOT, environment, ok

HERE, SPEC = Path(__file__).parent, ROOT / "openapi/openapi.json"
CACHE = ROOT / ".generators_cache"


def run(*command, cwd=None, **variables):
    """All that a command prints. It must succeed."""
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=environment() | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
        check=False,
    )
    assert done.returncode == 0, done.stdout[-6000:]
    return done.stdout


def installed(pins, install):
    """A folder in which `install` has been run, once for each version of the file `pins`."""
    folder = CACHE / f"{pins.parent.name}-{sha256(pins.read_bytes()).hexdigest()[:12]}"
    CACHE.mkdir(exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            install(folder)
            (folder / "complete").touch()
    return folder


def require(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")


def from_pypi(pins):
    """A virtual environment with these requirements."""

    def install(venv):
        if shutil.which("uv"):
            run("uv", "venv", "--python", sys.executable, venv)
            run("uv", "pip", "install", "--python", venv / "bin/python", "--requirement", pins)
        else:
            run(sys.executable, "-m", "venv", venv)
            run(venv / "bin/pip", "install", "--requirement", pins)

    return installed(pins, install)


def from_conda_forge(pins):
    """These packages without their dependencies, since the machine has a JDK already."""
    require("micromamba")

    def install(folder):
        create = ["create", "--yes", "--no-deps", "--channel", "conda-forge", "--file", pins]
        run("micromamba", *create, "--prefix", folder / "prefix")

    return installed(pins, install) / "prefix"


def released_spec(release):
    return json.loads(gzip.decompress((release / "openapi.json.gz").read_bytes()))


def assert_won(server, printed):
    session = ok(server.nobody.get(printed.strip()))
    assert (session["status"], session["result"]["winners"]) == ("finished", [0])
