"""For mypy. A program that was written for 0.1.0, and knows no game's types, still passes."""

from collections.abc import Iterator
from typing import Any, assert_type

import httpx

from gamenight_client import Client, Deck, Event, Round, Session, Tournament


def move(session: Session) -> None:
    session.view["note"] = session.view["number"] + 1
    events = session.act(session.actions[0], anything=1)
    print(events[0].whatever)


with Client("http://127.0.0.1:8000", transport=httpx.HTTPTransport()) as server:
    ada = assert_type(server.sign_up("Ada"), Client)
    session = assert_type(ada.create_session("spedoh", {"from_a_newer_server": 1}), Session)
    assert_type(session.view, dict[str, Any])
    assert_type(session.options, dict[str, Any])
    assert_type(session.events, list[Event])
    assert_type(session.follow(), Iterator[list[Event]])
    assert_type(session.open_rematch(), Session)
    session.play(move)
    assert_type(ada.my_sessions(), Iterator[Session])
    assert_type(iter(ada.decks), Iterator[Deck])
    cup = assert_type(ada.tournament("id"), Tournament)
    assert_type(cup.follow(), Iterator[Round])
    assert_type(cup.my_sessions(), Iterator[Session])
