import time


def wall_ms() -> int:
    """Milliseconds since 1970, which is how times are stored on both databases."""
    return time.time_ns() // 1_000_000
