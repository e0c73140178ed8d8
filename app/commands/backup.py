import signal
from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def backup(
    file: Annotated[Path, typer.Argument(help="Where to. An earlier backup there is replaced.")],
) -> None:
    """Copy the database to a file. Servers may go on running."""
    from app.commands.setup import fail, read_settings
    from app.storage.backup import back_up
    from app.storage.engines import UnusableDatabase, describe, parse_url

    # Treat SIGTERM like Ctrl-C, so that the unfinished copy is deleted.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        source = parse_url(read_settings().database_url)
        back_up(source, file)
    except UnusableDatabase as error:
        fail(str(error))
    typer.echo(f"Backed up {describe(source)} to {file} ({file.stat().st_size:,} bytes).")
