"""Replays of games played without a server."""

import io
import json
from dataclasses import replace
from random import Random

from app.registry import GAMES
from app.replay.checking import verify
from app.replay.format import Replay, digest_of_ending, digest_of_move, digest_of_setup
from app.replay.writing import ReplayWriter
from tests.games.test_conformance import play_on
from tests.kit.match import Match
from tests.kit.profile import profile_of


def written(match):
    writer = ReplayWriter(match.session, match.people)
    writer.add(match.moves)
    return writer.finish()


def replay_of(match):
    return json.loads(written(match))


def check(replay):
    verify(io.BytesIO(json.dumps(replay).encode()), GAMES)
    return Replay.model_validate(replay)


def random_game(slug, setup=0, seed="replay"):
    match = Match(GAMES[slug], **{**profile_of(slug).setups[setup], "seed": seed})
    play_on(match, Random(seed))
    return match


def with_terms(match, **terms):
    match.session = replace(match.session, terms=replace(match.session.terms, **terms))
    return match


def forged(replay):
    """With every digest made to fit, so that only the rules can find fault with it."""
    parsed = Replay.model_validate(replay)
    digest = replay["setup_digest"] = digest_of_setup(parsed)
    for move, model in zip(replay["moves"], parsed.moves, strict=True):
        digest = move["digest"] = digest_of_move(digest, model.model_dump(mode="json"))
    replay["digest"] = digest_of_ending(digest, parsed.status, parsed.result)
    return replay
