"""Turns the JSON Schemas of an OpenAPI file into Python types."""

import keyword
import textwrap
from collections.abc import Iterator
from typing import Any

Schema = dict[str, Any]

NULL = {"type": "null"}
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
# `BaseEvent` declares these.
EVENT_FIELDS = {"seq", "at", "text", "private"}


class Types:
    """Gives annotations, and collects the classes that they name."""

    def __init__(self, schemas: dict[str, Schema]) -> None:
        self._schemas = schemas
        self._begun: set[str] = set()
        self.classes: dict[str, str] = {}
        """The code of each, by name. A class comes after those that it uses."""

    def resolve(self, schema: Schema) -> Schema:
        """What a reference leads to. Beside a `$ref`, a `type` can rule out null."""
        if "$ref" not in schema:
            return schema
        narrower = {"type": schema["type"]} if "type" in schema else {}
        return self.resolve(self._schemas[name_of(schema)]) | narrower

    def variants(self, schema: Schema) -> Iterator[Schema]:
        """What a union may be, however it is written. Any other schema is its own one variant."""
        resolved = self.resolve(schema)
        if resolved.get("enum") == [None] or resolved.get("const", ...) is None:
            yield NULL
        elif members := resolved.get("oneOf") or resolved.get("anyOf"):
            for member in members:
                yield from self.variants(member)
        elif isinstance(types := resolved.get("type"), list):
            yield from (NULL if type == "null" else schema | {"type": type} for type in types)
        else:
            yield schema

    def annotation(self, schema: Schema) -> str:
        return " | ".join(dict.fromkeys(map(self._variant, self.variants(schema))))

    def event(self, reference: Schema) -> str:
        """A protocol, since an event's fields are attributes."""
        name, schema = name_of(reference), self.resolve(reference)
        fields = [
            f"{field}: {self.annotation(part)}\n{docstring(part)}"
            for field, part in schema["properties"].items()
            if field not in EVENT_FIELDS and is_identifier(field)
        ]
        self.classes[name] = class_code(f"{name}(BaseEvent, Protocol)", docstring(schema), *fields)
        return name

    def typed_dict(self, name: str, schema: Schema) -> str:
        self._begun.add(name)
        properties, required = schema["properties"], schema.get("required", ())
        fields = {field: self.annotation(part) for field, part in properties.items()}
        if required:
            fields |= {f: f"NotRequired[{type}]" for f, type in fields.items() if f not in required}
        total = "" if required else ", total=False"
        if all(map(is_identifier, fields)):
            lines = [
                f"{field}: {type}\n{docstring(properties[field])}" for field, type in fields.items()
            ]
            code = class_code(f"{name}(TypedDict{total})", docstring(schema), *lines)
        else:
            items = ", ".join(f'"{field}": {type}' for field, type in fields.items())
            code = f'{name} = TypedDict("{name}", {{{items}}}{total})\n'
        self.classes[name] = code
        return name

    def _variant(self, schema: Schema) -> str:
        match schema:
            case {"$ref": _}:
                return self._named(name_of(schema), self.resolve(schema))
            case {"const": value}:
                return literal([value])
            case {"enum": values}:
                return literal([value for value in values if value is not None])
            case {"type": "array"}:
                items = schema.get("items") or {"anyOf": schema.get("prefixItems")}
                return f"list[{self.annotation(items)}]"
            case {"type": "object", "additionalProperties": dict(values)}:
                return f"dict[str, {self.annotation(values)}]"
            case {"type": "object"}:
                return "dict[str, Any]"
            case {"type": type}:
                return SCALARS[type]
        return "Any"

    def _named(self, name: str, schema: Schema) -> str:
        if name in self.classes:
            return name
        if name in self._begun:
            # It contains itself.
            return f'"{name}"'
        return self.typed_dict(name, schema) if "properties" in schema else self.annotation(schema)


def name_of(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def is_identifier(name: str) -> bool:
    return name.isidentifier() and not keyword.iskeyword(name)


def literal(values: list[Any]) -> str:
    return f"Literal[{', '.join(map(repr, values))}]" if values else "Never"


def docstring(schema: Schema) -> str:
    text = schema.get("description", "").replace("\\", "\\\\").replace('"""', "'''")
    # A quotation mark at the end would run into the closing ones.
    text += " " * text.endswith('"')
    return textwrap.fill(f'"""{text}"""', width=86) + "\n" if text else ""


def class_code(heading: str, *parts: str) -> str:
    return f"class {heading}:\n{indent(''.join(parts) or 'pass')}\n"


def indent(code: str) -> str:
    return textwrap.indent(code, "    ")
