from typing import Annotated

import typer

commands = typer.Typer(help="API keys, for integrations.", no_args_is_help=True)


@commands.command()
def create(name: Annotated[str, typer.Argument(help="What the key is for.")]) -> None:
    """Print a new key. It cannot be shown again."""
    from app.commands.setup import fail, is_missing, note, opened, read_settings
    from app.players import keys
    from app.storage.engines import describe
    from app.storage.migrate import migrate

    if not (name := name.strip()) or not name.isprintable():
        fail("a key's name must be one line of text")
    with opened(read_settings(), migrated=False) as database:
        is_new = is_missing(database)
        migrate(database)
        namesakes = database.write_now(lambda db: keys.active(db, name))
        typer.echo(database.write_now(lambda db: keys.create(db, name)))
        # Name the database: run in the wrong folder, this writes to one that no server uses.
        note(f"the key is in the database {describe(database.url)}")
        if is_new:
            note("that database is new: if your server has another, set GAMENIGHT_DATABASE_URL")
        # Duplicate names are allowed, so that a new key can be made before the old is revoked.
        for other in namesakes:
            note(f"{other.id} has that name too, and stays active: revoke either by its id")


@commands.command("list")
def list_keys() -> None:
    """Print each key's id, date, status and name."""
    from app.commands.setup import existing, note, read_settings
    from app.common.times import timestamp
    from app.players import keys
    from app.storage.engines import describe

    with existing(read_settings()) as database:
        if not (found := database.write_now(keys.all_keys)):
            note(f"there are no keys in the database {describe(database.url)}")
        for key in found:
            status = "revoked" if key.revoked_at else "active"
            typer.echo(f"{key.id}  {timestamp(key.created_at)}  {status:7}  {key.name}")


@commands.command()
def revoke(key: Annotated[str, typer.Argument(help="The key's id or name.")]) -> None:
    """End a key. Running servers notice within seconds."""
    from app.commands.setup import existing, fail, read_settings
    from app.players import keys

    with existing(read_settings()) as database:
        found = database.write_now(lambda db: keys.active(db, key.strip()))
        if not found:
            fail("no active key has that id or name: see `gamenight keys list`")
        if len(found) > 1:
            fail(f"{len(found)} keys have that name: give the id from `gamenight keys list`")
        database.write_now(lambda db: keys.revoke(db, db.merge(found[0])))
        typer.echo(f"Revoked {found[0].id} ({found[0].name}).")
