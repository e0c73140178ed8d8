"""What is sent, what came of it, and when to try again."""

import random
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from app.common.times import DAY_MS, HOUR_MS

BACK_OFF = 3
JITTER = 0.1
LONGEST_WAIT_MS = DAY_MS // 3
GIVE_UP_AFTER_MS = 3 * DAY_MS
MAX_HISTORY = 30
# A game's later messages wait behind one with `views`, while its clocks run.
URGENT_FOR_MS, LONGEST_URGENT_WAIT_MS = HOUR_MS, 15_000


@dataclass(frozen=True, slots=True)
class OutgoingRequest:
    """A delivery that is ready to be signed and sent."""

    id: str
    webhook_id: str
    url: str = field(repr=False)
    secret: str = field(repr=False)
    body: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Attempt:
    at: int
    duration_ms: int
    status: int | None = None
    error: str | None = None
    """Why there is no `status`."""

    @property
    def succeeded(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


HISTORY = TypeAdapter(list[Attempt])


def next_try(
    created_at: int, failures: int, now: int, first_retry_s: float, *, holds_others: bool = False
) -> int | None:
    """None once it is time to give up."""
    if now - created_at >= GIVE_UP_AFTER_MS:
        return None
    urgent = holds_others and now - created_at < URGENT_FOR_MS
    longest_ms = LONGEST_URGENT_WAIT_MS if urgent else LONGEST_WAIT_MS
    wait_ms: float = min(first_retry_s * 1000 * BACK_OFF ** (failures - 1), longest_ms)
    return now + round(wait_ms * random.uniform(1 - JITTER, 1 + JITTER))
