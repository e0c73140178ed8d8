"""Juduku's bots: `filler` only keeps a seat warm, while `easy` and `hard` answer the question."""

from app.engine import Bot
from app.games.juduku.bots import filler
from app.games.juduku.bots.levels import Level

_LEVELS = {
    "easy": Level(thinks_s=(4, 7), too_late=0.3),
    "hard": Level(thinks_s=(2, 4), too_late=0.1),
}
BOTS = {
    "filler": Bot(filler.pace, filler.move),
    **{name: Bot(level.pace, level.move) for name, level in _LEVELS.items()},
}
