"""A list that can be long is read in the order of an index that holds only what is asked for."""

from contextlib import closing

import pytest
from sqlalchemy import event

from app.sessions import queries as sessions
from app.storage.database import Database
from app.storage.filters import Filters
from app.storage.migrate import migrate
from app.storage.paging import PageRequest
from app.storage.tables.webhooks import DeliveryRow, WebhookRow
from app.tournaments import queries as tournaments
from app.webhooks import ordering, outbox

PAGE = PageRequest(50, "1000.id")
WEBHOOK = WebhookRow(id="id")
DELIVERY = DeliveryRow(webhook_id="id", session_id="id", seq=2)


def sessions_by(**filters):
    return lambda db: sessions.sessions_of(db, {}, "who", Filters(**filters), PAGE)


def tournaments_by(**filters):
    return lambda db: tournaments.tournaments_of(db, "who", Filters(**filters), PAGE)


QUERIES = [
    ("ix_members_member", sessions_by()),
    *((f"ix_members_{name}", sessions_by(**{name: "x"})) for name in Filters._fields),
    ("ix_tournament_participants_who", tournaments_by()),
    *(
        (f"ix_tournament_participants_{name}", tournaments_by(**{name: "x"}))
        for name in Filters._fields
    ),
    ("ix_sessions_listed", lambda db: sessions.public_lobbies(db, {}, None, PAGE)),
    ("ix_sessions_listed_game", lambda db: sessions.public_lobbies(db, {}, "x", PAGE)),
    ("ix_deliveries_listed", lambda db: outbox.page(db, WEBHOOK, None, PAGE)),
    ("ix_deliveries_undelivered", lambda db: outbox.page(db, WEBHOOK, "failed", PAGE)),
    ("ix_deliveries_undelivered", lambda db: outbox.page(db, WEBHOOK, "pending", PAGE)),
    ("ix_deliveries_ordered", lambda db: ordering.hold_back(db, DELIVERY)),
    ("ix_deliveries_ordered", lambda db: ordering.release_next(db, DELIVERY)),
]


@pytest.fixture(scope="module")
def database(new_database):
    """SQLite has no statistics here, so it plans for an empty table as for a full one."""
    with closing(Database(new_database("sqlite"))) as database:
        migrate(database)
        yield database


@pytest.mark.parametrize(("index", "query"), QUERIES, ids=[index for index, _ in QUERIES])
def test_it_is_served_by_its_index(database, index, query):
    def explain(db):
        connection, sent = db.connection(), []
        event.listen(connection, "before_cursor_execute", lambda *call: sent.append(call[2:4]))
        query(db)
        sql, parameters = sent[0]
        return str(connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", parameters).all())

    plan = database.write_now(explain)
    assert f"INDEX {index} " in plan
    assert "TEMP B-TREE" not in plan
