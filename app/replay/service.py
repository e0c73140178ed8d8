"""Making the replay of a stored session."""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from app.common.cpu import in_thread
from app.common.people import People
from app.engine import Refusal, Text
from app.players.identities import Caller
from app.referee.document import mentioned
from app.referee.session import OVER, AnySession
from app.replay.writing import ReplayWriter
from app.sessions import queries
from app.sessions.reading import SessionReader
from app.storage.database import Database, DbSession

CHANGES_PER_READ = 500
CACHE_BYTES = 32 * 2**20
CACHE_S = 300


class ReplayFile(NamedTuple):
    name: str
    content: bytes


class Replays:
    def __init__(self, database: Database, sessions: SessionReader) -> None:
        self._database, self._sessions = database, sessions
        self._files: TTLCache[Hashable, ReplayFile] = TTLCache(
            CACHE_BYTES, CACHE_S, getsizeof=lambda file: len(file.content)
        )

    async def export(self, id: str, caller: Caller | None) -> ReplayFile:
        session = await self._sessions.get(id, caller)
        session.require(*OVER)
        _require_log(session)
        people = await self._sessions.identities.people(mentioned(session))
        # Once a game is over, nothing in its file can change but the names.
        key = id, frozenset(people.items())
        if (file := self._files.get(key)) is None:
            file = await self._write(session, people)
            if len(file.content) <= CACHE_BYTES:
                self._files[key] = file
        return file

    async def _write(self, session: AnySession, people: People) -> ReplayFile:
        id, writer = session.id, ReplayWriter(session, people)

        def add_moves(after: int, db: DbSession) -> None:
            writer.add(queries.moves(db, id, after, after + CHANGES_PER_READ))

        for after in range(0, session.seq, CHANGES_PER_READ):
            await self._database.read(partial(add_moves, after))
        # Had it been pruned meanwhile, moves would be missing.
        _require_log(await self._sessions.cache.read(id))
        return ReplayFile(f"{session.game.slug}-{id}.json", await in_thread(writer.finish))


def _require_log(session: AnySession) -> None:
    if session.pruned:
        detail = Text("This game is old, and the server has deleted its moves. It has no replay.")
        raise Refusal("pruned", detail)
