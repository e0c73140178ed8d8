"""Generates the Python client's `_sync` from `_async`, and `games` from the OpenAPI file."""

import json
import subprocess
import sys
from pathlib import Path

from scripts.clientgen.games import game_modules
from scripts.clientgen.unasync import unasync

ROOT = Path(__file__).parents[2]
CLIENT = ROOT / "gamenight_client"
SPEC = ROOT / "openapi" / "openapi.json"


def generate(target: Path, spec: Path = SPEC) -> None:
    """Write the generated packages into the folder `target`."""
    sources = {file.name: file.read_text("utf-8") for file in (CLIENT / "_async").glob("*.py")}
    modules = {name: unasync(code) for name, code in sources.items()} | {"__init__.py": ""}
    _write(target / "_sync", modules, source="gamenight_client/_async")
    games = game_modules(json.loads(spec.read_bytes()))
    _write(target / "games", games, source="openapi/openapi.json")


def _write(package: Path, modules: dict[str, str], source: str) -> None:
    package.mkdir(parents=True, exist_ok=True)
    for old in package.glob("*.py"):
        old.unlink()
    for name, code in modules.items():
        notice = f"# Generated from {source} by scripts/client. Do not edit.\n"
        (package / name).write_text(notice + code, "utf-8")
    _ruff("check", "--select", "I,F401,F811,UP028", "--fix-only", "--unsafe-fixes", package)
    _ruff("format", package)


def _ruff(command: str, *arguments: str | Path) -> None:
    options = ["--quiet", "--no-cache", "--config", "pyproject.toml"]
    ruff = [sys.executable, "-m", "ruff", command, *options]
    subprocess.run([*ruff, *arguments], cwd=ROOT, check=True)
