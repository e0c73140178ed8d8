"""Verifies a replay from its seed to its result, and raises at the first mismatch."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from app.engine import AnyGame, Result
from app.referee.document import seed_hash
from app.replay.errors import Mismatch, OtherRules, first_fault
from app.replay.format import (
    FORMAT,
    Replay,
    ReplayMove,
    digest_of_ending,
    digest_of_move,
    digest_of_setup,
)
from app.replay.rerun import Rerun


class _Header(BaseModel):
    """What every format has had, and will have."""

    format: int
    game: str
    rules_version: int
    seed: str
    seed_hash: str


def verify(value: Any, games: Mapping[str, AnyGame]) -> Replay:
    """`value` is a file's JSON, and may be anything at all."""
    if not isinstance(value, dict):
        raise Mismatch("the file is no replay, which is one JSON object")
    if "seed" not in value and "detail" in value:
        raise Mismatch(f"the file is no replay, but an error from the server: {value['detail']}")
    try:
        game = _game_of(_Header.model_validate(value), games)
        replay = Replay.model_validate(value)
        setup_digest = digest_of_setup(replay)
    except ValidationError as error:
        raise Mismatch(f"the file is not a whole replay: {first_fault(error)}") from None
    except (ValueError, RecursionError):
        raise Mismatch("the file is no replay: it holds text or options that no game has") from None
    if replay.setup_digest != setup_digest:
        raise Mismatch(
            "the seed, options, seats or terms were changed: `setup_digest` does not fit"
        )

    rerun, digest = Rerun(game, replay), setup_digest
    for number, move in enumerate(replay.moves):
        try:
            rerun.take(move)
            if move.digest != (digest := digest_of_move(digest, move)):
                raise Mismatch("its `digest` does not fit: it was changed, or a move is missing")
        except Mismatch as mismatch:
            raise Mismatch(f"moves[{number}] ({_in_words(move)}): {mismatch}") from None
        except Exception:
            # Rules trust their cards and words, and a changed file may hold anything.
            raise Mismatch(f"moves[{number}] ({_in_words(move)}): it cannot be played") from None

    _check_result(replay, rerun.result)
    if replay.digest != digest_of_ending(digest, replay.status, replay.result):
        raise Mismatch(
            "the last `digest` does not fit: the ending was changed, or moves are missing"
        )
    return replay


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
    return ", ".join([what, *(f"seat {seat}" for seat in move.seats)])
