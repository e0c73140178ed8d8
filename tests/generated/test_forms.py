"""A lint of the OpenAPI file: each of these forms breaks some generator's clients."""

import json
from typing import Literal

import pytest
from jsonschema import Draft202012Validator
from pydantic import BaseModel

from app.api.openapi.portable import rewritten
from app.engine import Input
from tests.generated.tools import SPEC, released_spec
from tests.ops.snapshot import RELEASES

NOT_SCHEMAS = ("example", "examples", "default", "x-default")


def null_schema(schema, path):
    """openapi-generator makes up a class `Null`, and Apple's drops the property."""
    return schema.get("type") == "null" or schema.get("enum") == [None]


def any_of(schema, path):
    """The members are merged into one class, which none of them fits."""
    return "anyOf" in schema


def several_types(schema, path):
    """An empty class, which is a syntax error in Dart."""
    return isinstance(schema.get("type"), list) and len(set(schema["type"]) - {"null"}) > 1


def union_without_a_flat_form(schema, path):
    """Kotlin and Dart demand the fields of every member."""
    return "oneOf" in schema and not (path[-2] == "schemas" and len(schema.get("allOf", ())) == 1)


def union_with_an_unnamed_member(schema, path):
    """The member becomes a class with a made-up name, and an empty one if it is no object."""
    return any("$ref" not in member for member in schema.get("oneOf", ()))


def discriminator(schema, path):
    """In Kotlin, an interface that nothing implements."""
    return "discriminator" in schema


def default_of_a_list_or_object(schema, path):
    """Syntax errors with dart-dio."""
    return isinstance(schema.get("default"), list | dict)


def default_of_an_enum(schema, path):
    """Dart calls the enum's constructor, which does not compile."""
    return path[-2] == "properties" and "default" in schema and schema.keys() & {"enum", "const"}


def enum_case_that_dart_uses(schema, path):
    """The enum does not compile."""
    names = schema.get("x-enum-varnames", schema.get("enum", ()))
    return {"override", "index", "values"} & set(names)


def number_without_a_format(schema, path):
    """Kotlin makes it a BigDecimal, and sends that as a string."""
    return "number" in schema.get("type", ()) and "format" not in schema


def tuple_of_items(schema, path):
    """The items lose their type."""
    return "prefixItems" in schema


def list_of_maps(schema, path):
    """Dart calls `Map.listFromJson`, which does not exist."""
    return schema.get("items", {}).get("additionalProperties")


def map_of_anything(schema, path):
    """Dart throws when one of its values is null."""
    return schema.get("additionalProperties") is True


def negation(schema, path):
    """Apple's drops the property."""
    return "not" in schema


RULES = [
    null_schema,
    any_of,
    several_types,
    union_without_a_flat_form,
    union_with_an_unnamed_member,
    discriminator,
    default_of_a_list_or_object,
    default_of_an_enum,
    enum_case_that_dart_uses,
    number_without_a_format,
    tuple_of_items,
    list_of_maps,
    map_of_anything,
    negation,
]
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.__name__)


def schemas_in(value, path=(), is_schema=False):
    """Not the server's own walk, so that what that misses is found."""
    if isinstance(value, list):
        for number, item in enumerate(value):
            yield from schemas_in(item, (*path, number), is_schema)
    elif isinstance(value, dict):
        if is_schema:
            yield value, path
        for key, item in value.items():
            if is_schema and key in NOT_SCHEMAS:
                continue
            holds_names = key == "properties" if is_schema else path == ("components",)
            inner = key == "schema" or is_schema or path[-1:] in (("properties",), ("schemas",))
            yield from schemas_in(item, (*path, key), inner and not holds_names)


def breaches(rule, spec):
    return [path for schema, path in schemas_in(spec) if rule(schema, path)]


@each_rule
def test_the_file_is_free_of(rule):
    assert breaches(rule, json.loads(SPEC.read_text())) == [], rule.__doc__


@each_rule
def test_the_lint_finds(rule):
    spec = released_spec(RELEASES / "0.1.0")
    spec["components"]["schemas"] |= {
        "Mixed": {"type": ["integer", "string"]},
        "Other": {"oneOf": [{"not": {"type": "string"}}]},
    }
    assert breaches(rule, spec)


class Cat(BaseModel):
    kind: Literal["cat"]
    age: int
    toys: dict[str, int] = {}


class Dog(BaseModel):
    kind: Literal["dog"]
    age: float | None
    tricks: list[str]


class Later(Input):
    """Fields of kinds that somebody may add."""

    pet: Cat | Dog | None
    litter: list[Cat | Dog]
    best: Dog
    size: Literal["index", "large"] | None = "large"
    weight: int | float | None = None
    place: tuple[int, int] = (0, 0)


CAT, DOG = {"kind": "cat", "age": 1}, {"kind": "dog", "age": None, "tricks": []}
VALUES = [None, 1, 1.5, "large", "huge", CAT, DOG, CAT | {"age": None}, {"kind": "dog"}, {}]
VALUES += [[CAT, DOG], [None], [1, 2], [1, "a"], [1], CAT | {"toys": {"ball": "red"}}]


def test_new_fields_are_rewritten_and_admit_the_same_json():
    later = Later.model_json_schema(ref_template="#/components/schemas/{model}")
    before = {"paths": {}, "components": {"schemas": later.pop("$defs") | {"Later": later}}}
    after = rewritten(before)
    assert [rule.__name__ for rule in RULES if breaches(rule, after)] == []

    old, new = (
        Draft202012Validator(spec | {"$ref": "#/components/schemas/Later"})
        for spec in (before, after)
    )
    for field in Later.model_fields:
        bodies = [{"pet": CAT, "litter": [], "best": DOG} | {field: value} for value in VALUES]
        verdicts = [old.is_valid(body) for body in bodies]
        assert [new.is_valid(body) for body in bodies] == verdicts, field
        assert set(verdicts) == {True, False}
