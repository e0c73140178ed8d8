"""Juduku, a card at a time: it is drawn, asked, answered, judged and scored."""

from dataclasses import replace

from app.engine import (
    Action,
    Clock,
    FinishLine,
    Invalid,
    Moment,
    Reason,
    Refusal,
    Result,
    Roster,
    Text,
    rank,
)
from app.games.juduku import cards, events, jury
from app.games.juduku.actions import Answer, Ask, Choose, GiveSip, Judge
from app.games.juduku.state import LastAsked, Options, Phase, Reply, State, Vote
from app.games.juduku.text import gist


def set_up(options: Options, roster: Roster, moment: Moment) -> State:
    nothing = (0,) * len(roster)
    return _draw_card(State(roster=roster, options=options, scores=nothing, sips=nothing), moment)


def play(state: State, seat: int, action: Action, moment: Moment) -> State:
    match action:
        case Ask(seats=seats):
            return _ask(state, _named(state, seats or ()), moment)
        case Answer(text=text):
            return _answer(state, seat, text, moment)
        case Judge(accept=accept):
            return _vote(state, Vote(seat, state.replies[0].seat if accept else None), moment)
        case Choose(answer=index):
            if index >= len(state.replies):
                last = len(state.replies) - 1
                raise Invalid("answer", Text("the answers are 0 to {last}", last=last))
            return _vote(state, Vote(seat, state.replies[index].seat), moment)
    assert isinstance(action, GiveSip)
    _check_other(state, seat, action.seat, "seat")
    return _give_sip(state, seat, action.seat, moment)


def run_out(state: State, clock: Clock, moment: Moment) -> State:
    match state.phase:
        case "asking":
            others, due = state.others(state.master), cards.seats_to_choose(state)
            return _ask(state, moment.chance.sample("answerers", others, due), moment)
        case "answering":
            moment.announce(events.TimeUp(seats=state.silent))
            if state.aloud:
                return _enter(state, "judging", moment)
            return _show_answers(state, moment)
        case "judging":
            return _settle(state, jury.verdict(state, moment), moment)
    assert state.scorer is not None
    return _give_sip(state, state.scorer, state.roster.left_of(state.scorer), moment)


def leave(state: State, seat: int, moment: Moment) -> State:
    if state.phase == "sipping":
        return _next_master(state, moment) if seat == state.scorer else state

    before = state
    state = replace(
        state,
        answerers=tuple(other for other in state.answerers if other != seat),
        replies=tuple(reply for reply in state.replies if reply.seat != seat),
        votes=tuple(vote for vote in state.votes if vote.judge != seat),
    )
    if seat == state.master or not _can_go_on(state):
        moment.announce(events.CardDropped())
        return _next_master(state, moment)
    if state.phase == "judging" or state.aloud:
        if state.replies == before.replies:
            return _settle_if_all_voted(state, moment)
        # The leaver's answer is gone, so the judges vote again on the rest.
        state = replace(state, votes=())
        return state if state.aloud else _enter(state, "judging", moment)
    if state.phase == "answering" and not state.silent:
        return _show_answers(state, moment)
    return state


def result(state: State, reason: Reason) -> Result:
    return rank(state.roster, state.scores, reason)


# The Master draws a card and asks


def _draw_card(state: State, moment: Moment) -> State:
    state = replace(state, special=cards.draw_special(state, moment.chance), streak=0)
    moment.announce(events.CardDrawn(master=state.master, special=state.special))
    return _draw_question(state, moment)


def _draw_question(state: State, moment: Moment) -> State:
    again = state.special == "cut_and_switch"
    question = None if again else cards.draw(moment.content, state.options).question
    asked = cards.answerers(state)
    state = replace(state, question=question, answerers=asked, replies=(), votes=(), scorer=None)
    return _enter(state, "asking", moment)


def _named(state: State, seats: tuple[int, ...]) -> tuple[int, ...]:
    """Checks the seats that the Master named. Empty if the card decides who answers."""
    due = cards.seats_to_choose(state)
    if not due:
        if seats and tuple(sorted(seats)) != state.answerers:
            raise Invalid("seats", Text("this card decides who answers, so leave `seats` out"))
        return ()
    if len(seats) != due or len(set(seats)) != due:
        if due == 2:
            raise Invalid("seats", Text("name two different seats for a Classico"))
        raise Invalid("seats", Text("name the one seat to ask"))
    for seat in seats:
        _check_other(state, state.master, seat, "seats")
    return seats


def _ask(state: State, named: tuple[int, ...], moment: Moment) -> State:
    asked = state.answerers or tuple(sorted(named))
    moment.announce(events.Asked(master=state.master, seats=asked, question=state.question))
    last = state.last or LastAsked()
    state = replace(
        state,
        answerers=asked,
        replies=tuple(Reply(seat, None) for seat in asked if state.options.spoken),
        last=last if state.special == "cut_and_switch" else last.followed_by(state.question),
    )
    return _enter(state, "answering", moment)


# Those who were asked answer


def _answer(state: State, seat: int, text: str, moment: Moment) -> State:
    assert state.last
    if state.special == "cut_and_switch" and gist(text) in state.last.given:
        raise Refusal("same_answer", Text("That answer has been given. Think of a different one."))
    state = replace(state, replies=(*state.replies, Reply(seat, text)))
    if len(state.answerers) > 1:
        moment.announce(events.Answered(seat=seat))
    return state if state.silent else _show_answers(state, moment)


def _show_answers(state: State, moment: Moment) -> State:
    if not state.replies:
        return _settle(state, None, moment)
    assert state.last
    replies = moment.chance.shuffle("answers", state.replies)
    given = (*state.last.given, *(gist(reply.text) for reply in replies if reply.text))
    moment.announce(events.AnswersShown(answers=events.shown(replies)))
    state = replace(state, replies=replies, last=replace(state.last, given=given))
    return _enter(state, "judging", moment)


# The judges rule


def _vote(state: State, vote: Vote, moment: Moment) -> State:
    if len(jury.judges(state)) > 1:
        moment.announce(events.Voted(seat=vote.judge))
    return _settle_if_all_voted(replace(state, votes=(*state.votes, vote)), moment)


def _settle_if_all_voted(state: State, moment: Moment) -> State:
    return state if jury.undecided(state) else _settle(state, jury.verdict(state, moment), moment)


# The card is scored


def _settle(state: State, winner: int | None, moment: Moment) -> State:
    losers = tuple(seat for seat in state.answerers if seat != winner)
    if state.options.heatwave and losers:
        moment.announce(events.SipsTaken(seats=losers))
        state = replace(state, sips=_add(state.sips, 1, *losers))
    if winner is None:
        return _next_master(state, moment)
    if state.special == "shotgun" and state.streak + 1 < cards.SHOTGUN_QUESTIONS:
        return _draw_question(replace(state, streak=state.streak + 1), moment)
    if winner == cards.at_stake(state):
        moment.announce(events.CardKept(seat=winner))
        return _next_master(state, moment)
    return _score(state, winner, moment)


def _score(state: State, seat: int, moment: Moment) -> State:
    assert state.last
    points = cards.SHOTGUN_QUESTIONS if state.special == "shotgun" else 1
    scores = _add(state.scores, points, seat)
    if (robbed := cards.at_stake(state)) is not None:
        scores = _add(scores, -1, robbed)
    moment.announce(events.Scored(seat=seat, points=points, score=scores[seat], taken_from=robbed))

    state = replace(state, scores=scores, scorer=seat, last=replace(state.last, holder=seat))
    if scores[seat] >= state.options.target and not state.options.equal_turns:
        return replace(state, phase="done", ending="played")
    if state.options.heatwave:
        return _enter(state, "sipping", moment)
    return _next_master(state, moment)


def _give_sip(state: State, giver: int, seat: int, moment: Moment) -> State:
    moment.announce(events.SipGiven(seat=giver, to=seat))
    return _next_master(replace(state, sips=_add(state.sips, 1, seat)), moment)


def _next_master(state: State, moment: Moment) -> State:
    finish = FinishLine.of(state.roster, state.scores, state.options.target)
    if state.options.equal_turns:
        finish = finish.with_equal_turns(state.roster, state.master)
    if ending := finish.ending(at_turn_limit=state.card >= state.options.max_turns):
        return replace(state, ending=ending)
    finish.play_on(moment)
    master = state.roster.left_of(state.master)
    return _draw_card(replace(state, card=state.card + 1, master=master), moment)


# Small steps


def _enter(state: State, phase: Phase, moment: Moment) -> State:
    seconds = state.options.answer_s if phase == "answering" else state.options.wait_s
    return replace(state, phase=phase, ends=moment.after(seconds))


def _can_go_on(state: State) -> bool:
    """Whether the card still has somebody to ask, or an answer to judge."""
    if state.phase == "asking" and (due := cards.seats_to_choose(state)):
        return len(state.others(state.master)) >= due
    return bool(state.replies if state.phase == "judging" else state.answerers)


def _check_other(state: State, chooser: int, seat: int, field: str) -> None:
    if seat >= len(state.roster):
        raise Invalid(field, Text("the seats are 0 to {last}", last=len(state.roster) - 1))
    if seat == chooser:
        raise Invalid(field, Text("choose a seat other than your own"))
    if state.roster[seat].left:
        detail = Text("Seat {seat} has left the game. Choose another.", seat=seat)
        raise Refusal("seat_left", detail)


def _add(counts: tuple[int, ...], more: int, *seats: int) -> tuple[int, ...]:
    return tuple(count + more * (seat in seats) for seat, count in enumerate(counts))
