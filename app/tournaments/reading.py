"""Everything that can be read of a tournament. Whoever knows its id may."""

from collections.abc import Callable
from typing import TypeVar

from app.codes import CodeInfo
from app.common.cpu import in_thread
from app.common.people import People
from app.players.identities import Caller, Identities
from app.sessions.queries import statuses
from app.storage.database import Database
from app.storage.filters import Filters
from app.storage.paging import PageRequest
from app.storage.tables.sessions import CodeRow
from app.tournaments import documents, queries, schema, spreadsheets
from app.tournaments.cache import TournamentCache
from app.tournaments.tournament import Tournament
from app.tournaments.writing import TournamentWriter

T = TypeVar("T")


class TournamentReader:
    def __init__(
        self,
        database: Database,
        cache: TournamentCache,
        writer: TournamentWriter,
        identities: Identities,
    ) -> None:
        self._database, self._writer, self._identities = database, writer, identities
        self.cache = cache

    async def get(self, id: str) -> Tournament:
        return await self._writer.read(id)

    async def document(self, tournament: Tournament, caller: Caller | None) -> schema.Tournament:
        people = await self._identities.people(tournament.player_ids)
        return documents.document(tournament, people, caller)

    async def round(self, tournament: Tournament, number: int) -> schema.TournamentRound:
        ids = [table.session_id for table in tournament.round(number).tables if not table.decided]
        sessions = await self._database.read(lambda db: statuses(db, ids))
        return documents.round(tournament, number, sessions)

    async def tournaments_of(
        self, caller: Caller, filters: Filters, page_request: PageRequest
    ) -> schema.TournamentPage:
        rows = await self._database.read(
            lambda db: queries.tournaments_of(db, caller.id, filters, page_request)
        )
        page, following = page_request.cut(rows, lambda row: row)
        items = [await self.document(await self.get(id), caller) for _, id in page]
        return schema.TournamentPage(items=items, next=following)

    async def standings(self, id: str) -> schema.TournamentStandings:
        items = await self._summarise(id, documents.ranking)
        return schema.TournamentStandings(items=items, next=None)

    async def standings_csv(self, id: str) -> bytes:
        return await self._summarise(id, spreadsheets.standings_csv)

    async def results_csv(self, id: str) -> bytes:
        return await self._summarise(id, spreadsheets.results_csv)

    async def describe_code(self, code: CodeRow) -> CodeInfo:
        found = await self.get(code.target_id)
        game, url, status = found.plan.game, found.url, found.status
        return CodeInfo(kind=code.kind, id=found.id, game=game, url=url, status=status)

    async def _summarise(self, id: str, summary: Callable[[Tournament, People], T]) -> T:
        tournament = await self.get(id)
        people = await self._identities.people(tournament.player_ids)
        return await in_thread(lambda: summary(tournament, people))
