"""Writing a replay, a few moves at a time, so that a long game does not block other requests."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_jsonable_python

from app.common.people import People
from app.referee.document import seed_hash
from app.referee.referee import Move
from app.referee.session import AnySession
from app.replay.format import (
    FORMAT,
    ReplayMove,
    ReplaySeat,
    ReplaySetup,
    digest_of_ending,
    digest_of_move,
    digest_of_setup,
)


class ReplayWriter:
    """Writes one move to a line, in ASCII, which no shell's code page can garble."""

    def __init__(self, session: AnySession, people: People) -> None:
        self._session = session
        setup = _setup(session, people)
        self._digest = digest_of_setup(setup)
        self._head = _members(**dict(setup), setup_digest=self._digest)
        self._lines: list[str] = []

    def add(self, moves: Iterable[Move]) -> None:
        for move in moves:
            written = ReplayMove(**to_jsonable_python(move), digest="")
            self._digest = digest_of_move(self._digest, written)
            self._lines.append(json.dumps(written.model_dump() | {"digest": self._digest}))

    def finish(self) -> bytes:
        status, result = self._session.status, self._session.result
        digest = digest_of_ending(self._digest, status, result)
        moves, tail = ",\n".join(self._lines), _members(status=status, result=result, digest=digest)
        return f'{{{self._head},\n"moves": [\n{moves}\n],\n{tail}}}\n'.encode()


def _members(**fields: Any) -> str:
    """A JSON object without its braces."""
    return json.dumps(to_jsonable_python(fields))[1:-1]


def _setup(session: AnySession, people: People) -> ReplaySetup:
    terms = session.terms
    seats = (
        ReplaySeat(
            seat=number,
            player_id=seat.player_id,
            name=people[seat.player_id].display_name() if seat.player_id else seat.bot_name or "",
            team=seat.team,
            young=seat.young,
            bot=seat.bot,
        )
        for number, seat in enumerate(session.seats)
    )
    return ReplaySetup(
        format=FORMAT,
        id=session.id,
        game=session.game.slug,
        rules_version=(session.position or session.game).rules_version,
        seed=terms.seed,
        seed_hash=seed_hash(terms.seed),
        seed_chosen=terms.seed_chosen,
        ranked=terms.ranked,
        locked=terms.locked,
        grace_ms=terms.grace_ms,
        options=session.options.for_replay(),
        seats=tuple(seats),
    )
