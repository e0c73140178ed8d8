"""The `gamenight` command, with bugs put into SPEDOH!. A session's `clock_s` picks its bug."""

from dataclasses import replace

from app.cli import main
from app.engine import Bot, ms
from app.games import spedoh
from app.games.spedoh.actions import Place
from app.registry import GAMES

RUN_OUT_FAILS, LEAVE_FAILS_TOO, SOUND = 0.3, 0.4, 0.5


def failing(rule, *bugs):
    def with_bug(state, *arguments):
        if state.ends in map(ms, bugs):
            raise ZeroDivisionError
        return rule(state, *arguments)

    return with_bug


BUGGY = replace(
    spedoh.GAME,
    run_out=failing(spedoh.GAME.run_out, RUN_OUT_FAILS, LEAVE_FAILS_TOO),
    leave=failing(spedoh.GAME.leave, LEAVE_FAILS_TOO),
    bots={
        "stubborn": Bot(pace=lambda _: 10, move=lambda _: Place(row=0, col=0)),
        "crashing": Bot(pace=lambda _: 10, move=lambda _: 1 / 0),
    },
)

if __name__ == "__main__":
    GAMES["spedoh"] = BUGGY
    main()
