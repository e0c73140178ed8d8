"""Making the replay of a stored session."""

import asyncio
from functools import partial
from typing import NamedTuple

from app.engine import Refusal, Text
from app.players.identities import Caller
from app.referee.document import mentioned
from app.referee.session import OVER, AnySession
from app.replay.writing import ReplayWriter
from app.sessions import queries
from app.sessions.reading import SessionReader
from app.storage.database import Database, DbSession

CHANGES_PER_READ = 200


class ReplayFile(NamedTuple):
    name: str
    content: bytes


class Replays:
    def __init__(self, database: Database, sessions: SessionReader) -> None:
        self._database, self._sessions = database, sessions

    async def export(self, id: str, caller: Caller | None) -> ReplayFile:
        session = await self._sessions.get(id, caller)
        session.require(*OVER)
        _require_log(session)
        writer = ReplayWriter(session, await self._sessions.identities.people(mentioned(session)))

        def add_moves(after: int, db: DbSession) -> None:
            writer.add(queries.moves(db, id, after, after + CHANGES_PER_READ))

        for after in range(0, session.seq, CHANGES_PER_READ):
            await self._database.read(partial(add_moves, after))
        # Had it been pruned meanwhile, moves would be missing.
        _require_log(await self._sessions.cache.read(id))
        return ReplayFile(f"{session.game.slug}-{id}.json", await asyncio.to_thread(writer.finish))


def _require_log(session: AnySession) -> None:
    if session.pruned:
        detail = Text("This game is old, and the server has deleted its moves. It has no replay.")
        raise Refusal("pruned", detail)
