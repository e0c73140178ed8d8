"""`filler` only fills a seat. `easy` and `hard` build and guess the words of a library."""

from app.engine import Bot
from app.games.morphology.bots import filler
from app.games.morphology.bots.skilled import EASY, HARD

BOTS = {
    "filler": Bot(filler.pace, filler.move),
    "easy": Bot(EASY.pace, EASY.move),
    "hard": Bot(HARD.pace, HARD.move),
}
