"""The `session.*` webhook messages: which changes send them, and what they carry."""

from collections.abc import Callable, Collection
from functools import partial

from app.players.queries import read_people
from app.referee.document import ViewerRole, document, mentioned
from app.referee.schema import AnyDocument
from app.referee.session import AnySession
from app.sessions.changes import Change, Listener
from app.storage.database import DbSession, Work
from app.webhooks import payloads
from app.webhooks.schema import MessageType
from app.webhooks.service import Webhooks

_APPLIES: dict[MessageType, Callable[[Change], bool]] = {
    "session.started": lambda change: _has_begun(change.session) and not _has_begun(change.before),
    "session.turn": lambda change: _awaited(change.session) != _awaited(change.before),
    "session.changed": lambda change: not _is_pruning(change),
    "session.finished": lambda change: change.became("finished"),
    "session.aborted": lambda change: change.became("aborted"),
}


class SessionWebhooks(Listener):
    def __init__(self, webhooks: Webhooks) -> None:
        self._webhooks = webhooks

    def work_for(self, change: Change) -> Work | None:
        key_id = change.session.terms.key_id
        if key_id is None or not (types := _types_of(change, self._webhooks.maybe_wanted(key_id))):
            return None
        payload = partial(_payload, change)
        return lambda db: self._webhooks.post(db, key_id, types, payload, change.entry.at)

    def stored(self, change: Change) -> None:
        key_id = change.session.terms.key_id
        if key_id and _types_of(change, self._webhooks.maybe_wanted(key_id)):
            self._webhooks.send_soon()


def complete(db: DbSession, stored: payloads.Json, key_id: str) -> payloads.Json:
    """A stored document, with its players as the key may see them now."""
    # Every seated player is among these, since each seat has a name.
    people = read_people(db, payloads.mentioned(stored))
    session: payloads.Json = payloads.with_names(stored, people)
    for seat in session["seats"]:
        if seat["player_id"] and (id := people[seat["player_id"]].external_id_for(key_id)):
            seat["external_id"] = id
    return session


def _types_of(change: Change, wanted: Collection[str]) -> list[MessageType]:
    return [type for type, applies in _APPLIES.items() if type in wanted and applies(change)]


def _payload(change: Change) -> AnyDocument:
    """What a spectator sees of the change, and the maker's `tag`."""
    session, entries = change.session, [change.entry]
    people = payloads.placeholders(mentioned(session, entries))
    return document(session, ViewerRole(maker=True), people, change.now, entries, session.seq)


def _is_pruning(change: Change) -> bool:
    return change.session.pruned and change.before is not None and not change.before.pruned


def _has_begun(session: AnySession | None) -> bool:
    return session is not None and session.position is not None


def _awaited(session: AnySession | None) -> dict[int, int]:
    """The seats in `waiting_for`, each with its `turn`."""
    if session is None:
        return {}
    position = session.position
    return {seat: position.turns[seat] if position else -1 for seat in session.waiting_for}
