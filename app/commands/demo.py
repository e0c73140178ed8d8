from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from gamenight_client import Client, Tournament

commands = typer.Typer()

BOTS = ("Otter", "Heron", "Badger", "Lynx", "Puffin", "Marten", "Wren", "Stoat")
FAVOURITES, ROUNDS = 2, 3
# Bots move faster on short clocks, so with these options a game takes seconds.
SHORT_GAMES: dict[str, dict[str, Any]] = {
    "spedoh": {"clock_s": 4},
    "codestack": {"mode": "race", "silence_s": 1, "recap_s": 0, "max_turns": 8},
    "coodju": {"reader": "clue", "round_s": 1, "wait_s": 0.2, "max_turns": 4},
    "juduku": {"target": 3, "answer_s": 0.5, "wait_s": 0.5, "max_turns": 12},
    "morphology": {
        "pads": ["play", "play", "play"],
        "build_s": 1,
        "wait_s": 0.2,
        "max_turns": 6,
    },
}


@commands.command()
def demo(
    game: Annotated[str, typer.Option(help=f"One of {', '.join(SHORT_GAMES)}.")] = "spedoh",
) -> None:
    """Watch bots play a Swiss tournament, on a throwaway server. It needs no set-up."""
    import httpx

    from app.commands.setup import fail
    from app.commands.throwaway import throwaway_server
    from app.engine import Listing
    from gamenight_client import Client

    if (slug := "".join(filter(str.isalnum, game.lower()))) not in SHORT_GAMES:
        fail(f"there is no game {game!r}: the games are {Listing(SHORT_GAMES)}", 2)
    # A transport of its own keeps the client from going through the user's proxy.
    with throwaway_server() as url, Client(url, transport=httpx.HTTPTransport()) as client:
        tournament = _open(client.sign_up("Demo"), slug)
        _watch(tournament)
        _print_standings(tournament)


def _open(organiser: "Client", slug: str) -> "Tournament":
    game = next(game for game in organiser.games() if game.slug == slug)
    tournament = organiser.create_tournament(
        game.name, slug, "swiss", SHORT_GAMES[slug], rounds=ROUNDS
    )
    for seed, name in enumerate(BOTS):
        tournament.add_bot("hard" if seed < FAVOURITES else "easy", name)
    typer.echo(f"{game.name}: a Swiss tournament of {len(BOTS)} bots, in {ROUNDS} rounds.")
    tournament.start()
    return tournament


def _watch(tournament: "Tournament") -> None:
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    tables = len(BOTS) // tournament.table_size
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), "games")
    with Progress(*columns, TimeElapsedColumn()) as progress:
        bar = progress.add_task("Round 1", total=ROUNDS * tables)
        while not tournament.over:
            tournament.refresh(wait_s=1)
            played = tournament.round * tables - tournament.tables_left
            progress.update(bar, description=f"Round {tournament.round}", completed=played)


def _print_standings(tournament: "Tournament") -> None:
    from rich import box, print
    from rich.table import Column, Table

    levels = {entrant.id: entrant.bot for entrant in tournament.entrants}
    figures = ("Points", "Won", "Drawn", "Lost", "Buchholz", "Score")
    table = Table(
        "Rank", "Bot", "Level", *(Column(name, justify="right") for name in figures), box=box.SIMPLE
    )
    for s in tournament.standings():
        numbers = (s.points, s.wins, s.draws, s.losses, s.tiebreaks["buchholz"], s.score)
        table.add_row(
            str(s.rank), s.name, levels[s.entrant], *(f"{round(n, 2):,g}" for n in numbers)
        )
    print(table)
