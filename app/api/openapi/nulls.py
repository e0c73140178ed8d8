"""Says "or null" with a list of types, since generators mishandle the schema `type: null`.

Apple's drops each property that has one, and openapi-generator makes up a class `Null`.
"""

from copy import deepcopy

from app.api.openapi.naming import Json, add_schema, name_in, ref
from app.api.openapi.walking import every_schema, optional_fields

NULL: Json = {"type": "null"}


def rewrite(spec: Json) -> None:
    named, schemas = spec["components"]["schemas"], every_schema(spec)
    references = [schema for schema in schemas if "$ref" in schema]
    nullable: dict[int, Json] = {}
    optional = {id(schema) for schema in _optional(spec)}
    for schema in schemas:
        members = schema.get("anyOf", ())
        if len(members) != 2 or NULL not in members:
            continue
        [other] = (member for member in schema.pop("anyOf") if member != NULL)
        schema.update(other | schema)
        if "$ref" not in other:
            allow_null(schema)
        elif id(schema) in optional:
            # Leaving it out says the same. So its class need not be nullable everywhere else.
            schema["x-nullable"] = True
        else:
            nullable[id(other)] = schema

    # A reference cannot add null to its target. Where others need that as it is, it gets a copy.
    never_null = {name_in(each) for each in references if id(each) not in nullable}
    for reference in nullable.values():
        name = name_in(reference)
        if name in never_null:
            copy = deepcopy(named[name]) | {"title": (name := f"{name}OrNull")}
            allow_null(copy)
            add_schema(named, name, copy)
            reference.update(ref(name))
        else:
            allow_null(named[name])

    for schema in every_schema(spec):
        if schema.get("type") == "null":
            schema.update(type=["string", "null"], const=None)
        if schema.get("default", ...) is None:
            del schema["default"]


def allow_null(schema: Json) -> None:
    if isinstance(schema.get("type"), str):
        schema["type"] = [schema["type"], "null"]
    if "const" in schema:
        schema["enum"] = [schema.pop("const")]
    if "enum" in schema and None not in schema["enum"]:
        schema["enum"] = [*schema["enum"], None]


def _optional(spec: Json) -> list[Json]:
    """The bodies of requests, and fields in them, that may be left out."""
    bodies = [
        media["schema"]
        for path in spec["paths"].values()
        for operation in path.values()
        if not operation.get("requestBody", {}).get("required")
        for media in operation.get("requestBody", {}).get("content", {}).values()
    ]
    return bodies + [field for schema in every_schema(spec) for field in optional_fields(schema)]
