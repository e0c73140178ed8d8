"""Group commit, against both databases."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import event
from sqlmodel import select

from app.storage.batches import Revision
from app.storage.database import Database, Stale
from app.storage.migrate import migrate
from app.storage.tables.sessions import ChangeRow, SessionRow
from app.storage.writer import Commit, GroupWriter


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        migrate(database)
        rows = [SessionRow(id=id, game="any", maker="ada", created_at=0) for id in "abc"]
        database.write_now(lambda db: db.add_all(rows))
        yield database


def change(id, seq, state, *work):
    return Commit([Revision(id, seq, 1, state, None, 0, "[]", "[]")], None, work)


def store(database, *commits):
    async def together():
        writer = GroupWriter(database)
        waits = [writer.store(commit, lambda _: None) for commit in commits]
        return await asyncio.gather(*waits, return_exceptions=True)

    return [outcome and type(outcome) for outcome in asyncio.run(together())]


def stored(database):
    states = database.write_now(lambda db: db.exec(select(SessionRow.id, SessionRow.state)).all())
    log = database.write_now(lambda db: db.exec(select(ChangeRow.session_id, ChangeRow.seq)).all())
    return dict(states), sorted(map(tuple, log))


def test_changes_that_wait_together_share_one_commit(database):
    commits = []
    event.listen(database.writing, "commit", commits.append)
    assert store(database, *(change(id, 1, id.upper()) for id in "abc")) == [None] * 3
    assert len(commits) == 1
    assert stored(database) == ({"a": "A", "b": "B", "c": "C"}, [("a", 1), ("b", 1), ("c", 1)])


def test_a_change_made_from_an_old_seq_is_sent_back_with_nothing_written(database):
    outcomes = store(
        database, change("a", 1, "first"), change("a", 1, "second"), change("b", 5, "?")
    )
    assert outcomes == [None, Stale, Stale]
    assert stored(database) == ({"a": "first", "b": "", "c": ""}, [("a", 1)])


def test_one_sessions_fault_fails_no_other(database):
    outcomes = store(
        database, change("a", 1, "A"), change("b", 1, "B", lambda db: 1 / 0), change("c", 1, "C")
    )
    assert outcomes == [None, ZeroDivisionError, None]
    assert stored(database) == ({"a": "A", "b": "", "c": "C"}, [("a", 1), ("c", 1)])
