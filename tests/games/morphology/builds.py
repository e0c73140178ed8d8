"""Three things that anybody should be able to guess, as the `pieces` of an `arrange`."""

from math import cos, radians, sin

from app import content
from app.games.morphology import GAME


def at(id, x, y, rotation=0):
    return {"id": id, "x": x, "y": y, "rotation": rotation}


def from_the_library(word):
    full = dict(content.built_in(GAME).library.find(word).builds)["full"]
    return [piece.model_dump(exclude_none=True) for piece in full]


def arc(x, y, width, height, degrees):
    return [[round(x + width * cos(a)), round(y + height * sin(a))] for a in map(radians, degrees)]


HOUSE = [
    {"id": "string-0", "points": [[570, 290], [600, 245], [580, 205], [630, 165], [620, 120]]},
    at("cube-0", 570, 335),
    at("cube-1", 570, 393),
    *(at(f"stick-{n}", x, 620, 90) for n, x in enumerate([270, 630])),
    *(at(f"stick-{2 + n}", x, 745) for n, x in enumerate([390, 510])),
    *(at(f"stick-{4 + n}", x, 492) for n, x in enumerate([370, 530])),
    at("stick-6", 348, 415, -37),
    at("stick-7", 552, 415, 37),
    *(at(f"cube-{8 + n}", 450, y) for n, y in enumerate([705, 647])),
    *(at(f"cube-{12 + n}", x, 580) for n, x in enumerate([345, 555])),
    at("person-0", 760, 680),
]
FACE = [
    {"id": "string-0", "points": arc(500, 500, 300, 330, range(0, 361, 6))},
    *(at(f"ring-{n}", x, 410) for n, x in enumerate([390, 610])),
    *(at(f"bead-{n}", x, 420) for n, x in enumerate([390, 610])),
    at("cube-4", 500, 545, 45),
    *(at(f"bead-{8 + n}", *xy) for n, xy in enumerate(arc(500, 600, 130, 95, (45, 75, 105, 135)))),
    *(at(f"bead-{2 + n}", *xy) for n, xy in enumerate(arc(500, 600, 140, 95, (15, 165)))),
]
FISH = [
    {"id": "string-0", "points": arc(450, 500, 270, 160, range(0, 361, 10))},
    at("stick-0", 820, 425, -37),
    at("stick-1", 820, 575, 37),
    at("stick-2", 915, 500, 90),
    at("bead-0", 280, 465),
    *(at(f"cube-{4 + n}", x, 500, 45) for n, x in enumerate([430, 515, 600])),
    *(at(f"bead-{12 + n}", *xy) for n, xy in enumerate([(130, 400), (100, 300), (140, 200)])),
]
