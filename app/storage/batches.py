"""The statements of a group commit, in each database's own SQL.

Each takes a whole batch at once. `executemany` would release the GIL for every row, and wait
each time for a busy event loop to hand it back.
"""

import json
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Protocol

from pydantic_core import to_json
from sqlalchemy import Connection

from app.storage.engines import run_directly


class Revision(NamedTuple):
    """One change of one session: its new state, and its log entry."""

    session_id: str
    seq: int
    version: int
    state: str
    wake_at: int | None
    at: int
    moves: str
    events: str


class Receipt(NamedTuple):
    """A row of `ReceiptRow`."""

    id: str
    fingerprint: str
    created_at: int
    target: str
    seq: int | None


class Batches(Protocol):
    def lock(self, connection: Connection, ids: list[str]) -> dict[str, int]:
        """Lock these sessions until the commit. Gives the `seq` of each that could be locked."""

    def write(
        self, connection: Connection, revisions: Sequence[Revision], receipts: Sequence[Receipt]
    ) -> None:
        """No two of the revisions are of the same session."""


_REVISE = "UPDATE sessions SET (seq, version, state, wake_at) ="
_LOG = "INSERT INTO changes (session_id, seq, at, moves, events)"
_RECEIPTS = f"INSERT INTO receipts ({', '.join(Receipt._fields)})"


class SqliteBatches:
    def lock(self, connection: Connection, ids: list[str]) -> dict[str, int]:
        found = run_directly(
            connection,
            "SELECT json_group_object(id, seq) FROM sessions"
            " WHERE id IN (SELECT value FROM json_each(?))",
            (json.dumps(ids),),
        )
        seqs: dict[str, int] = json.loads(found[0][0])
        return seqs

    def write(
        self, connection: Connection, revisions: Sequence[Revision], receipts: Sequence[Receipt]
    ) -> None:
        def run(sql: str, rows: Sequence[tuple[object, ...]]) -> None:
            if rows:
                values = ",".join([f"({','.join('?' * len(rows[0]))})"] * len(rows))
                run_directly(connection, sql.format(values), tuple(chain.from_iterable(rows)))

        run(f"{_RECEIPTS} VALUES {{}}", receipts)
        run(
            f"{_REVISE} (column2, column3, column4, column5) FROM (VALUES {{}}) WHERE id = column1",
            [(r.session_id, r.seq, r.version, r.state, r.wake_at) for r in revisions],
        )
        run(
            f"{_LOG} VALUES {{}}",
            [(r.session_id, r.seq, r.at, r.moves, r.events) for r in revisions],
        )


class PostgresBatches:
    _WRITE = f"""
        WITH r AS (
            SELECT * FROM json_to_recordset(%s::json) AS r(
                session_id text, seq int, version int, state text, wake_at bigint,
                at bigint, moves text, events text
            )
        ), revised AS (
            {_REVISE} (r.seq, r.version, r.state, r.wake_at) FROM r
            WHERE id = r.session_id AND id = ANY(ARRAY(SELECT session_id FROM r))
        ), receipted AS (
            {_RECEIPTS} SELECT * FROM json_to_recordset(%s::json) AS k(
                id text, fingerprint text, created_at bigint, target text, seq int
            )
        )
        {_LOG} SELECT session_id, seq, at, moves, events FROM r
    """

    def lock(self, connection: Connection, ids: list[str]) -> dict[str, int]:
        # Waiting for one session that another server holds would hold up all of ours.
        found = run_directly(
            connection,
            "SELECT id, seq FROM sessions WHERE id = ANY(string_to_array(%s, ' '))"
            " FOR NO KEY UPDATE SKIP LOCKED",
            (" ".join(ids),),
        )
        return dict(found)

    def write(
        self, connection: Connection, revisions: Sequence[Revision], receipts: Sequence[Receipt]
    ) -> None:
        records = (to_json([row._asdict() for row in rows]) for rows in (revisions, receipts))
        run_directly(connection, self._WRITE, tuple(text.decode() for text in records))
