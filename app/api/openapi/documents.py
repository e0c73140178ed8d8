"""The schemas of the session document, which no route declares as its `response_model`."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Union

from pydantic import Field, TypeAdapter, create_model

from app.api.http.problems import Problem
from app.api.openapi.naming import Json, name_in, published_name, ref
from app.common.times import Timestamp
from app.engine import AnyGame, Event, Model
from app.referee.events import EVENTS
from app.referee.schema import Choices, Document, PausedView


class _Envelope(Model):
    seq: int
    """The change that it belongs to."""
    at: Timestamp
    text: str
    """The event as a sentence."""
    private: bool
    """True if a spectator would not see it."""


def _as_sent(event: type[Event]) -> Any:
    bases: Any = (event, _Envelope)
    return create_model(f"{event.__name__}Event", __base__=bases, __doc__=event.__doc__)


class DocumentSchemas:
    def __init__(self) -> None:
        self._events = [_as_sent(event) for event in EVENTS]
        self.shared = self._schemas(None, PausedView, [], [Choices, Problem], [])
        """What is the same in every game."""
        del self.shared["Session"]

    def of(self, game: AnyGame) -> Json:
        """Its document as `Session`, its actions, and all that they refer to."""
        views = game.view_type | PausedView
        schemas = self._schemas(game.options_type, views, game.events, [], game.actions)
        schemas["Session"]["properties"]["game"] = {"type": "string", "const": game.slug}
        return schemas

    def _schemas(
        self,
        options: Any,
        views: Any,
        events: Sequence[type[Event]],
        outputs: Sequence[Any],
        inputs: Sequence[Any],
    ) -> Json:
        event: Any = Union[*map(_as_sent, events), *self._events]
        generic: Any = Document
        document = generic[options, views, Annotated[event, Field(discriminator="type")]]
        wanted: list[tuple[int, Literal["serialization", "validation"], TypeAdapter[Any]]] = [
            (0, "serialization", TypeAdapter(document)),
            *((1, "serialization", TypeAdapter(shape)) for shape in outputs),
            *((1, "validation", TypeAdapter(shape)) for shape in inputs),
        ]
        roots, found = TypeAdapter.json_schemas(wanted, ref_template=ref("{model}")["$ref"])
        schemas: Json = found["$defs"]
        schemas["Session"] = schemas.pop(name_in(roots[0, "serialization"]))
        return schemas


def any_session(games: Sequence[AnyGame]) -> Json:
    """For the routes that serve every game."""
    mapping = {game.slug: ref(published_name(game, "Session"))["$ref"] for game in games}
    return {
        "Session": {
            "oneOf": [{"$ref": target} for target in mapping.values()],
            "discriminator": {"propertyName": "game", "mapping": mapping},
        },
        "SessionPage": {
            "type": "object",
            "required": ["items", "next"],
            "properties": {
                "items": {"type": "array", "items": ref("Session")},
                "next": {"type": ["string", "null"], "description": "The next page's `cursor`."},
            },
        },
    }
