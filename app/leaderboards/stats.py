"""One player's record."""

from collections.abc import Iterable

from sqlalchemy import func, select
from sqlmodel import col

from app.engine import Model
from app.storage.database import DbSession
from app.storage.tables.leaderboards import ResultRow


class GameStats(Model):
    game: str
    games: int = 0
    """Finished games, ranked or not, those that the player left included."""
    wins: int = 0
    best_score: int | None = None
    """Null until a game with a score is finished."""
    fewest_rounds: int | None = None
    """Of the games won where the score is rounds, as in Code Stack! solitaire. Else null."""


def stats_of(db: DbSession, player_id: str, games: Iterable[str]) -> list[GameStats]:
    game, won = col(ResultRow.game), col(ResultRow.won)
    query = select(
        game,
        func.count().label("games"),
        func.count().filter(won).label("wins"),
        func.max(ResultRow.score).label("best_score"),
        func.min(ResultRow.rounds).filter(won).label("fewest_rounds"),
    )
    rows = db.connection().execute(
        query.where(col(ResultRow.player_id) == player_id).group_by(game)
    )
    played = {row["game"]: GameStats.model_validate(dict(row)) for row in rows.mappings()}
    return [played.get(slug) or GameStats(game=slug) for slug in games]
