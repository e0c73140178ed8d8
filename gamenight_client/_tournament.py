from typing import Any

from gamenight_client._live import Live
from gamenight_client._models import Model


class Entrant(Model):
    """A player, a team or a bot."""

    id: str
    name: str
    player_ids: list[str]
    external_ids: list[str | None]
    bot: str | None
    code: str | None
    """What teammates join with."""
    withdrawn: bool


class Table(Model):
    table: int
    session: str
    """A `url`, for `Client.session`."""
    entrants: list[str]
    status: str
    ranks: list[int] | None
    corrected: bool
    replay_of: int | None
    """In a knockout, the drawn table that this one plays again."""


class Round(Model):
    round: int
    tables: list[Table]
    byes: list[str]


class Standing(Model):
    rank: int
    entrant: str
    name: str
    points: float
    score: int
    wins: int
    draws: int
    losses: int
    byes: int
    tiebreaks: dict[str, float]
    withdrawn: bool


class TournamentDocument(Live):
    """The fields of a tournament."""

    url: str
    name: str
    code: str
    format: str
    organiser: str
    tag: str | None
    options: dict[str, Any]
    table_size: int
    team_size: list[int] | None
    auto_advance: bool
    check_in_s: float
    round: int
    rounds: int | None
    tables_left: int
    entrants: list[Entrant]
    you: str | None
    your_session: str | None
