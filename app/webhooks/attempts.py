"""What is sent, what came of it, and when to try again."""

import random
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from app.common.times import DAY_MS

BACK_OFF = 3
JITTER = 0.1
LONGEST_WAIT_MS = DAY_MS // 3
GIVE_UP_AFTER_MS = 3 * DAY_MS
MAX_HISTORY = 30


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


def next_try(created_at: int, failures: int, now: int, first_retry_s: float) -> int | None:
    """None once it is time to give up."""
    if now - created_at >= GIVE_UP_AFTER_MS:
        return None
    wait_ms: float = min(first_retry_s * 1000 * BACK_OFF ** (failures - 1), LONGEST_WAIT_MS)
    return now + round(wait_ms * random.uniform(1 - JITTER, 1 + JITTER))
