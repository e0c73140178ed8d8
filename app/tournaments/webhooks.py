"""The `tournament.*` webhook messages: which changes send them, and what they carry."""

from functools import cache, partial

from app.common.people import FORMER_PLAYER
from app.common.wall_clock import wall_ms
from app.engine import ENGLISH
from app.players.queries import read_people
from app.storage.database import DbSession
from app.storage.tables.webhooks import WebhookRow
from app.tournaments import documents
from app.tournaments.tournament import Tournament
from app.webhooks import payloads
from app.webhooks.endpoints import wanted_by
from app.webhooks.outbox import Message
from app.webhooks.schema import MessageType
from app.webhooks.service import Webhooks


def types_of(before: Tournament, after: Tournament) -> list[MessageType]:
    # The tables at which a draw is played again are opened later, and are no new round.
    opening = before.unopened and all(table.replay_of is None for table in after.rounds[-1].tables)
    paired = opening or len(after.rounds) > len(before.rounds)
    happened: dict[MessageType, object] = {
        "tournament.round_started": paired and not after.unopened,
        "tournament.finished": after.status == "finished" != before.status,
    }
    return [type for type, did in happened.items() if did]


def post(
    webhooks: Webhooks, db: DbSession, tournament: Tournament, types: list[MessageType]
) -> None:
    data = cache(partial(_data, tournament))

    def messages_for(webhook: WebhookRow) -> list[Message]:
        return [Message(type, data()) for type in wanted_by(webhook, types)]

    if key_id := tournament.plan.key_id:
        webhooks.post(db, key_id, messages_for, wall_ms())


def _data(tournament: Tournament) -> payloads.Json:
    """What a spectator sees, and the organiser's `tag`."""
    shown = documents.document(tournament, payloads.placeholders(tournament.player_ids), None)
    return shown.model_dump(mode="json") | {"tag": tournament.plan.tag}


def complete(db: DbSession, stored: payloads.Json, key_id: str) -> payloads.Json:
    """A stored message, with its players as the key may see them now."""
    people = read_people(
        db, {id for each in stored["data"]["entrants"] for id in each["player_ids"]}
    )
    message: payloads.Json = payloads.with_names(stored, people)
    for entrant in message["data"]["entrants"]:
        players = [people[id] for id in entrant["player_ids"]]
        entrant["external_ids"] = [player.external_id_for(key_id) for player in players]
        if documents.are_all_erased(players):
            entrant["name"] = FORMER_PLAYER.render(ENGLISH)
    return message
