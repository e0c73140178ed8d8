"""Finds the schemas in an OpenAPI file."""

from collections.abc import Iterator
from typing import Any

from app.api.openapi.naming import Json


def every_schema(spec: Json) -> list[Json]:
    """Each comes after those that it holds, and may be changed in place."""
    named = spec["components"]["schemas"].values()
    return [schema for root in (*named, *_roots(spec)) for schema in within(root)]


def within(schema: Json) -> Iterator[Json]:
    """The schemas that this one holds, and then itself. References are not followed."""
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            yield from within(schema[key])
    for key in ("allOf", "anyOf", "oneOf", "prefixItems"):
        for member in schema.get(key, ()):
            yield from within(member)
    for field in schema.get("properties", {}).values():
        yield from within(field)
    yield schema


def optional_fields(schema: Json) -> list[Json]:
    """Those that a request may leave out. Only a request's objects are closed to other fields."""
    if schema.get("additionalProperties") is not False:
        return []
    required = schema.get("required", ())
    return [field for name, field in schema.get("properties", {}).items() if name not in required]


def _roots(value: Any) -> Iterator[Json]:
    """The schemas of parameters, headers and bodies."""
    if isinstance(value, list):
        for item in value:
            yield from _roots(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key == "schema":
                yield item
            elif key not in ("schemas", "example", "examples"):
                yield from _roots(item)
