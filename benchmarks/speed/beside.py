"""A move's cost in this checkout, beside its cost in others."""

import asyncio
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from benchmarks.speed import scripts
from benchmarks.speed.moves import over_http, over_sockets, tables_for
from benchmarks.speed.rig import AT_ONCE, Pinned, database, report
from tests.kit.server import ROOT

ROUNDS = 15


async def beside(others):
    """Each of `others` is a commit, or the folder of a checkout.

    The two servers play at the same moment on the same core, so whatever slows the machine slows
    both. That shows a difference of a percent or two, which taking turns does not.
    """
    script = scripts.script(scripts.spedoh)
    for other in others:
        with ExitStack() as held:
            servers = [_serve(held, root) for root in (ROOT, _checkout(held, other))]
            for name, way in [("HTTP", over_http), ("WebSockets", over_sockets)]:
                shares = [await _share_of_cpu(servers, script, way) for _ in range(ROUNDS)]
                low, _, high = quantiles(shares)
                figure = f"{median(shares):.1%} (quartiles {low:.1%} and {high:.1%})"
                report(f"CPU a move over {name}, as a share of {other}'s", figure)


async def _share_of_cpu(servers, script, way):
    tables = [await tables_for(server, script, AT_ONCE) for server in servers]
    plays = (way(server, its, script.moves) for server, its in zip(servers, tables, strict=True))
    ours, theirs = await asyncio.gather(*plays)
    return ours.cpu_us / theirs.cpu_us


def _serve(held, root):
    server = type("Checkout", (Pinned,), {"root": root})
    return held.enter_context(server(held.enter_context(database("SQLite"))))


def _checkout(held, name):
    if Path(name).is_dir():
        return Path(name)
    folder = held.enter_context(tempfile.TemporaryDirectory())
    archive = subprocess.check_output(["git", "archive", name], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return Path(folder)
