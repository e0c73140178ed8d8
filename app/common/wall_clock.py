import time


def wall_ms() -> int:
    """Milliseconds since 1970, which is how times are stored on both databases."""
    return time.time_ns() // 1_000_000


def monotonic_ms() -> int:
    """For lengths of time: setting the machine's clock does not move it. Its zero is arbitrary."""
    return time.monotonic_ns() // 1_000_000
