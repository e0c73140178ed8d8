"""The bot's calls are counted by the server, and what it prints is checked against the server."""

from collections import Counter

from prometheus_client.parser import text_string_to_metric_families

from gamenight_client import Client

CHANNELS, MEMBERS = 4, ("Ada", "Bo", "Cy")


def calls_made(server):
    calls = Counter()
    for family in text_string_to_metric_families(server.nobody.get("/metrics").text):
        for sample in family.samples:
            if sample.name == "gamenight_request_seconds_count":
                calls[sample.labels["operation"]] += int(sample.value)
    del calls["read_metrics"]
    return calls


def test_it_runs_many_channels_at_once_with_one_call_a_move(example, serve, new_database):
    server = serve(new_database("sqlite"), webhooks_allow_private="true")
    token, before = server.key().token, calls_made(server)
    bot = example("chat_bot", server.url, CHANNELS, key=token)
    printed = [line.split(": ", 1) for line in bot.stdout.read().splitlines()]
    assert bot.wait() == 0
    calls = calls_made(server) - before

    def said_to(reader):
        return [text for to, text in printed if to == reader]

    with Client(server.url, token) as key:
        assert list(key.webhooks) == []
        sessions = [key.session(listed.id) for listed in key.my_sessions()]
        moves = Counter(
            f"{session.game}_{move['name']}"
            for session in sessions
            for move in session.replay()["moves"]
            if move["kind"] == "act"
        )
        for session in sessions:
            assert session.result.reason == "played"
            assert said_to(session.tag) == [event.text for event in session.events]
            for name in MEMBERS if session.game == "spedoh" else ():
                board = key.as_player(f"{session.tag}/{name}").session(session.id).view["board"]
                rows = [text for text in said_to(f"{session.tag} @{name}") if "|" in text]
                assert rows[0] == "1 |  .  .  .  .  .  ."
                assert [list(map(int, row[3:].split())) for row in rows[-6:]] == board

    assert moves["spedoh_place"] == CHANNELS // 2 * len(MEMBERS) * 36
    assert moves["juduku_answer"] > 0
    assert calls == moves + Counter(
        create_webhook=1,
        delete_webhook=1,
        spedoh_create_session=CHANNELS // 2,
        juduku_create_session=CHANNELS // 2,
        create_player=CHANNELS * len(MEMBERS),
        join_session=CHANNELS * len(MEMBERS),
        start_session=CHANNELS,
    )

    # Every game had begun before a game of SPEDOH! ended.
    starts = [event.at for s in sessions for event in s.events if event.type == "started"]
    assert max(starts) < min(s.events[-1].at for s in sessions if s.game == "spedoh")
