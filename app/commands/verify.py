import gc
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()

LONGEST_LINE = 500


@commands.command()
def verify(
    files: Annotated[list[str], typer.Argument(help="Saved replays, or - for standard input.")],
) -> None:
    """Play replays again, offline. Exits 0 if all fits, 1 if not, and 2 under other rules."""
    # JSON has no cycles, and looking for them among many small lists takes longer than parsing.
    gc.set_threshold(1_000_000)
    statuses = {_verify(file, f"{_printable(file)}: " if len(files) > 1 else "") for file in files}
    raise typer.Exit(1 if 1 in statuses else max(statuses))


def _verify(file: str, label: str) -> int:
    from app.engine import Plural
    from app.registry import GAMES
    from app.replay import checking
    from app.replay.errors import Mismatch, OtherRules

    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as opened:
            replay, move_count = checking.verify(opened, GAMES)
    except OSError as error:
        return _refuse(f"cannot read {file}: {error.strerror}", 1)
    except Mismatch as mismatch:
        return _refuse(f"{label}{mismatch}", 1)
    except OtherRules as other:
        return _refuse(f"{label}{other}", 2)

    moves = Plural("{count:,} move", "{count:,} moves", move_count)
    typer.echo(f"{label}Verified: {GAMES[replay.game].name}, {replay.status} after {moves}.")
    if result := replay.result:
        for place in result.standings:
            won = ", won" if place.seat in result.winners else ""
            typer.echo(f"  {place.rank}. seat {place.seat}: {place.score}{won}")
    typer.echo(f"seed_hash  {replay.seed_hash}\ndigest     {replay.digest}")
    return 0


def _refuse(reason: str, status: int) -> int:
    typer.echo(f"gamenight: {_printable(reason)}", err=True)
    return status


def _printable(text: str) -> str:
    """Escapes control characters, so that a file or its name cannot control the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:LONGEST_LINE])
