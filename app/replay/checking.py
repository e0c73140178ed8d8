"""Verifies a replay from its seed to its result, and raises at the first mismatch."""

from collections.abc import Mapping
from typing import IO, Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from app.engine import AnyGame, Result
from app.referee.document import seed_hash
from app.replay.errors import Mismatch, OtherRules, first_fault
from app.replay.format import (
    FORMAT,
    Replay,
    ReplayMove,
    ReplaySetup,
    digest_of_ending,
    digest_of_move,
    digest_of_setup,
)
from app.replay.reading import ReplayReader, seekable
from app.replay.rerun import Rerun

M = TypeVar("M", bound=BaseModel)


class _Header(BaseModel):
    """What every format has had, and will have."""

    format: int
    game: str
    rules_version: int
    seed: str
    seed_hash: str


class _Start(ReplaySetup):
    """All that is needed to check the moves."""

    setup_digest: str


class Verified(NamedTuple):
    replay: Replay
    """Without its moves, which are not kept."""
    move_count: int


def verify(file: IO[bytes], games: Mapping[str, AnyGame]) -> Verified:
    """`file` may hold anything at all."""
    with seekable(file) as whole:
        reader = ReplayReader(whole)
        reader.read_ahead(_Start.model_fields.keys())
        game, start = _check_start(reader.fields, games)
        rerun, digest, count = Rerun(game, start), start.setup_digest, 0
        for value in reader.moves():
            move = _validate(ReplayMove, value, "moves", count)
            digest = _check_move(rerun, digest, move, count)
            count += 1

    replay = _validate(Replay, reader.fields)
    _check_result(replay, rerun.result)
    if replay.digest != digest_of_ending(digest, replay.status, replay.result):
        raise Mismatch(
            "the last `digest` does not fit: the ending was changed, or moves are missing"
        )
    return Verified(replay, count)


def _validate(model: type[M], value: Any, *within: str | int) -> M:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise Mismatch(f"the file is not a whole replay: {first_fault(error, *within)}") from None


def _check_start(fields: dict[str, Any], games: Mapping[str, AnyGame]) -> tuple[AnyGame, _Start]:
    if "seed" not in fields and "detail" in fields:
        raise Mismatch(f"the file is no replay, but an error from the server: {fields['detail']}")
    try:
        game = _game_of(_validate(_Header, fields), games)
        start = _validate(_Start, {k: v for k, v in fields.items() if k in _Start.model_fields})
        setup_digest = digest_of_setup(start)
    except (ValueError, RecursionError):
        raise Mismatch("the file is no replay: it holds text or options that no game has") from None
    if start.setup_digest != setup_digest:
        raise Mismatch(
            "the seed, options, seats or terms were changed: `setup_digest` does not fit"
        )
    return game, start


def _check_move(rerun: Rerun, previous: str, move: ReplayMove, number: int) -> str:
    """Plays it, and returns its digest."""
    try:
        rerun.take(move)
        if move.digest != digest_of_move(previous, move.model_dump(mode="json")):
            raise Mismatch("its `digest` does not fit: it was changed, or a move is missing")
    except Mismatch as mismatch:
        raise Mismatch(f"moves[{number}] ({_in_words(move)}): {mismatch}") from None
    except Exception:
        # Rules trust their cards and words, and a changed file may hold anything.
        raise Mismatch(f"moves[{number}] ({_in_words(move)}): it cannot be played") from None
    return move.digest


def _game_of(header: _Header, games: Mapping[str, AnyGame]) -> AnyGame:
    if seed_hash(header.seed) != header.seed_hash:
        raise Mismatch("the seed does not fit `seed_hash`")
    game = games.get(header.game)
    if header.format != FORMAT:
        why = f"the file has format {header.format}, and this version reads format {FORMAT}"
    elif game is None:
        why = f"this version has no game `{header.game}`"
    elif header.rules_version == 0:
        why = "the server's rules changed during the game"
    elif header.rules_version != game.rules_version:
        why = (
            f"they were made under version {header.rules_version} of the rules of {game.name}, "
            f"and these are version {game.rules_version}"
        )
    else:
        return game
    raise OtherRules(f"the seed fits `seed_hash`, but gamenight cannot check the moves: {why}")


def _check_result(replay: Replay, played: Result | None) -> None:
    if played is None:
        if replay.result or replay.status == "finished":
            raise Mismatch("the result does not fit: the moves stop before the game is over")
    elif replay.result is None or replay.status != "finished":
        raise Mismatch("the result does not fit: the moves finish the game, and the file does not")
    else:
        claimed, right = _facts(replay.result), _facts(played)
        for fact in right | claimed:
            if claimed.get(fact) != right.get(fact):
                both = f"the file says {claimed.get(fact)}, the moves give {right.get(fact)}"
                raise Mismatch(f"the result does not fit in `{fact}`: {both}")


def _facts(result: Result) -> dict[str, object]:
    facts: dict[str, object] = {"winners": list(result.winners), "reason": result.reason}
    for place, standing in enumerate(result.standings):
        facts |= {f"standings[{place}].{field}": value for field, value in standing}
    return facts


def _in_words(move: ReplayMove) -> str:
    what = f"{move.kind} `{move.name}`" if move.name else move.kind
    return ", ".join([what, *(f"seat {seat}" for seat in move.seats[:20])])
