from sqlmodel import select

from app.storage.tables.webhooks import DeliveryRow
from tests.kit.server import Party, ok

SETTINGS = {"webhooks_allow_private": "true", "webhooks_first_retry_s": 0.2}


def player_of(server, key, name, external_id):
    made = ok(key.post("/v1/players", json={"name": name, "external_id": external_id}))
    return server.caller(made["token"], made["id"])


def party_of(server, key, game="spedoh", names=("Ada",), start=True, **body):
    players = [player_of(server, key, name, f"user{n}") for n, name in enumerate(names)]
    return Party(players, game, start, body)


def move(party, text="anything", seat=None):
    """The first choice of a seat: by default, of the first that is waited for."""
    seat = party.doc()["waiting_for"][0] if seat is None else seat
    choice = party.choices(seat)[0]
    typed = {choice["text_field"]: text} if choice["text_field"] else {}
    return party.act(seat, choice["action"], **choice["body"] | typed)


def stored_deliveries(database):
    query = select(DeliveryRow.data, DeliveryRow.views)
    rows = database.write_now(lambda db: db.exec(query).all())
    return " ".join(text or "" for row in rows for text in row)
