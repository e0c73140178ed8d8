"""Plays SPEDOH! through a generated client, and parses the documents in the file it is given."""

import json
import sys
from datetime import datetime
from pathlib import Path
from typing import Any

from generated import AuthenticatedClient, Client, models
from generated.api.players import create_player
from generated.api.sessions import read_session, start_session
from generated.api.spedoh import spedoh_change_options, spedoh_create_session, spedoh_place

SESSIONS = (
    models.CodestackSession,
    models.CoodjuSession,
    models.JudukuSession,
    models.MorphologySession,
    models.SpedohSession,
)


def play(url: str) -> str:
    player = create_player.sync(client=Client(url), body=models.NewPlayer(name="Ada"))
    assert isinstance(player, models.SignedIn), player
    client = AuthenticatedClient(url, player.token)
    new = models.SpedohNewSession(options=models.SpedohOptions(clock_s=200))
    lobby = spedoh_create_session.sync(client=client, body=new)
    assert isinstance(lobby, models.SpedohSession), lobby
    nothing = models.SpedohOptionsChange(options=models.SpedohSomeOptions())
    changed = spedoh_change_options.sync(lobby.id, client=client, body=nothing)
    assert isinstance(changed, models.SpedohSession), changed
    assert changed.options.clock_s == 200
    session = start_session.sync(lobby.id, client=client)
    while isinstance(session, models.SpedohSession) and session.actions:
        assert isinstance(session.view, models.SpedohView)
        row, col = divmod(session.view.placed, 6)
        move = models.SpedohPlace(row=row, col=col, turn=session.turn)
        session = spedoh_place.sync(lobby.id, client=client, body=move)
    refused = spedoh_place.sync(lobby.id, client=client, body=models.SpedohPlace(row=0, col=0))
    assert isinstance(refused, models.Problem), refused
    return lobby.url


def check(parsed: object, document: dict[str, Any]) -> None:
    """What fits no member of a union is left as a dict, and what is not declared is set aside."""
    assert isinstance(parsed, SESSIONS), parsed
    assert type(parsed).__name__ == f"{document['game'].title()}Session"
    for part in (parsed, parsed.options, parsed.view, parsed.result, *parsed.events):
        assert not isinstance(part, dict), part
        assert not getattr(part, "additional_properties", None), part
    assert timeless(parsed.to_dict()) == timeless(document)


def timeless(document: dict[str, Any]) -> Any:
    """With times as values, which the two sides spell differently."""

    def read(fields: dict[str, Any]) -> dict[str, Any]:
        times = {name for name in ("at", "server_time") if fields.get(name)}
        return fields | {name: datetime.fromisoformat(fields[name]) for name in times}

    return json.loads(json.dumps(document), object_hook=read)


url, documents = sys.argv[1], json.loads(Path(sys.argv[2]).read_text())
for document in documents:
    kind = next(kind for kind in SESSIONS if kind.__name__.lower().startswith(document["game"]))
    check(kind.from_dict(document), document)
for id in {document["id"] for document in documents if document["id"].startswith("session_")}:
    reply = read_session.sync_detailed(id, client=Client(url), after=0)
    check(reply.parsed, json.loads(reply.content))
print(play(url))
