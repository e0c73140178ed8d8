"""pyproject.toml names every package that is imported, and the pins keep to its bounds."""

import ast
import sys
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.kit.server import ROOT
from tests.ops.lowest import DEPENDENCIES, PROJECT, lower_bound

DEV = [*DEPENDENCIES, *map(Requirement, PROJECT["optional-dependencies"]["dev"])]
PRODUCT = ("app", "gamenight_client", "migrations", "examples")
# `generated` is the client that a test generates.
OURS = {*PRODUCT, "tests", "benchmarks", "scripts", "generated"}


def imported(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def undeclared(folders, requirements):
    """Each module that none of the requirements provides, with a file that imports it."""
    declared = {canonicalize_name(each.name) for each in requirements}
    provided = {
        module
        for module, packages in packages_distributions().items()
        if declared & set(map(canonicalize_name, packages))
    }
    known = provided | OURS | sys.stdlib_module_names
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    return {
        module: str(file.relative_to(ROOT))
        for file in files
        if "node_modules" not in file.parts
        for module in imported(file)
        if module not in known
    }


def test_all_that_the_product_imports_is_a_dependency():
    assert undeclared(PRODUCT, DEPENDENCIES) == {}


def test_all_that_tests_and_benchmarks_import_is_in_dev():
    assert undeclared(("tests", "benchmarks"), DEV) == {}


def test_a_package_that_only_comes_with_another_is_missed():
    rest = [each for each in DEPENDENCIES if each.name != "starlette"]
    assert "starlette" in undeclared(PRODUCT, rest)


def test_every_dependency_has_a_lower_bound():
    assert [each.name for each in DEPENDENCIES if lower_bound(each) is None] == []


@pytest.mark.parametrize(("name", "wanted"), [("serve", DEPENDENCIES), ("dev", DEV)])
def test_every_dependency_is_pinned_within_its_bounds(name, wanted):
    """If this fails, run scripts/lock."""
    pins = {}
    for pin in map(Requirement, (ROOT / f"requirements/{name}.txt").read_text().splitlines()):
        (exactly,) = pin.specifier
        pins.setdefault(pin.name, []).append(exactly.version)
    for each in wanted:
        versions = pins.get(canonicalize_name(each.name))
        assert versions, f"{each} is not pinned"
        assert all(map(each.specifier.contains, versions)), (each, versions)
