"""Gives each union of objects a name, and a flat form for the generators that need one.

Kotlin and Dart clients cannot decode a `oneOf`: its members are merged into one class that
demands the fields of them all, or into an interface that nothing implements. So a union becomes

    SpedohSessionView:
      allOf: [SpedohSessionViewFields]
      oneOf: [SpedohView, PausedView]

where `...Fields` has the fields of every member, and requires only those that all have. It holds
for every member, so the schema admits the same JSON. openapi-generator and Apple's read only the
`allOf`, so their clients also decode a member that is added later. Those for TypeScript and Python
read the `oneOf`.

There is no `discriminator`, which would bring Kotlin's interface back: each member has a constant.
"""

from collections.abc import Iterator, Sequence

from app.api.openapi.naming import Json, add_schema, field_name, name_in, ref
from app.api.openapi.nulls import NULL, allow_null

_FREE_FORM: Json = {"type": "object", "additionalProperties": True}


def name_them(named: Json) -> None:
    """Moves each union out of the field that holds it: `events` of `X` are `XEvent`s."""
    for name, schema in list(_fields(named)):
        members = schema.get("oneOf") or schema.get("anyOf") or ()
        references = [member for member in members if member != NULL]
        if len(references) > 1 and all("$ref" in member for member in references):
            if NULL in members:
                # Exactly one member must admit null.
                references[-1] = {"anyOf": [references[-1], NULL]}
            add_schema(named, name, {"type": "object", "oneOf": references})
            for key in ("oneOf", "anyOf", "discriminator", "title"):
                schema.pop(key, None)
            schema.update({"anyOf": [ref(name), NULL]} if NULL in members else ref(name))


def _fields(named: Json) -> Iterator[tuple[str, Json]]:
    for owner, schema in named.items():
        for key, field in schema.get("properties", {}).items():
            name = field_name(owner, key)
            yield (name.removesuffix("s"), field["items"]) if "items" in field else (name, field)


def flatten(named: Json) -> None:
    for name, union in list(named.items()):
        if "oneOf" not in union:
            continue
        members = [named[name_in(member)] for member in union["oneOf"]]
        fields = _merge_objects(members, named)
        fields["title"] = f"{name}Fields"
        fields["description"] = f"The fields of every kind of `{name}`, in one object."
        add_schema(named, f"{name}Fields", fields)
        union.pop("discriminator", None)
        union["allOf"] = [ref(f"{name}Fields")]
        if "null" in union.get("type", ()):
            allow_null(fields)
            # openapi-generator does not read the `type` of a union.
            union["x-nullable"] = True


def _merge_objects(members: Sequence[Json], named: Json) -> Json:
    forms: dict[str, list[Json]] = {}
    for member in members:
        for key, field in member["properties"].items():
            forms.setdefault(key, []).append(field)
    return {
        "type": "object",
        "properties": {key: _merge(fields, named) for key, fields in forms.items()},
        "required": [key for key in forms if all(key in m.get("required", ()) for m in members)],
    }


def _merge(forms: Sequence[Json], named: Json) -> Json:
    """A schema that fits all of these. It has no `enum`, to which a later member might add."""
    merged = _shared(forms, "$ref", "description", "format")
    if "$ref" in merged:
        return merged
    types = {type for form in forms for type in _types(form, named)}
    match sorted(types - {"null"}):
        case ["object"]:
            merged |= _FREE_FORM | _shared(forms, "additionalProperties")
        case ["array"]:
            merged |= {"type": "array", "items": _merge([f["items"] for f in forms], named)}
        case ["integer", "number"]:
            merged |= {"type": "number", "format": "double"}
        case [type] if type != "any":
            merged["type"] = type
        case _:
            return _shared(forms, "description")
    if "null" in types:
        allow_null(merged)
    return merged


def _shared(forms: Sequence[Json], *keys: str) -> Json:
    first = forms[0]
    return {k: first[k] for k in keys if k in first and all(f.get(k) == first[k] for f in forms)}


def _types(schema: Json, named: Json) -> list[str]:
    if "$ref" in schema:
        return _types(named[name_in(schema)], named)
    type = schema.get("type", "object" if "oneOf" in schema else "any")
    return [type] if isinstance(type, str) else type
