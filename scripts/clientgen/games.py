"""Makes the modules of `gamenight_client.games` from the OpenAPI file. It names no game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from scripts.clientgen.schemas import (
    NULL,
    Schema,
    Types,
    class_code,
    docstring,
    indent,
    is_identifier,
    literal,
    name_of,
)
from scripts.clientgen.unasync import unasync

# The formatter drops the imports that a module does not use.
IMPORTS = """
from collections.abc import AsyncGenerator, Iterator
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal, Never, NotRequired, Protocol, TypeAlias
from typing import TypedDict, Unpack, overload

from gamenight_client._async.session import AsyncSession
from gamenight_client._models import Choice
from gamenight_client._sync.session import Session
"""

BASE_EVENT = '''
class BaseEvent(Protocol):
    """Compare an event's `type`, and a type checker knows its other attributes."""

    seq: int
    at: datetime
    text: str
    private: bool
'''

SESSION = '''
class Async{name}Session(AsyncSession):
    """A session with this game's types. At run time it is like any other."""

    if TYPE_CHECKING:
        view: {view}
        """Empty in the lobby. In a pause it has only `phase`."""
        options: {options}
        events: list[{name}Event]
        actions: list[{name}Action]

{act}
        async def choose(self, choice: Choice, text: str | None = None) -> list[{name}Event]: ...
        def follow(self, *, linger: bool = False) -> AsyncGenerator[list[{name}Event]]: ...
        async def change_options(self, **options: Unpack[{options}]) -> None: ...
'''

PROPERTY = """
@property
def {slug}(self) -> AsyncGameClient[Async{name}Session, {options}]:
    return AsyncGameClient(self._connection, "{slug}", Async{name}Session)
"""

PROPERTY_IMPORTS = """
from gamenight_client._async.connection import AsyncConnection
from gamenight_client._async.game import AsyncGameClient
"""


@dataclass
class Game:
    slug: str
    name: str
    """What the names of its schemas begin with."""
    options: str
    code: str


def game_modules(spec: dict[str, Any]) -> dict[str, str]:
    """The code of each module, by file name."""
    paths, types = spec["paths"], Types(spec["components"]["schemas"])
    slugs = [found[1] for path in paths if (found := re.fullmatch(r"/v1/(\w+)/sessions", path))]
    games = [_game(slug, paths, types) for slug in slugs]
    _session_terms(paths[f"/v1/{slugs[0]}/sessions"]["post"], types)

    prefixes = tuple(game.name for game in games)
    common = {name: code for name, code in types.classes.items() if not name.startswith(prefixes)}
    modules = {
        "__init__.py": '"""A module of types for each game."""\n',
        "common.py": "\n".join(
            ['"""What all games share."""', IMPORTS, BASE_EVENT, *common.values()]
        ),
        "_properties.py": _properties(games),
    }
    for game in games:
        parts = [
            f'"""The types of `Client.{game.slug}` and `AsyncClient.{game.slug}`."""\n',
            "# A session's types narrow those of its base class, which allow any game.",
            '# mypy: disable-error-code="assignment, no-overload-impl, override"',
            IMPORTS,
            f"from gamenight_client.games.common import BaseEvent, {', '.join(common)}",
            *(code for name, code in types.classes.items() if name.startswith(game.name)),
            game.code,
        ]
        modules[f"{game.slug}.py"] = "\n".join(parts)
    return modules


def _game(slug: str, paths: dict[str, Any], types: Types) -> Game:
    session = _json(paths[f"/v1/{slug}/sessions"]["post"]["responses"]["201"])
    name, fields = name_of(session).removesuffix("Session"), types.resolve(session)["properties"]
    actions = {
        path.rpartition("/")[2]: types.resolve(_body(item["post"], types))
        for path, item in paths.items()
        if path.startswith(f"/v1/{slug}/sessions/{{id}}/actions/")
    }
    options, view = types.annotation(fields["options"]), _view(name, fields["view"], types)
    events = [types.event(event) for event in types.variants(fields["events"]["items"])]
    act = "".join(_act(name, actions, types))
    code = SESSION.format(name=name, view=view, options=options, act=indent(indent(act)))
    aliases = (
        f"{name}Event: TypeAlias = {' | '.join(events)}\n"
        f"{name}Action: TypeAlias = {literal(list(actions))}\n"
    )
    return Game(slug, name, options, aliases + unasync(code) + code)


def _view(name: str, schema: Schema, types: Types) -> str:
    """The view of a game in play. A union with the pause's would need narrowing at every use."""
    (playing,) = (v for v in types.variants(schema) if v != NULL and name_of(v).startswith(name))
    view = types.resolve(playing)
    phase = types.resolve(view["properties"]["phase"])
    phase = phase | {"enum": list(dict.fromkeys([*phase["enum"], "paused"]))}
    properties = view["properties"] | {"phase": phase}
    return types.typed_dict(name_of(playing), view | {"properties": properties})


def _act(name: str, actions: dict[str, Schema], types: Types) -> Iterator[str]:
    """A signature for each action."""
    for action, body in actions.items():
        fields, required = body["properties"], body.get("required", ())
        keywords = [
            f"{field}: {types.annotation(fields[field])}{'' if field in required else ' = ...'}"
            for field in sorted(filter(is_identifier, fields), key=lambda field: field == "turn")
        ]
        if len(keywords) < len(fields):
            keywords.append("**fields: Any")
        yield "@overload\n" if len(actions) > 1 else ""
        yield f"async def act(self, action: {literal([action])}, /, *, {', '.join(keywords)})"
        yield f" -> list[{name}Event]:\n{indent(docstring(body) or '...')}\n"


def _session_terms(create_session: dict[str, Any], types: Types) -> None:
    fields = dict(types.resolve(_body(create_session, types))["properties"])
    del fields["options"]
    description = "The keywords of `create_session`."
    types.typed_dict("SessionTerms", {"description": description, "properties": fields})


def _properties(games: list[Game]) -> str:
    """The base classes that give each client a property for each game."""
    properties = [PROPERTY.format(slug=g.slug, name=g.name, options=g.options) for g in games]
    code = class_code("AsyncGameProperties", "_connection: AsyncConnection\n", *properties)
    imports = PROPERTY_IMPORTS + "".join(
        f"from gamenight_client.games.{g.slug} import Async{g.name}Session, {g.options}\n"
        for g in games
    )
    return "\n".join([imports, unasync(imports), unasync(code), code])


def _body(operation: dict[str, Any], types: Types) -> Schema:
    (body,) = (v for v in types.variants(_json(operation["requestBody"])) if v != NULL)
    return body


def _json(message: dict[str, Any]) -> Schema:
    return dict(message["content"]["application/json"]["schema"])
