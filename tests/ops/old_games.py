"""Making games old, by moving their stored dates back, and having them pruned."""

from app.common.times import DAY_MS
from tests.kit.server import eventually, ok
from tests.ops.tools import log_lines, tables


def finished(server, game="spedoh", seats=2, **body):
    party = server.party(game, seats, **body)
    for seat in reversed(range(seats)):
        if party.doc()["status"] == "playing":
            ok(party.players[seat].delete(f"{party.shared}/seats/{seat}"))
    assert party.doc()["status"] == "finished"
    return party


def age(url, days, *ids):
    with tables(url) as sql:
        update = f"UPDATE sessions SET ended_at = ended_at - {round(days * DAY_MS)} WHERE id = :id"
        sql(update, *({"id": id} for id in ids))


def pruned_by(*servers):
    return sum(line.get("games", 0) for server in servers for line in log_lines(server))


def restart_and_prune(server, days):
    """Gives how many games it has pruned."""
    server.stop()
    before = pruned_by(server)
    server.settings["keep_games_days"] = days
    server.start()
    return eventually(lambda: pruned_by(server) - before)
