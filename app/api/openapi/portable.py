"""Rewrites what pydantic describes into forms that client generators handle.

They admit the same JSON, except that an object which a request may leave out cannot be null.
Each pass runs over the whole file, so a new field needs no more work. A form that no pass can
mend fails `tests/generated/test_forms.py`.
"""

import json

from app.api.openapi import nulls, unions
from app.api.openapi.naming import Json, add_schema, field_name, ref
from app.api.openapi.walking import every_schema, optional_fields, within

# Names that the generator's Dart enums use themselves.
_TAKEN_IN_DART = {"override", "index", "values"}


def rewritten(original: Json) -> Json:
    # A copy in which no two places share one dict.
    spec: Json = json.loads(json.dumps(original))
    named = spec["components"]["schemas"]
    for schema in every_schema(spec):
        _widen_numbers(schema)
        _tuple_to_list(schema)
    unions.name_them(named)
    nulls.rewrite(spec)
    unions.flatten(named)
    _name_inner_objects(named)
    for schema in every_schema(spec):
        _defaults_in_words(schema)
        _leave_lists_unset(schema)
        _free_form_without_a_map(schema)
        _rename_enum_cases(schema)
    spec["components"]["schemas"] = dict(sorted(named.items()))
    return spec


def _widen_numbers(schema: Json) -> None:
    members = schema.get("anyOf", ())
    if any(member.get("type") == "number" for member in members) and {"type": "integer"} in members:
        members.remove({"type": "integer"})
        if len(members) == 1:
            schema.update(schema.pop("anyOf")[0])
    # Or Kotlin takes it for a BigDecimal, which it sends as a string.
    if schema.get("type") == "number":
        schema["format"] = "double"
    # 32 bits of milliseconds are only 25 days.
    for name, field in schema.get("properties", {}).items():
        if name.endswith("_ms"):
            field["format"] = "int64"


def _tuple_to_list(schema: Json) -> None:
    """Generators ignore `prefixItems`. The length is in `minItems` and `maxItems` already."""
    parts = schema.get("prefixItems")
    if parts and all(part == parts[0] for part in parts):
        schema["items"] = schema.pop("prefixItems")[0]


def _defaults_in_words(schema: Json) -> None:
    """Dart's generators write broken code for a default that is a list, an object or an enum."""
    for field in schema.get("properties", {}).values():
        default = field.get("default")
        if isinstance(default, list | dict) or (default and field.keys() & {"enum", "const"}):
            field["x-default"] = field.pop("default")
            if default and "const" not in field:
                sentence = f"The default is `{json.dumps(default)}`."
                field["description"] = f"{field.get('description', '')} {sentence}".lstrip()


def _leave_lists_unset(schema: Json) -> None:
    """Or Java sends an empty list or map for one that was left out, in place of the default."""
    for field in optional_fields(schema):
        if field.get("type") in ("array", "object"):
            field["x-nullable"] = True


def _free_form_without_a_map(schema: Json) -> None:
    """Dart's maps fail on a null, and in a list do not compile. A plain object does neither."""
    if schema.get("additionalProperties") is True and "properties" not in schema:
        del schema["additionalProperties"]
        # Or TypeScript would take it for an object with no fields.
        schema["patternProperties"] = {"^": {}}


def _rename_enum_cases(schema: Json) -> None:
    values = [value for value in schema.get("enum", ()) if value is not None]
    if any(value in _TAKEN_IN_DART for value in values):
        schema["x-enum-varnames"] = [f"{v}_" if v in _TAKEN_IN_DART else v for v in values]


def _name_inner_objects(named: Json) -> None:
    """openapi-python-client fails on an object without a name in one that may be null."""
    for owner, schema in list(named.items()):
        if schema.get("type") != ["object", "null"]:
            continue
        for key, field in schema.get("properties", {}).items():
            for depth, part in enumerate(p for p in within(field) if "additionalProperties" in p):
                name = field_name(owner, key) + "Map" * depth
                add_schema(named, name, part | {"title": name})
                part.clear()
                part.update(ref(name))
