import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

if TYPE_CHECKING:
    from app.storage.database import Database, DbSession
    from app.storage.tables.players import KeyRow
    from app.storage.tables.webhooks import WebhookRow

T = TypeVar("T")
KeyName = Annotated[str, typer.Argument(help="The key's id or name.")]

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
        for other in namesakes:
            note(f"{other.id} has that name too, and stays active: revoke either by its id")
        if namesakes:
            note("to keep a key's players and webhooks, use `gamenight keys rotate`")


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
def rotate(
    key: KeyName,
    now: Annotated[
        bool,
        typer.Option(
            "--now", help="For a leak: end the old secret and its players' tokens at once."
        ),
    ] = False,
) -> None:
    """Print a new secret for the same key. The old one ends when the new one is first used."""
    from app.commands.setup import existing, note, read_settings
    from app.players import keys
    from app.players.identities import POLL_S
    from app.webhooks import endpoints

    with existing(read_settings()) as database:
        found, secret = _change(database, key, keys.reset if now else keys.rotate)
        typer.echo(secret)
        if not now:
            note(f"the old secret of {found.id} ({found.name}) works until this one is first used")
            return
        webhooks = database.write_now(lambda db: endpoints.live(db, found.id))
    # Running servers have noticed by the time that we say so.
    time.sleep(POLL_S * 1.5)
    note(f"the old secret of {found.id} ({found.name}) has ended, and so have its players' tokens")
    if not webhooks:
        note("it has no active webhooks")
        return
    note("its webhooks go on: for any that is not yours, send DELETE /v1/webhooks/{id}")
    for webhook in sorted(webhooks, key=lambda each: each.created_at):
        typer.echo(_describe(webhook), err=True)


@commands.command()
def revoke(key: KeyName) -> None:
    """End a key. Running servers notice within seconds."""
    from app.commands.setup import existing, read_settings
    from app.players import keys

    with existing(read_settings()) as database:
        found, _ = _change(database, key, keys.revoke)
        typer.echo(f"Revoked {found.id} ({found.name}).")


def _change(
    database: "Database", id_or_name: str, change: Callable[["DbSession", "KeyRow"], T]
) -> tuple["KeyRow", T]:
    """Apply `change` to the one active key that has this id or name."""
    from app.commands.setup import fail
    from app.players import keys

    def work(db: "DbSession") -> tuple["KeyRow", T]:
        found = keys.active(db, id_or_name.strip())
        if len(found) > 1:
            fail(f"{len(found)} keys have that name: give the id from `gamenight keys list`")
        if not found or not keys.lock_if_active(db, found[0]):
            fail("no active key has that id or name: see `gamenight keys list`")
        return found[0], change(db, found[0])

    return database.write_now(work)


def _describe(webhook: "WebhookRow") -> str:
    from app.common.times import timestamp

    switches = [name for name in ("players", "views") if getattr(webhook, name)]
    return "  ".join([webhook.id, timestamp(webhook.created_at), webhook.url, *switches])
