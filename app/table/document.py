"""The one filter between a table and whoever looks at it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from app.engine import Names, Prompt, Viewer
from app.engine.viewer import NAMELESS
from app.table import playing
from app.table.events import Finished
from app.table.lobby import shortage
from app.table.saving import Entry
from app.table.schema import AnyDocument, Choice, Choices, Deadline, PausedView, Seat
from app.table.table import AnyTable
from app.table.table import Seat as Sitter
from app.table.times import timestamp

_PAUSED = PausedView()


class Person(NamedTuple):
    name: str
    key_id: str | None = None
    external_id: str | None = None
    erased: bool = False


class Now(NamedTuple):
    wall: int
    uptime: int


class Standpoint(NamedTuple):
    """All that tells one viewer's document from another's. The default is a spectator's."""

    you: int | None = None
    host: bool = False
    maker: bool = False
    key_id: str | None = None


class _Company(NamedTuple):
    names: Names
    seats: list[Seat]


def standpoint(table: AnyTable, who: str | None, key_id: str | None = None) -> Standpoint:
    """`key_id` is the API key that the request came with, whomever it acts as."""
    maker = who == table.terms.maker or (key_id is not None and key_id == table.terms.key_id)
    return Standpoint(table.seat_of(who), who == table.host, maker, key_id)


def mentioned(table: AnyTable, entries: Iterable[Entry]) -> set[str]:
    """The players whose names a document needs."""
    ids = {seat.player_id for seat in table.seats}
    ids.update([vars(told.event).get("player_id") for e in entries for told in e.announcements])
    return set(filter(None, ids))


def _viewer(table: AnyTable, you: int | None, names: Names) -> Viewer:
    # Whoever has left keeps their seat number, but is told no secrets until the game is over.
    seat = None if you is None or (table.seats[you].left and not table.result) else you
    return Viewer(seat, names, table.url)


def document(
    table: AnyTable,
    point: Standpoint,
    people: Mapping[str, Person],
    now: Now,
    entries: Iterable[Entry] = (),
    cursor: int | None = None,
) -> AnyDocument:
    game, terms, play = table.game, table.terms, table.play
    names, seats = _company(table, people, point.key_id)
    who = _viewer(table, point.you, names)
    view, actions, waiting_for = None, [], []
    if play:
        view = _PAUSED if table.status == "paused" else game.view(play.state, who)
    if play and table.status == "playing":
        situation = play.situation(game)
        waiting_for = list(situation.awaited)
        if who.seat is not None and (asked := situation.questions[who.seat]):
            actions = [action.name for action in asked.actions]
    elif table.status == "lobby" and terms.check_in_ms is not None:
        waiting_for = playing.unready(table)
    prompt = _prompt(table, point, who)
    return {
        "id": table.id,
        "game": game.slug,
        "url": who.url,
        "status": table.status,
        "code": table.code if terms.public or point.host or point.you is not None else None,
        "tag": terms.tag if point.maker else None,
        "host": table.host,
        "seats": seats,
        "you": point.you,
        "public": terms.public,
        "spectators": terms.spectators,
        "grace_ms": terms.grace_ms,
        "tournament": terms.origin,
        "options": table.options,
        "view": view,
        "actions": actions,
        "waiting_for": waiting_for,
        "prompt": str(prompt.text),
        "prompt_code": prompt.code,
        "turn": _turn(table, point.you),
        "deadline": _deadline(table, who.seat, now),
        "server_time": timestamp(now.wall),
        "seq": table.seq,
        "events": _events(entries, point.you, names),
        "cursor": cursor,
        "result": table.result,
        "ranked": terms.ranked,
        "seed_hash": seed_hash(terms.seed),
        "seed_chosen": terms.seed_chosen,
        "rematch": table.rematch,
    }


def choices(table: AnyTable, point: Standpoint, people: Mapping[str, Person]) -> Choices:
    who = _viewer(table, point.you, _company(table, people, point.key_id).names)
    play, items = table.play if table.status == "playing" else None, []
    if play and who.seat is not None and play.situation(table.game).questions[who.seat]:
        items = [
            Choice(action=c.action, label=str(c.label), body=c.body, text_field=c.text_field)
            for c in table.game.choices(play.state, who.seat, who)
        ]
    return {"turn": _turn(table, point.you), "items": items}


@lru_cache(maxsize=20_000)
def seed_hash(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def _turn(table: AnyTable, you: int | None) -> int:
    return 0 if table.play is None or you is None else table.play.turns[you]


def _company(table: AnyTable, people: Mapping[str, Person], key_id: str | None) -> _Company:
    return _introduce(table.seats, tuple(people.items()), key_id)


@lru_cache(maxsize=1024)
def _introduce(
    seats: tuple[Sitter, ...], known: tuple[tuple[str, Person], ...], key_id: str | None
) -> _Company:
    """Remembered, since it is the same for most viewers and from move to move."""
    people, by_player = dict(known), {id: person.name for id, person in known}
    by_seat = [seat.bot_name or by_player.get(seat.player_id or "", NAMELESS) for seat in seats]
    company = _Company(Names(by_seat, by_player), [])
    for number, seat in enumerate(seats):
        shown: Seat = {
            "seat": number,
            "player_id": seat.player_id,
            "name": by_seat[number],
            "team": seat.team,
            "young": seat.young,
            "bot": seat.bot,
            "left": seat.left,
            "ready": seat.ready,
        }
        person = people.get(seat.player_id or "")
        if person and person.external_id is not None and person.key_id == key_id:
            shown["external_id"] = person.external_id
        company.seats.append(shown)
    return company


def _deadline(table: AnyTable, seat: int | None, now: Now) -> Deadline | None:
    if table.play and table.status in ("playing", "paused"):
        remaining = table.play.situation(table.game).ends(seat) - table.game_time(now.uptime)
    elif table.status == "lobby" and table.terms.check_in_ms is not None:
        remaining = table.patience - now.uptime
    else:
        return None
    at = None if table.status == "paused" else timestamp(now.wall + remaining)
    return {"at": at, "remaining_ms": max(0, remaining)}


def _events(entries: Iterable[Entry], you: int | None, names: Names) -> list[dict[str, Any]]:
    return [
        {
            "seq": entry.seq,
            "at": timestamp(entry.at),
            **vars(told.event),
            "text": str(told.event.tell(names)),
            "private": told.to is not None,
        }
        for entry in entries
        for told in entry.announcements
        if told.reaches(you)
    ]


def _prompt(table: AnyTable, point: Standpoint, who: Viewer) -> Prompt:
    if table.play and table.status == "playing":
        return table.game.prompt(table.play.state, who)
    if table.result:
        finished = Finished(winners=table.result.winners, reason=table.result.reason)
        return Prompt("finished", finished.tell(who.names))
    if table.status == "aborted":
        return Prompt("aborted", "The game was called off.")
    if table.status == "paused":
        if point.host:
            return Prompt("resume", "The game is paused: resume it when all are back.")
        return Prompt("paused", "The game is paused until the host resumes it.")
    if table.terms.check_in_ms is not None:
        if who.seat in (unready := playing.unready(table)):
            return Prompt("check_in", "Say that you are ready.")
        return Prompt("wait_for_check_in", f"Waiting for {who.names.of(unready)} to check in.")
    if short := shortage(table):
        return Prompt("wait_for_players", short)
    if point.host:
        return Prompt("start", "Start the game when everyone is here.")
    return Prompt("wait_for_start", "Waiting for the host to start the game.")
