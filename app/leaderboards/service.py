"""Reading boards and stats."""

from datetime import date
from typing import Literal

from app.common.times import timestamp
from app.common.wall_clock import wall_ms
from app.engine import AnyGame, Games, Invalid, Refusal, Text
from app.leaderboards.periods import Board, Period, day_of
from app.leaderboards.ranking import Place, Ranking
from app.leaderboards.schema import Leaderboard, LeaderboardEntry, Stats
from app.leaderboards.stats import stats_of
from app.players.identities import Caller, Identities, required
from app.settings import Settings
from app.storage.database import Database, DbSession
from app.storage.paging import PageRequest

Scope = Literal["all", "key"]

YEARS = range(1970, 9999)


class Leaderboards:
    def __init__(
        self, settings: Settings, games: Games, database: Database, identities: Identities
    ) -> None:
        self._settings, self._games = settings, games
        self._database, self._identities = database, identities

    async def board(
        self,
        game: AnyGame,
        period: Period,
        day: date | None,
        scope: Scope,
        caller: Caller | None,
        page_request: PageRequest,
    ) -> Leaderboard:
        key_id = required(caller).home_key_id if scope == "key" else None
        if scope == "key" and key_id is None:
            raise Refusal(
                "forbidden", Text("`scope=key` is for an API key, or one of its players.")
            )
        if day and day.year not in YEARS:
            message = Text(
                "the year must be from {first} to {last}", first=YEARS[0], last=YEARS[-1]
            )
            raise Invalid("date", message)
        zone, now = self._settings.timezone, wall_ms()
        board = Board(game.slug, period, day or day_of(now, zone), key_id)

        def read(db: DbSession) -> tuple[list[Place], str | None, Place | None]:
            ranking = Ranking(db, board, self._settings.week_min_games)
            places, following = ranking.page(page_request)
            if caller is None:
                return places, following, None
            listed = next((place for place in places if place.player_id == caller.id), None)
            return places, following, listed or ranking.place_of(caller.id)

        places, following, yours = await self._database.read(read)
        entries = await self._named([*places, yours] if yours else places, caller)
        span = board.span(zone)
        return Leaderboard(
            items=entries[: len(places)],
            next=following,
            period=period,
            starts_at=span and timestamp(span[0]),
            ends_at=span and timestamp(span[1]),
            final=board.is_final(zone, now),
            you=entries[-1] if yours else None,
        )

    async def stats(self, player_id: str) -> Stats:
        return Stats(
            items=await self._database.read(lambda db: stats_of(db, player_id, self._games))
        )

    async def _named(self, places: list[Place], caller: Caller | None) -> list[LeaderboardEntry]:
        people = await self._identities.people(place.player_id for place in places)
        key_id = caller.key_id if caller else None
        return [
            LeaderboardEntry(
                **place._asdict(),
                name=people[place.player_id].display_name(),
                external_id=people[place.player_id].external_id_for(key_id),
            )
            for place in places
        ]
