import json
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image, ImageColor

from app.registry import GAMES
from app.replay.checking import verify
from tests.games.morphology.builds import FACE, FISH, HOUSE, at, from_the_library
from tests.kit.server import ROOT, ok, refusal


def party_of(server, teams=2, **options):
    """Seat n is on team n modulo the teams."""
    body = {"seed": "lily", "options": {"teams": teams, **options}}
    return server.party("morphology", 2 * teams, **body)


def begin(party):
    """Makes the picks that are due, and returns the builder's view."""
    view = party.doc()["view"]
    while view["phase"] == "picking":
        view = party.act(view["pickers"][0], "pick", piece=view["pool"][-1])["view"]
    return party.act(view["builders"][0], "begin")["view"]


def picture(caller, party, **params):
    response = caller.get(f"{party.url}/table.png", params=params)
    assert (response.status_code, response.headers["content-type"]) == (200, "image/png")
    return Image.open(BytesIO(response.content))


def is_empty(image):
    return len(image.getcolors(2**24)) == 1


def colour_at(image, x, y):
    return image.getpixel((x * image.width // 1000, y * image.height // 1000))


@pytest.fixture
def box(sqlite_server):
    return ok(sqlite_server.nobody.get("/v1/morphology/pieces"))


@pytest.mark.parametrize(("teams", "spoken"), [(2, False), (4, False), (2, True)])
def test_a_game_is_played_to_the_final_lily_pad(server, teams, spoken):
    party, twists = party_of(server, teams, spoken=spoken), set()
    while party.doc()["status"] == "playing":
        view = begin(party)
        builder, id = view["builders"][0], view["allowed"][0]
        line = {"id": id, "points": [[100, 100], [900, 900]]}
        party.act(builder, "arrange", pieces=[line if id == "string-0" else at(id, 500, 500)])
        teammate = (builder + teams) % (2 * teams)
        assert [p["id"] for p in party.doc(teammate)["view"]["tables"][0]["pieces"]] == [id]
        if spoken:
            party.act(builder, "accept")
        else:
            party.act(teammate, "guess", word=f"the {view['word'].upper()}")
        twists.add(view["twist"])

    doc = party.doc()
    assert doc["view"]["frogs"] == [9] + [8] * (teams - 1)
    assert (doc["result"]["winners"], doc["result"]["reason"]) == ([0, teams], "played")
    assert teams == 2 or len(twists) == 8


def test_nothing_that_a_guesser_or_spectator_can_fetch_has_the_word(server):
    party = party_of(server, words="hard")
    word = begin(party)["word"]
    party.act(0, "arrange", pieces=FISH)
    paths = [f"{party.url}?after=0", f"{party.url}/table.png"]
    paths += [f"{party.shared}/choices", f"{party.shared}/replay"]

    def announce(caller):
        guess = caller.post(f"{party.url}/actions/guess", json={"word": "carp"})
        replies = [guess, *map(caller.get, paths)]
        return [reply.url for reply in replies if word in f"{reply.headers} {reply.text}"]

    assert announce(party.host)
    for caller in [*party.players[1:], server.nobody]:
        assert announce(caller) == []


def test_with_eyes_closed_the_builder_sees_no_position_until_the_turn_is_over(server):
    party = party_of(server, pads=["roll", "play"], die_faces=["eyes_closed"])
    word = begin(party)["word"]
    reply = party.act(0, "arrange", pieces=HOUSE)
    for shown in (reply, party.doc(0, after=0), ok(server.nobody.get(f"{party.url}?after=0"))):
        assert '"x"' not in json.dumps(shown)
    assert is_empty(picture(party.host, party))
    assert is_empty(picture(server.nobody, party))
    landed = picture(party.players[2], party)
    assert not is_empty(landed)

    party.act(2, "guess", word=word)
    assert picture(party.host, party).tobytes() == landed.tobytes()


def test_spectators_may_be_let_see_what_the_builder_does_not(server):
    party = party_of(server, pads=["roll"], die_faces=["eyes_closed"], spectators_see=True)
    begin(party)
    party.act(0, "arrange", pieces=HOUSE)
    assert ok(server.nobody.get(f"{party.url}?after=0"))["events"][-1]["type"] == "arranged"
    assert not is_empty(picture(server.nobody, party))
    assert '"x"' not in json.dumps(party.doc(0, after=0))
    assert is_empty(picture(party.host, party))


def test_one_team_is_recorded_by_the_turns_that_it_took(server):
    party = party_of(server, teams=1, pads=["play", "play"], lenient=True)
    for guesser in (1, 0):
        doc = party.act(guesser, "guess", word=f"its a {begin(party)['word']}")
    assert doc["prompt"] == "The game is over: Ada and Bo won."
    (record,) = (r for r in ok(party.host.get("/v1/players/me/stats"))["items"] if r["games"])
    assert (record["wins"], record["fewest_rounds"], record["best_score"]) == (1, 2, None)


def test_a_refused_arrange_names_its_cause_and_changes_nothing(server):
    party = party_of(server, pads=["roll"], die_faces=["string_only"])
    begin(party)
    string = {"id": "string-0", "points": [[0, 0], [1000, 1000]]}
    seq = party.act(0, "arrange", pieces=[string])["seq"]
    for piece, field, words in [
        (at("cube-0", 1001, 0), "pieces.0.x", "1000"),
        (at("dragon-0", 0, 0), "pieces.0.id", "no such piece"),
        (string | {"points": [[0, 0], [1000, 1000], [0, 0]]}, "pieces.0.points", "2,829"),
    ]:
        response = party.send(0, "arrange", pieces=[piece])
        assert refusal(response) == (422, "invalid")
        (error,) = response.json()["errors"]
        assert (error["field"], words in error["message"]) == (field, True)
    forbidden = party.send(0, "arrange", pieces=[at("cube-0", 0, 0)], remove=["string-0"])
    assert refusal(forbidden) == (409, "piece_not_allowed")
    assert party.doc()["seq"] == seq


def test_the_picture_follows_the_description_of_the_pieces(sqlite_server, box):
    looks = {piece["id"]: piece for piece in box["pieces"]}
    assert (len(looks), box["size"]) == (52, 1000)
    party = party_of(sqlite_server)
    begin(party)
    pieces = [
        at("cube-0", 100, 100) | {"layer": 1},
        at("cube-4", 130, 100),
        at("stick-0", 500, 500, rotation=45),
        at("ring-0", 800, 200),
        {"id": "string-0", "points": [[100, 900], [400, 900]]},
    ]
    party.act(0, "arrange", pieces=pieces)
    image = picture(sqlite_server.nobody, party)
    for place, colour in {
        (115, 100): looks["cube-0"]["shapes"][0]["fill"],
        (150, 100): looks["cube-4"]["shapes"][0]["fill"],
        (570, 570): looks["stick-0"]["shapes"][0]["fill"],
        (570, 430): box["background"],
        (800, 200): box["background"],
        (870, 200): looks["ring-0"]["shapes"][-1]["stroke"],
        (250, 900): looks["string-0"]["line"]["stroke"],
    }.items():
        assert colour_at(image, *place) == ImageColor.getrgb(colour), place
    # Nine paints with jagged edges would make nine colours.
    assert len(image.getcolors(2**24)) > 40


def test_each_team_of_everybody_plays_has_its_own_picture(sqlite_server):
    party = party_of(sqlite_server, pads=["roll"], die_faces=["everybody_plays"])
    begin(party)
    party.act(1, "arrange", pieces=[at("barrel-0", 500, 500)])
    shown = [picture(party.host, party, **team) for team in ({}, {"team": 0}, {"team": 1})]
    assert list(map(is_empty, shown)) == [True, True, False]
    assert refusal(party.host.get(f"{party.url}/table.png?team=2")) == (422, "invalid")


def test_there_is_no_picture_where_there_is_no_view(sqlite_server):
    party = sqlite_server.party("morphology", 4, start=False, spectators=False)
    path = f"{party.url}/table.png"
    assert refusal(party.host.get(path)) == (409, "not_started")
    ok(party.host.post(f"{party.shared}/start"))
    begin(party)
    party.act(0, "arrange", pieces=FACE)
    assert refusal(sqlite_server.nobody.get(path)) == (403, "forbidden")
    ticket = ok(party.host.post(f"{party.shared}/ticket"))
    assert not is_empty(picture(sqlite_server.nobody, party, **ticket))
    ok(party.host.post(f"{party.shared}/pause"))
    assert refusal(party.host.get(path)) == (409, "paused")


def test_pillow_is_not_loaded_until_a_picture_is_wanted():
    code = "import sys, app.api.routes.games.morphology; sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_a_person_and_a_bot_take_turns_to_build_and_the_replay_verifies(server):
    options = {"teams": 1, "pads": ["play", "play"], "wait_s": 3600, "build_s": 3600}
    party = server.party("morphology", start=False, options=options, seed="lily")
    ok(party.host.post(f"{party.shared}/bots", json={"level": "hard"}))
    ok(party.host.post(f"{party.shared}/start"))

    party.act(0, "arrange", pieces=from_the_library(begin(party)["word"]))
    party.until(lambda doc: doc["view"]["frogs"] == [1])
    party.until(lambda doc: doc["view"]["tables"][0]["pieces"])
    party.act(0, "guess", word="justice")
    party.until(lambda doc: doc["view"]["guesses"][0]["nod"] == "no")

    ok(party.host.post(f"{party.shared}/abort"))
    replay = party.host.get(f"{party.shared}/replay")
    assert ok(replay)["options"]["give_up"]
    verify(BytesIO(replay.content), GAMES)
