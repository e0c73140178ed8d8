"""The `gamenight` command, with a SPEDOH! in which each move holds up the loop.

So a few hundred players overload it, however fast the machine is. It sleeps and does not compute,
which leaves the cores to other tests.
"""

import os
import time
from dataclasses import replace

from app.cli import main
from app.games import spedoh
from app.registry import GAMES

MOVE_S = float(os.environ.get("GAMENIGHT_TEST_MOVE_S", 0.005))


def play_slowly(*arguments):
    time.sleep(MOVE_S)
    return spedoh.GAME.play(*arguments)


if __name__ == "__main__":
    GAMES["spedoh"] = replace(spedoh.GAME, play=play_slowly)
    main()
