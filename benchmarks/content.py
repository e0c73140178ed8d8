"""Measure what loading all built-in content costs a process: `python -m benchmarks.content`.

That is every game's deck and the word list. Audio clips stay on disk until they are asked for.
Exits with 1 if the median run misses a target. Needs Linux or macOS.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from app import content
from app.registry import GAMES

RUNS = 7
TARGET_S = 0.5
TARGET_MB = 60


def peak_mb() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def load() -> tuple[float, float, int]:
    """The seconds taken, the growth of peak resident memory in MB, and the cards read."""
    before, start = peak_mb(), time.perf_counter()
    sources = [content.built_in(game) for game in GAMES.values()]
    seconds = time.perf_counter() - start
    return seconds, peak_mb() - before, sum(len(source.deck.cards) for source in sources)


def main() -> int:
    # Content is cached, so each run needs a process of its own.
    with ProcessPoolExecutor(max_workers=1, max_tasks_per_child=1) as pool:
        runs = [pool.submit(load).result() for _ in range(RUNS)]
    seconds, megabytes, cards = zip(*runs, strict=True)
    print(f"The word list and {cards[0]:,} cards, for {', '.join(GAMES)}; {RUNS} runs")
    print(f"time: median {median(seconds):.3f} s, worst {max(seconds):.3f} s")
    print(f"memory: median {median(megabytes):.1f} MB, worst {max(megabytes):.1f} MB")
    print(f"target: under {TARGET_S} s and {TARGET_MB} MB")
    return int(median(seconds) >= TARGET_S or median(megabytes) >= TARGET_MB)


if __name__ == "__main__":
    sys.exit(main())
