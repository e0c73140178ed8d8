"""The tables of tournaments."""

from sqlalchemy import BigInteger, Index
from sqlmodel import Field, SQLModel

from app.storage.tables.indexes import filter_indexes


class TournamentRow(SQLModel, table=True):
    """`state` and the rounds are the truth. The other columns copy what queries need."""

    __tablename__ = "tournaments"
    __table_args__ = (Index("ix_tournaments_organiser", "organiser", "status"),)

    id: str = Field(primary_key=True)
    organiser: str
    created_at: int = Field(sa_type=BigInteger)
    status: str
    seq: int
    due: bool = Field(index=True)
    """A round is to be paired, or a session to be opened or called off."""
    state: str


class RoundRow(SQLModel, table=True):
    __tablename__ = "tournament_rounds"

    tournament_id: str = Field(primary_key=True, foreign_key="tournaments.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    seq: int
    """The tournament's, when this round last changed."""
    state: str


class ParticipantRow(SQLModel, table=True):
    """A player or key that plays in a tournament or organises it."""

    __tablename__ = "tournament_participants"
    __table_args__ = (
        Index("ix_tournament_participants_who", "who", "joined_at", "tournament_id"),
        *filter_indexes("tournament_participants", "who", "joined_at", "tournament_id"),
    )

    tournament_id: str = Field(primary_key=True, foreign_key="tournaments.id", ondelete="CASCADE")
    who: str = Field(primary_key=True)
    joined_at: int = Field(sa_type=BigInteger)
    game: str
    status: str
    tag: str | None = None
    """Only the organiser's row has it."""


class ReportRow(SQLModel, table=True):
    """How a table's session ended: stored with its last move, and deleted as it is counted."""

    __tablename__ = "tournament_reports"

    session_id: str = Field(primary_key=True)
    tournament_id: str = Field(index=True)
    outcome: str
