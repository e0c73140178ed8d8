"""OpenAPI has one namespace, so a game's schemas get its prefix: `View` becomes `SpedohView`."""

from collections.abc import Collection
from typing import Any

from app.engine import AnyGame

Json = dict[str, Any]


def ref(name: str, kind: str = "schemas") -> Json:
    return {"$ref": f"#/components/{kind}/{name}"}


def name_in(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def field_name(owner: str, field: str) -> str:
    """For a field's schema that needs a name of its own."""
    return owner + field.title().replace("_", "")


def add_schema(named: Json, name: str, schema: Json) -> None:
    if named.setdefault(name, schema) != schema:
        raise ValueError(f"Two schemas are called {name}.")


def published_name(game: AnyGame, name: str) -> str:
    return game.slug.title() + name


def with_prefix(game: AnyGame, schemas: Json, shared: Collection[str] = ()) -> Json:
    """`schemas` by name, with all but the `shared` ones renamed."""
    own = schemas.keys() - set(shared)
    renamed = {name: schemas[name] for name in schemas.keys() - own}
    for name in own:
        published = published_name(game, name)
        renamed[published] = with_prefixed_refs(game, schemas[name], own) | {"title": published}
    return dict(sorted(renamed.items()))


def with_prefixed_refs(game: AnyGame, value: Any, own: Collection[str]) -> Any:
    match value:
        case dict():
            return {key: with_prefixed_refs(game, item, own) for key, item in value.items()}
        case list():
            return [with_prefixed_refs(game, item, own) for item in value]
        case str() if value.startswith("#/"):
            path, _, name = value.rpartition("/")
            return f"{path}/{published_name(game, name)}" if name in own else value
    return value


def options_schema(game: AnyGame) -> Json:
    """A JSON Schema that stands alone, with the same names as in the OpenAPI file."""
    plain = game.options_type.model_json_schema()
    parts = plain.get("$defs", {})
    schema: Json = with_prefixed_refs(game, plain, parts)
    schema["title"] = published_name(game, "Options")
    return schema | {"$defs": with_prefix(game, parts)} if parts else schema
