"""SPEDOH!: everyone fills a board of their own from the same numbers, against one clock."""

from dataclasses import replace

from app.engine import Clock, Moment, Question, Reason, Refusal, Result, Roster, Text, put, rank
from app.games.spedoh.actions import Place
from app.games.spedoh.board import CROSSING, LINES, NUMBERS, SIZE, SQUARES, Board
from app.games.spedoh.events import BoardFilled, LineFilled, Placed, TimeUp
from app.games.spedoh.state import Options, State


def set_up(options: Options, roster: Roster, moment: Moment) -> State:
    return State(
        roster=roster,
        deal=moment.chance.sample("deal", NUMBERS, SQUARES),
        boards=(Board(),) * len(roster),
        ends=moment.after(options.clock_s),
    )


def clocks(state: State) -> list[Clock]:
    return [Clock("game", state.ends)]


def question(state: State, seat: int) -> Question | None:
    board = state.boards[seat]
    return None if board.full else Question((Place,), about=board.placed)


def place(state: State, seat: int, action: Place, moment: Moment) -> State:
    board = state.boards[seat]
    square = action.row * SIZE + action.col
    if board.squares[square] is not None:
        detail = Text("That square already has a number. Choose an empty one.")
        raise Refusal("square_taken", detail)

    number = state.deal[board.placed]
    squares = put(board.squares, square, number)
    moment.announce(Placed(seat=seat, number=number, row=action.row, col=action.col), to=[seat])

    colours = board.colours
    for at in CROSSING[square]:
        line = LINES[at]
        if (colour := line.colour(squares)) != "open":
            colours = put(colours, at, colour)
            filled = LineFilled(seat=seat, kind=line.kind, index=line.number, state=colour)
            moment.announce(filled, to=[seat])

    board = Board(squares, colours)
    if board.full:
        board = replace(board, time_bonus=max(0, state.ends - moment.now) // 1000)
        moment.announce(BoardFilled(seat=seat, score=board.score))
    return _end_if_all_done(replace(state, boards=put(state.boards, seat, board)))


def run_out(state: State, clock: Clock, moment: Moment) -> State:
    moment.announce(TimeUp())
    return replace(state, ending="played")


def leave(state: State, seat: int, moment: Moment) -> State:
    return _end_if_all_done(state)


def result(state: State, reason: Reason) -> Result:
    scores = [board.score for board in state.boards]
    return rank(state.roster, scores, reason, finished=state.boards[0].full)


def _end_if_all_done(state: State) -> State:
    if all(state.boards[seat].full for seat in state.roster.present):
        return replace(state, ending="played")
    return state
