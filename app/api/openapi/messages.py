"""What is sent outside requests and replies: webhook deliveries, and a socket's messages."""

from collections.abc import Sequence
from typing import Any, Literal, get_args

from pydantic import TypeAdapter

from app.api.live.socket import ActionMessage, TokenMessage
from app.api.openapi.naming import Json, name_in, published_name, ref
from app.engine import AnyGame
from app.sessions.messages import SessionMessage
from app.tournaments.messages import TournamentMessage

_HEADERS = {
    "webhook-id": "The same in each attempt at one delivery.",
    "webhook-timestamp": "When this attempt was signed, in seconds since 1970.",
    "webhook-signature": "As Standard Webhooks defines it, made with the webhook's `secret`.",
}


def add_webhooks(spec: Json, schemas: Json) -> None:
    spec["webhooks"] = {}
    for message in (SessionMessage, TournamentMessage):
        found = _schemas_of(message, "serialization")
        if message is SessionMessage:
            data = found[message.__name__]["properties"]["data"]
            del found[name_in(data)]
            data |= ref("Session")
        schemas |= found | schemas
        for type in get_args(message.__annotations__["type"]):
            spec["webhooks"][type] = {"post": _delivery(type, message.__name__)}


def _delivery(type: str, body: str) -> Json:
    name = type.replace(".", "_")
    return {
        "operationId": f"on_{name}",
        # Not `webhooks`: a generator makes one class of a tag, which would replace those routes'.
        "tags": ["deliveries"],
        "summary": name.replace("_", " ").capitalize(),
        "security": [],
        "parameters": [
            {"name": header, "in": "header", "required": True, "description": text}
            | {"schema": {"type": "string"}}
            for header, text in _HEADERS.items()
        ],
        "requestBody": {"required": True, "content": {"application/json": {"schema": ref(body)}}},
        "responses": {
            "2XX": {"description": "Delivered."},
            "410": {"description": "Switches the webhook off."},
            "default": {"description": "A failure, so the delivery is tried again later."},
        },
    }


def add_sockets(spec: Json, schemas: Json, games: Sequence[AnyGame]) -> None:
    """OpenAPI has no place for a WebSocket, but generators make classes of these schemas."""
    sent = []
    for message in (TokenMessage, ActionMessage):
        name = f"Socket{message.__name__}"
        schemas[name] = _schemas_of(message, "validation")[message.__name__] | {"title": name}
        sent.append({"schema": ref(name)})
    spec["x-websockets"] = {}
    for game in games:
        name = published_name(game, "SocketMessage")
        schemas[name] = _from_server(game) | {"title": name}
        path = f"/v1/{game.slug}/sessions/{{id}}/socket"
        spec["x-websockets"][path] = {"send": sent, "receive": [{"schema": ref(name)}]}


def _from_server(game: AnyGame) -> Json:
    return {
        "type": "object",
        "description": "What the server sends on a socket. `type` names the field that is set.",
        "required": ["type"],
        "properties": {
            "type": {"type": "string", "enum": ["session", "problem"]},
            "id": {"description": "The `id` of the message that this answers, if any."},
            "replayed": {"type": "boolean", "description": "True if the action was a repeat."},
            "session": ref(published_name(game, "Session")),
            "problem": ref("Problem"),
        },
    }


def _schemas_of(model: Any, mode: Literal["serialization", "validation"]) -> Json:
    """The model's schema and those that it refers to, by name."""
    wanted = [(0, mode, TypeAdapter(model))]
    _, found = TypeAdapter.json_schemas(wanted, ref_template=ref("{model}")["$ref"])
    schemas: Json = found["$defs"]
    return schemas
