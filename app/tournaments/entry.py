"""Entering, joining a team, and withdrawing."""

from dataclasses import replace
from itertools import count
from unicodedata import normalize

from app.codes import WrongCode
from app.engine import Invalid, Refusal, Sentences, Text
from app.tournaments.tournament import Entrant, Tournament


def enter(tournament: Tournament, entrant: Entrant) -> Tournament:
    """Entering twice changes nothing, and whoever withdrew comes back with their points."""
    if len(entrant.player_ids) > (most := tournament.plan.max_players):
        raise Invalid("player_ids", Text("an entrant of this game has at most {most}", most=most))
    entered = {tournament.entrant_of(id) for id in entrant.player_ids}
    if not any(entered):
        return _add(tournament, entrant)
    known = next(filter(None, entered))
    if len(entered) > 1 or (entrant.name and _folded(entrant.name) != _folded(known.name or "")):
        _require_open(tournament)
        raise _already_entered(tournament, known)
    return _bring_back(tournament, known)


def enter_bot(tournament: Tournament, who: str, bot: Entrant) -> Tournament:
    assert bot.bot
    tournament.require_organiser(who)
    taken = _names(tournament)
    names = (f"{bot.bot.title()} bot {number}" for number in count(1))
    name = bot.name or next(name for name in names if _folded(name) not in taken)
    return _add(tournament, replace(bot, name=name))


def join_team(tournament: Tournament, who: str, code: str) -> Tournament:
    if code == tournament.code:
        raise Invalid(
            "code", Text("that is the tournament's own; ask a team for theirs, or found one")
        )
    if not tournament.plan.team_size:
        raise WrongCode(Text("That is not this tournament's code. You need none to enter."))
    if (team := tournament.team_with(code)) is None:
        raise WrongCode(Text("No team of this tournament has that code."))
    if who in team.player_ids:
        return _bring_back(tournament, team)
    _require_open(tournament)
    if team.withdrawn:
        raise WrongCode(Text("The team that has that code has withdrawn."))
    if known := tournament.entrant_of(who):
        raise _already_entered(tournament, known)
    if len(team.player_ids) >= tournament.plan.max_players:
        detail = Text("That team is full: it has {size} players.", size=len(team.player_ids))
        raise Refusal("team_full", detail)
    return _with(tournament, replace(team, player_ids=(*team.player_ids, who)))


def withdraw(tournament: Tournament, who: str, id: str) -> Tournament:
    """Before the start the entrant is gone. After it, their results stay."""
    entrant = tournament.entrant(id)
    if who not in (*entrant.player_ids, entrant.sponsor):
        tournament.require_organiser(who)
    tournament.require("registering", "running")
    if tournament.status == "registering":
        return replace(tournament, entrants=tuple(e for e in tournament.entrants if e.id != id))
    if entrant.withdrawn:
        return tournament
    return _with(tournament, replace(entrant, withdrawn=True))


def _add(tournament: Tournament, entrant: Entrant) -> Tournament:
    _require_open(tournament)
    if len(tournament.entrants) >= (most := tournament.plan.max_entrants):
        detail = Text("This tournament is full: it takes {most} entrants.", most=most)
        raise Refusal("tournament_full", detail)
    if entrant.name and _folded(entrant.name) in _names(tournament):
        detail = Text("Another entrant is called {name}. Pick another name.", name=entrant.name)
        raise Refusal("name_taken", detail)
    return replace(tournament, entrants=(*tournament.entrants, entrant))


def _bring_back(tournament: Tournament, entrant: Entrant) -> Tournament:
    if not entrant.withdrawn:
        return tournament
    _require_open(tournament)
    return _with(tournament, replace(entrant, withdrawn=False))


def _names(tournament: Tournament) -> set[str]:
    return {_folded(entrant.name) for entrant in tournament.entrants if entrant.name}


def _folded(name: str) -> str:
    return normalize("NFKC", name).casefold()


def _with(tournament: Tournament, changed: Entrant) -> Tournament:
    entrants = tuple(changed if e.id == changed.id else e for e in tournament.entrants)
    return replace(tournament, entrants=entrants)


def _require_open(tournament: Tournament) -> None:
    rounds_to_come = len(tournament.rounds) < (tournament.length or 0)
    if tournament.plan.format == "swiss" and rounds_to_come:
        tournament.require("registering", "running")
    else:
        tournament.require("registering")


def _already_entered(tournament: Tournament, known: Entrant) -> Refusal:
    if tournament.status == "registering":
        advice = Text("Withdraw first.")
    elif known.withdrawn:
        advice = Text("After the start you can only come back as you were: give no name or code.")
    else:
        advice = Text("After the start that cannot be changed.")
    entered = Text("You have entered already.")
    if known.name:
        entered = Text("You have entered as {name} already.", name=known.name)
    return Refusal("already_entered", Sentences(entered, advice))
