"""Installed as a user would, far from the checkout, with the pinned requirements."""

import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.kit.server import ROOT, Caller, Party, environment, ok

UV = shutil.which("uv")
PINS = ["--constraint", ROOT / "requirements" / "serve.txt"]
LOCAL = (".git", ".venv*", "node_modules", "__pycache__", ".*_cache", ".hypothesis", "*.db*")


def run(*command, cwd):
    ran = subprocess.run(
        command, cwd=cwd, env=environment(), capture_output=True, text=True, check=False
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def install(folder, *arguments):
    """Into a new, empty venv. Only what is then imported is worth compiling."""
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    python = ["--python", folder / "venv" / "bin" / "python"]
    pip = [sys.executable, "-m", "pip", *python, "install", "--no-compile"]
    run(*([UV, "pip", "install", *python] if UV else pip), *arguments, cwd=folder)
    return folder / "venv"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it is now, committed."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    copy = tmp_path_factory.mktemp("repository") / "gamenight"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(*LOCAL))
    settings = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-verify", "--message", "Test"]):
        run("git", *settings, *arguments, cwd=copy)
    return copy


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    if UV:
        run(UV, "build", "--python", sys.executable, "--out-dir", folder, cwd=repository)
    else:
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", repository, cwd=folder)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def gamenight(wheel, tmp_path_factory):
    return install(tmp_path_factory.mktemp("installed"), *PINS, wheel) / "bin" / "gamenight"


def test_the_wheel_holds_the_notices_and_nothing_but_the_product(wheel):
    with ZipFile(wheel) as archive:
        names = archive.namelist()
    notices = {str(path.relative_to(ROOT)) for path in (ROOT / "app").rglob("NOTICE*")}
    assert {"app/content/words/NOTICE", "app/content/audio/NOTICE"} <= notices <= set(names)
    assert any(name.endswith(".dist-info/licenses/LICENSE") for name in names)
    folders = {re.split("[-/]", name)[0] for name in names}
    assert folders == {"app", "gamenight_client", "gamenight"}


def test_an_install_from_git_is_the_wheel_to_the_byte(repository, wheel, tmp_path):
    """So what the wheel is shown to do, it does too."""
    venv = install(tmp_path, "--no-deps", f"git+{repository.as_uri()}")
    (packages,) = venv.glob("lib/*/site-packages")
    with ZipFile(wheel) as archive:
        # The installer writes a RECORD of its own.
        for name in (name for name in archive.namelist() if not name.endswith("/RECORD")):
            assert (packages / name).read_bytes() == archive.read(name), name


def test_serve_works_with_its_migrations_content_audio_and_web_client(gamenight, tmp_path):
    command = [gamenight, "serve", "--port", "0"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = re.search(r"http://[\d.]+:\d+", server.stdout.readline())[0]
            with Caller(url) as nobody, ExitStack() as callers:
                check_pages(nobody)
                names = ({"name": name} for name in "ABCD")
                tokens = [ok(nobody.post("/v1/players", json=name))["token"] for name in names]
                check_coodju([callers.enter_context(Caller(url, token)) for token in tokens])
        finally:
            server.terminate()
    assert (tmp_path / "gamenight.db").exists()


def check_pages(nobody):
    assert len(ok(nobody.get("/v1/games", timeout=120))["items"]) == 5
    assert ok(nobody.get("/openapi.json"))["info"]["title"] == "gamenight"
    for path in ("/", "/docs"):
        page = nobody.get(path)
        assets = re.findall(r'<(?:script|link)[^>]* (?:src|href)="(?!data:)([^"]+)"', page.text)
        assert assets, page.text
        assert {nobody.get(asset).status_code for asset in assets} == {200}


def check_coodju(players):
    party = Party(players, "coodju", True, {"options": {"reader": "server"}})
    seat = party.doc()["waiting_for"][0]
    audio = players[seat].get(party.act(seat, "begin")["view"]["audio_url"])
    assert (audio.status_code, audio.headers["content-type"][:6]) == (200, "audio/")


def test_the_demo_plays_its_tournament(gamenight, tmp_path):
    printed = run(gamenight, "demo", cwd=tmp_path)
    assert len(re.findall(r"^\s*\d\s+\w+\s+(?:easy|hard)\s", printed, re.MULTILINE)) == 8
    assert list(tmp_path.iterdir()) == []


def test_the_dockerfile_passes_hadolint():
    if not (hadolint := Path(sys.executable).with_name("hadolint")).exists():
        pytest.skip("hadolint is installed only on Linux")
    assert run(hadolint, "--failure-threshold", "style", "Dockerfile", cwd=ROOT) == ""
