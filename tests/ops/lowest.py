"""A pytest plugin for `scripts/test-lowest`, which refuses to prove a bound on another version."""

import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
DEPENDENCIES = [Requirement(line) for line in PROJECT["dependencies"]]


def lower_bound(requirement):
    bounds = (Version(each.version) for each in requirement.specifier if each.operator == ">=")
    return next(bounds, None)


def pytest_sessionstart():
    """On a later Python, the lowest version that has a wheel for it stands in."""
    if PROJECT["requires-python"] != ">={}.{}".format(*sys.version_info):
        return
    needed = [each for each in DEPENDENCIES if not each.marker or each.marker.evaluate()]
    if unproved := [
        f"{each}: the lowest that can be installed with the rest is {version(each.name)}"
        for each in needed
        if Version(version(each.name)) != lower_bound(each)
    ]:
        raise pytest.UsageError("\n".join(["Raise these lower bounds.", *unproved]))
