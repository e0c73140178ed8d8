import argparse
import os
import resource

import uvloop

from benchmarks.speed.beside import beside
from benchmarks.speed.crowd import crowd, start
from benchmarks.speed.fan_out import fan_out
from benchmarks.speed.growth import longer_games, more_games
from benchmarks.speed.moves import games, moves, one_move
from benchmarks.speed.overload import overload
from benchmarks.speed.recovery import recovery
from benchmarks.speed.rig import CORES
from benchmarks.speed.worst_caller import worst_caller

_ALL = (
    moves,
    games,
    one_move,
    fan_out,
    more_games,
    longer_games,
    crowd,
    start,
    recovery,
    overload,
    worst_caller,
)
PARTS = {part.__name__: part for part in _ALL}

parser = argparse.ArgumentParser("scripts/benchmark", description="Needs Linux and two idle cores.")
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
parser.add_argument(
    "--beside", nargs="+", default=[], metavar="COMMIT", help="compare a move's CPU with these"
)
arguments = parser.parse_args()
wanted = arguments.parts or ([] if arguments.beside else list(PARTS))
if unknown := set(wanted) - set(PARTS):
    parser.error(f"there is no part called {min(unknown)}")

most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
os.sched_setaffinity(0, {CORES[-1]})
for name in wanted:
    uvloop.run(PARTS[name]())
if arguments.beside:
    uvloop.run(beside(arguments.beside))
