"""A client that was written against any release's OpenAPI file still works."""

import json
import re
import shutil
import subprocess
from copy import deepcopy
from pathlib import Path

import pytest

from tests.generated.tools import released_spec
from tests.kit.server import ok
from tests.ops.snapshot import RELEASES

TOOL = Path(__file__).with_name("api-diff")


@pytest.fixture(scope="module")
def breaking_changes(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("Node is not installed")
    folder = shutil.copytree(TOOL, tmp_path_factory.mktemp("npm") / "api-diff")
    options = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run(["npm", "install", *options], cwd=folder, check=True)

    def compare(before, after):
        both = json.dumps([before, after])
        said = subprocess.check_output(["node", "breaking.js"], cwd=folder, input=both, text=True)
        return said.splitlines()

    return compare


@pytest.fixture(scope="module")
def spec(shared_server):
    return ok(shared_server("sqlite").nobody.get("/openapi.json"))


@pytest.mark.parametrize("release", sorted(RELEASES.glob("*/")), ids=lambda folder: folder.name)
def test_nothing_has_broken_since_a_release(breaking_changes, spec, release):
    released = released_spec(release)
    assert breaking_changes(released, spec) == []


def remove(schemas, name, field):
    del schemas[name]["properties"][field]
    schemas[name]["required"] = [f for f in schemas[name].get("required", ()) if f != field]


def test_what_would_break_a_client_is_caught(breaking_changes, spec):
    changed = deepcopy(spec)
    schemas = changed["components"]["schemas"]
    remove(schemas, "Ticket", "expires_at")
    remove(schemas, "SpedohView", "time_bonus")
    remove(schemas, "Player", "external_id")
    remove(schemas, "Joining", "young")
    schemas["Link"]["properties"]["url"]["type"] = "integer"
    schemas["NewBot"]["required"].append("team")
    del changed["paths"]["/v1/games"]
    found = breaking_changes(spec, changed)
    for clue in ("expires_at", "time_bonus", "external_id", "young", "url", "/bots", "/v1/games"):
        assert any(clue in line for line in found), (clue, found)


def test_a_change_of_meaning_is_not_taken_for_one_of_form(breaking_changes, spec):
    changed = deepcopy(spec)
    schemas = changed["components"]["schemas"]
    schemas["Ticket"]["properties"]["ticket"]["type"] = ["string", "null"]
    schemas["SeatChange"]["properties"]["young"]["type"] = "boolean"
    schemas["SpedohView"]["required"].remove("line_points")
    schemas["MorphologyPlacement"]["properties"]["points"]["items"]["items"]["type"] = "string"
    schemas["CoodjuOptions"]["properties"]["reader"]["x-default"] = "clue"
    schemas["GameInfo"]["properties"]["seats"] = {"$ref": "#/components/schemas/BoundsOrNull"}
    del schemas["GameList"]["properties"]["next"]["const"]
    del schemas["JudukuNewSession"]["properties"]["options"]["x-nullable"]
    remove(schemas, "SpedohPlacedEvent", "col")
    remove(schemas, "SessionMessage", "timestamp")
    found = breaking_changes(spec, changed)
    clues = [
        "properties ticket",
        "requestBody .* young",
        "view .* required",
        "requestBody .* points",
        "requestBody .* reader default",
        "/v1/games .* seats",
        "/v1/games .* next",
        "/v1/juduku/sessions post requestBody .* options",
        "/v1/spedoh/.* events .* col",
        "session.turn .* timestamp",
    ]
    assert [clue for clue in clues if not any(re.search(clue, line) for line in found)] == []


def test_what_only_adds_is_let_through(breaking_changes, spec):
    changed = deepcopy(spec)
    schemas = changed["components"]["schemas"]
    for name in ("Ticket", "SpedohView", "Joining"):
        schemas[name]["properties"]["colour"] = {"type": "string"}
    schemas["SpedohView"]["required"].append("colour")
    schemas["SpedohSessionEvent"]["oneOf"].append(
        {"type": "object", "properties": {"type": {"const": "cheered"}}}
    )
    changed["paths"]["/v1/colours"] = changed["paths"]["/v1/games"]
    assert breaking_changes(spec, changed) == []
