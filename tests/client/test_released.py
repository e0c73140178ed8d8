"""Every name and argument that the client of 0.1.0 had is still there."""

import inspect
import json
from pathlib import Path

from pydantic import BaseModel

import gamenight_client

RELEASED = Path(__file__).with_name("released.json")


def describe(package):
    """For each public member: a method's parameters, or whether a field is required."""
    found = {}
    for name in package.__all__:
        cls = getattr(package, name)
        inherited = set(dir(BaseModel if issubclass(cls, BaseModel) else Exception))
        for member in set(dir(cls)) - inherited:
            if not member.startswith("_") or member in ("__enter__", "__exit__", "__iter__"):
                found[f"{name}.{member}"] = parameters(getattr(cls, member))
        for field, info in getattr(cls, "model_fields", {}).items():
            found[f"{name}.{field}"] = ["required" if info.is_required() else "optional"]
    return found | {"Client.__init__": parameters(package.Client)}


def parameters(function):
    if not callable(function):
        return []
    listed = inspect.signature(function).parameters.values()
    return [f"{each.replace(annotation=each.empty)} ({each.kind.description})" for each in listed]


def test_only_optional_keywords_have_been_added():
    now = describe(gamenight_client)
    for member, before in json.loads(RELEASED.read_text()).items():
        added = [each for each in now[member] if each not in before]
        assert [each for each in now[member] if each in before] == before, member
        assert all("=" in each and "keyword-only" in each for each in added), member
