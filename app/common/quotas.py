"""Limits on how many of a thing one caller may keep."""

from collections.abc import Callable
from dataclasses import dataclass

from app.engine import Message, TooSoon
from app.settings import Settings

RETRY_IN_MS = 10_000


class QuotaFull(TooSoon):
    """Unlike a rate limit, it does not pass by itself: the caller must end or delete something."""

    def __init__(self, detail: Message, variable: str) -> None:
        super().__init__(detail, RETRY_IN_MS)
        self.variable = variable


@dataclass(frozen=True, slots=True)
class Quota:
    setting: str
    limit: int
    explain: Callable[[int], Message]
    """Says that this many is the limit."""
    key_factor: int = 1
    enforced: bool = True

    @classmethod
    def of(cls, settings: Settings, setting: str, explain: Callable[[int], Message]) -> "Quota":
        """One that is larger for an API key, and is switched off with the rate limits."""
        limit = getattr(settings, setting)
        return cls(setting, limit, explain, settings.key_factor, settings.rate_limits)

    def check(self, has: int, *, is_key: bool = False) -> None:
        """Refuse one more to a caller who `has` this many."""
        limit = self.limit * (self.key_factor if is_key else 1)
        if self.enforced and has >= limit:
            raise QuotaFull(self.explain(limit), f"GAMENIGHT_{self.setting.upper()}")
