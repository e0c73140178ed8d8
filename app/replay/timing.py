"""Checks each recorded move's time against the clocks that were running."""

from app.engine import Clock
from app.replay.errors import Mismatch
from app.replay.format import ReplayMove

# The most that GAMENIGHT_TIMER_SLACK_MS lets a server wait before it runs a clock out.
MOST_SLACK_MS = 2000
# The idle timer may fire late, so a game can end or pause just after a clock was due.
MOST_IDLE_LAG_MS = 5000


def due(clock: Clock, grace_ms: int, slack_ms: int = 0) -> int:
    return clock.ends + (grace_ms + 1 + slack_ms if clock.grace else 0)


def clock_that_ran_out(move: ReplayMove, running: list[Clock], grace_ms: int) -> Clock:
    seat = move.seats[0] if move.seats else None
    clock = next((c for c in running if (c.name, c.seat) == (move.name, seat)), None)
    if clock is None:
        raise Mismatch("no such clock was running")
    if move.time_ms < (earliest := due(clock, grace_ms)):
        raise Mismatch(
            f"it is at {move.time_ms} ms, but that clock was not due until {earliest} ms"
        )
    for other in running:
        if all(due(other, grace_ms, s) < due(clock, grace_ms, s) for s in (0, MOST_SLACK_MS)):
            raise Mismatch(f"the `{other.name}` clock should have run out first")
    return clock


def check_none_skipped(move: ReplayMove, running: list[Clock], grace_ms: int) -> None:
    lag_ms = 0 if move.kind == "act" else MOST_IDLE_LAG_MS
    for clock in running:
        if move.time_ms >= due(clock, grace_ms, MOST_SLACK_MS) + lag_ms:
            ended = f"the `{clock.name}` clock had ended at {clock.ends} ms"
            raise Mismatch(f"it is at {move.time_ms} ms, but {ended} and was not run out")
