"""The course of a turn, from the lily pad to the next team."""

from dataclasses import replace

from app.engine import FinishLine, Moment, put
from app.games.morphology import cards, events, picking
from app.games.morphology.options import FACES, Twist, has_skilled_bot
from app.games.morphology.state import Build, Recap, State


def start(state: State, team: int, moment: Moment) -> State:
    number, pad = state.number + 1, state.pad_of(team)
    builder = state.morphologists[team]
    moment.announce(events.TurnStarted(number=number, team=team, builder=builder, pad=pad))

    twist: Twist | None = "pick3" if pad == "pick3" else None
    if pad == "roll" and (faces := state.options.playable_faces):
        twist = face = moment.chance.pick("die", faces)
        moment.announce(events.Rolled(team=team, die=FACES.index(face) + 1, face=face))
    others = state.teams_after(team) if twist == "everybody_plays" else []

    fresh = State(
        roster=state.roster,
        options=state.options,
        frogs=state.frogs,
        morphologists=state.morphologists,
        kits=state.kits,
        recap=state.recap,
        number=number,
        team=team,
        twist=twist,
        builds=(Build(team, picked=state.kits[team]), *map(Build, others)),
        quiet_until=(0,) * len(state.roster),
    )
    return prepare(fresh, moment)


def prepare(state: State, moment: Moment) -> State:
    """Pieces are picked before anybody has seen the word."""
    short = len(picking.next_served(state).picked) < picking.picks_due(state)
    ends = moment.after(state.options.wait_s)
    return replace(state, phase="picking" if short else "ready", ends=ends)


def add_pick(state: State, seat: int | None, piece: str, moment: Moment) -> State:
    build = picking.next_served(state)
    moment.announce(events.Picked(seat=seat, team=build.team, piece=piece))
    return prepare(state.with_build(replace(build, picked=(*build.picked, piece))), moment)


def begin(state: State, moment: Moment) -> State:
    teams = [build.team for build in state.going]
    teams += state.teams_after(state.team) if state.twist == "interception" else []
    players = (state.roster[seat] for team in teams for seat in state.roster.members(team))
    card = cards.draw(moment.content, state.options, state.twist, for_bots=has_skilled_bot(players))
    moment.announce(events.BuildStarted(builders=state.builders))
    moment.announce(events.WordShown(word=card.word), to=state.builders)
    ends = moment.after(state.options.build_s)
    return replace(state, phase="building", ends=ends, card=card, recap=None)


def time_up(state: State, moment: Moment) -> State:
    moment.announce(events.TimeUp(team=None))
    return unguessed(state, moment)


def unguessed(state: State, moment: Moment) -> State:
    if state.twist != "interception":
        return end(state, None, moment)
    by_youth = [team for team in state.options.youngest_first if team != state.team]
    furthest_behind = sorted(by_youth, key=lambda team: state.frogs[team])
    return intercept(state, tuple(furthest_behind), moment)


def intercept(state: State, waiting: tuple[int, ...], moment: Moment) -> State:
    """Give the first of these teams its one guess."""
    teams = tuple(team for team in waiting if team in state.roster.sides)
    if not teams:
        return end(state, None, moment)
    moment.announce(events.InterceptionOffered(team=teams[0]))
    ends = moment.after(state.options.intercept_s)
    return replace(state, phase="intercepting", ends=ends, interceptors=teams)


def end(state: State, guessed_by: int | None, moment: Moment) -> State:
    if state.card:
        state = _reveal(state, state.card.word, guessed_by, moment)
    if state.twist == "pick3":
        state = replace(state, kits=put(state.kits, state.team, state.builds[0].picked))
    if guessed_by is not None:
        state = _advance(state, guessed_by, moment)

    options = state.options
    finish = FinishLine.of(state.roster, state.frogs, target=len(options.pads))
    if options.equal_turns:
        finish = finish.with_equal_turns(state.roster, state.team, options.youngest_first[0])
    if ending := finish.ending(at_turn_limit=state.number >= options.max_turns):
        return replace(state, ending=ending)
    finish.play_on(moment)
    for build in state.builds:
        state = pass_role(state, build.team)
    return start(state, next(iter(state.teams_after(state.team)), state.team), moment)


def pass_role(state: State, team: int) -> State:
    """The next seat of this team becomes its Morphologist."""
    if not (members := state.roster.members(team)):
        return state
    successor = state.roster.left_of(state.morphologists[team], among=members)
    return replace(state, morphologists=put(state.morphologists, team, successor))


def _reveal(state: State, word: str, guessed_by: int | None, moment: Moment) -> State:
    moment.announce(events.WordRevealed(word=word, guessed_by=guessed_by))
    if state.twist == "eyes_closed":
        moment.announce(events.EyesOpened(team=state.team, pieces=state.builds[0].pieces))
    return replace(state, recap=Recap(word, guessed_by, state.builds))


def _advance(state: State, team: int, moment: Moment) -> State:
    pad = state.frogs[team] + 1
    final = pad >= len(state.options.pads)
    if final and team != state.team:
        moment.announce(events.FrogHeld(team=team))
        return state
    play_off = pad > len(state.options.pads)
    moment.announce(events.FrogMoved(team=team, pad=pad, final=final, play_off=play_off))
    return replace(state, frogs=put(state.frogs, team, pad), kits=put(state.kits, team, ()))
