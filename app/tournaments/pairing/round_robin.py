"""Everyone meets everyone once, by the circle method."""

from app.tournaments.pairing.draw import Draw
from app.tournaments.tournament import Tournament


def pair(tournament: Tournament) -> Draw:
    """The schedule is fixed at the start. To meet someone who has withdrawn is a bye."""
    circle = [entrant.id for entrant in tournament.entrants]
    hub = None if len(circle) % 2 else circle.pop()
    turn, length = len(tournament.rounds), len(circle)
    circle = circle[turn:] + circle[:turn]

    # As the circle turns, everyone alternates between going first and second.
    meetings = [(hub, circle[0]) if turn % 2 else (circle[0], hub)]
    for step in range(1, length // 2 + 1):
        ahead, behind = circle[step], circle[-step]
        meetings.append((ahead, behind) if step % 2 else (behind, ahead))

    available = set(tournament.available)
    present = [tuple(id for id in meeting if id and id in available) for meeting in meetings]
    byes = [ids[0] for ids in present if len(ids) == 1]
    return Draw([ids for ids in present if len(ids) == 2], byes, length)
