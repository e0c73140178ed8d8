from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """Random numbers that a replay can repeat: a hash of the seed, a purpose and a counter.

    Python's `random` may change its sequence between versions. Each purpose has its own counter,
    so an extra roll of the dice does not change the deal.
    """

    def __init__(self, seed: str, used: Mapping[str, int] | None = None) -> None:
        self._seed = seed
        self.used = dict(used or {})

    def below(self, purpose: str, limit: int) -> int:
        counter = self.used.get(purpose, 0)
        self.used[purpose] = counter + 1
        digest = sha256(f"{purpose}:{counter}:{self._seed}".encode()).digest()
        return int.from_bytes(digest) % limit

    def between(self, purpose: str, low: float, high: float) -> float:
        return low + (high - low) * self.below(purpose, 2**53) / 2**53

    def happens(self, purpose: str, probability: float) -> bool:
        return self.between(purpose, 0, 1) < probability

    def pick(self, purpose: str, items: Sequence[T]) -> T:
        return items[self.below(purpose, len(items))]

    def sample(self, purpose: str, items: Iterable[T], size: int) -> tuple[T, ...]:
        pool = list(items)
        return tuple(pool.pop(self.below(purpose, len(pool))) for _ in range(size))

    def shuffle(self, purpose: str, items: Sequence[T]) -> tuple[T, ...]:
        return self.sample(purpose, items, len(items))
