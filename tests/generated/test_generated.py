"""Python and TypeScript clients, generated from the OpenAPI file alone, play."""

import json
import os
import shutil
import sys

import pytest

from tests.generated.tools import (
    CACHE,
    HERE,
    SPEC,
    assert_won,
    from_pypi,
    installed,
    released_spec,
    require,
    run,
)
from tests.ops.snapshot import RELEASES

each_release = pytest.mark.parametrize(
    "release", sorted(RELEASES.glob("*/")), ids=lambda folder: folder.name
)


@pytest.fixture
def python_tools():
    return from_pypi(HERE / "python/requirements.txt") / "bin"


@pytest.fixture
def node_modules():
    require("node", "npm")
    pins = HERE / "typescript/package.json"

    def install(folder):
        shutil.copy(pins, folder)
        run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)

    return installed(pins, install) / "node_modules"


@pytest.fixture
def old_spec(release, tmp_path):
    (tmp_path / "released.json").write_text(json.dumps(released_spec(release)))
    return tmp_path / "released.json"


def generate_python(tools, spec, folder):
    generate = ["generate", "--path", spec, "--meta", "none", "--output-path", "generated"]
    generate += ["--config", HERE / "python/config.yml", "--fail-on-warning"]
    path = f"{tools}{os.pathsep}{os.environ['PATH']}"
    run(tools / "openapi-python-client", *generate, cwd=folder, PATH=path)
    shutil.copytree(HERE / "python", folder, dirs_exist_ok=True)


def play_in_python(tools, documents, server, folder):
    (folder / "documents.json").write_text(json.dumps(documents))
    play = ["play.py", server.url, "documents.json"]
    assert_won(server, run(tools / "python", *play, cwd=folder, no_proxy="*"))


def test_openapi_python_client(python_tools, documents, sqlite_server, tmp_path):
    generate_python(python_tools, SPEC, tmp_path)
    operations = [
        op for path in json.loads(SPEC.read_text())["paths"].values() for op in path.values()
    ]
    made = {module.stem for module in tmp_path.glob("generated/api/*/[!_]*.py")}
    assert made == {operation["operationId"] for operation in operations}

    mypy = [sys.executable, "-m", "mypy", "--python-executable", python_tools / "python"]
    run(*mypy, "--cache-dir", CACHE / "mypy", ".", cwd=tmp_path)
    play_in_python(python_tools, documents, sqlite_server, tmp_path)


@each_release
def test_a_python_client_of_a_release_still_plays(python_tools, old_spec, sqlite_server, tmp_path):
    generate_python(python_tools, old_spec, tmp_path)
    play_in_python(python_tools, [], sqlite_server, tmp_path)


def play_in_typescript(node_modules, spec, documents, server, folder):
    shutil.copytree(HERE / "typescript", folder, dirs_exist_ok=True)
    (folder / "node_modules").symlink_to(node_modules)
    # Otherwise a field that has a default would have to be sent.
    generate = [spec, "--output", "api.d.ts", "--default-non-nullable", "false"]
    printed = run(node_modules / ".bin/openapi-typescript", *generate, cwd=folder)
    assert len(printed.splitlines()) == 2, f"more than its name and 'done':\n{printed}"

    # Types are gone at run time, so it is the compiler that parses the documents.
    (folder / "documents.ts").write_text(
        'import type { components } from "./api.js";\n'
        f'export const all: components["schemas"]["Session"][] = {json.dumps(documents, indent=1)};'
    )
    options = ["--strict", "--target", "es2022", "--module", "nodenext"]
    run(node_modules / ".bin/tsc", *options, "play.ts", "documents.ts", cwd=folder)

    assert_won(server, run("node", "play.js", server.url, cwd=folder))


def test_openapi_typescript(node_modules, documents, sqlite_server, tmp_path):
    play_in_typescript(node_modules, SPEC, documents, sqlite_server, tmp_path)


@each_release
def test_a_typescript_client_of_a_release_still_plays(
    node_modules, old_spec, sqlite_server, tmp_path
):
    play_in_typescript(node_modules, old_spec, [], sqlite_server, tmp_path)
