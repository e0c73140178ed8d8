"""Who wins between equals: python -m benchmarks.fairness [--games N] [--without] [TABLE ...]

Bots of one level play seeded games by the real rules, in game time, with `equal_turns`.
Exits with 1 if a side's share of the wins is not fair.
"""

import argparse
import sys
from collections import Counter
from statistics import fmean

from app.registry import GAMES
from tests.kit.match import Match

GOAL_POINTS = 4
LEVEL = "easy"
# By name: the game, its seats as a number or as each seat's team, and any other options.
TABLES = {
    "coodju": ("coodju", [0, 1, 0, 1], {}),
    "juduku": ("juduku", 4, {}),
    "morphology": ("morphology", [0, 1, 0, 1], {}),
    "morphology-short": ("morphology", [0, 1, 0, 1], {"pads": ["play", "roll", "pick3"]}),
}


def play(table, number, equal_turns):
    """The sides that won or drew, all the sides, and the minutes that the game took."""
    slug, seats, options = TABLES[table]
    bots = dict.fromkeys(range(seats if isinstance(seats, int) else len(seats)), LEVEL)
    seed, options = f"game {number}", {**options, "equal_turns": equal_turns}
    match = Match(GAMES[slug], seats, bots=bots, id=seed, seed=seed, **options)
    match.play_out()
    roster = match.state.roster
    winners = {roster.side_of(seat) for seat in match.session.result.winners}
    return winners or set(roster.sides), roster.sides, match.now / 60_000


def measure(table, games, equal_turns):
    """Prints a row of the table. Returns how many points the worst share is from a fair one."""
    wins, lengths = Counter(), []
    for number in range(games):
        winners, sides, minutes = play(table, number, equal_turns)
        wins.update(dict.fromkeys(winners, 1 / len(winners)))
        lengths.append(minutes)
    shares = [100 * wins[side] / games for side in sides]
    off = max(abs(share - 100 / len(sides)) for share in shares)
    listed = " ".join(f"{share:5.1f}" for share in shares)
    print(f"{table:18}{fmean(lengths):8.1f}{off:12.1f}   {listed}", flush=True)
    return off


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--without", action="store_true", help="leave `equal_turns` off")
    arguments = parser.parse_args()
    if arguments.games < 1 or not set(arguments.tables) <= set(TABLES):
        parser.error(f"give 1 or more games, and tables from: {', '.join(TABLES)}")
    print(f"{'table':18}{'minutes':>8}{'points off':>12}   % of wins, by side")
    tables = arguments.tables or TABLES
    worst = max(measure(table, arguments.games, not arguments.without) for table in tables)
    if worst > GOAL_POINTS and not arguments.without:
        sys.exit(f"no side should be more than {GOAL_POINTS} points from its fair share")


if __name__ == "__main__":
    main()
