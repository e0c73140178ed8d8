"""A nearest-neighbour search among labelled pictures."""

from collections.abc import Iterable, Sequence
from math import dist
from operator import sub
from statistics import fmean
from typing import Generic, TypeVar

from app.games.morphology.bots.sight import Dab, Vector, look_of, scaled_to

Label = TypeVar("Label")


class Index(Generic[Label]):
    def __init__(self, pictures: Iterable[tuple[Label, Sequence[Dab]]]) -> None:
        looks = [(label, look_of(dabs)) for label, dabs in pictures]
        self._average = tuple(map(fmean, zip(*(look for _, look in looks), strict=True)))
        self._looks: dict[Label, list[Vector]] = {}
        for label, look in looks:
            self._looks.setdefault(label, []).append(self._centred(look))

    def match(self, views: Iterable[Sequence[Dab]]) -> dict[Label, float]:
        """For each label, the best cosine between one of its pictures and one of these views."""
        asked = [self._centred(look_of(view)) for view in views]
        # Between unit vectors the distance gives the cosine, and `dist` is far quicker than a sum.
        return {
            label: 1 - min(dist(view, look) for view in asked for look in looks) ** 2 / 2
            for label, looks in self._looks.items()
        }

    def _centred(self, look: Vector) -> Vector:
        """How it differs from the average. Otherwise a shapeless picture would resemble all."""
        return scaled_to(1, map(sub, look, self._average))
