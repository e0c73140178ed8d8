"""The twists and variants, each on one phone. The other seats are played through the API."""

from math import dist

import pytest
from playwright.sync_api import expect

from tests.kit.server import eventually, ok
from tests.web.device import LONG_S, on_table


def test_juduku_classico_with_a_sip(table):
    options = {"specials": ["classico"], "special_rate": 0.5, "heatwave": True, "answer_s": LONG_S}
    party = table.party("juduku", 3, **options)
    while (view := party.doc()["view"])["special"] is None:
        party = table.party("juduku", 3, **options)
    master, answerer = table.phone(party, view["master"]), table.phone(party, 1)

    master.sees("Classico", within=".ribbon")
    for name in ("Bo", "Cy"):
        master.press(name)
    master.check("juduku-classico")
    master.press("Ask Bo and Cy")
    answerer.enter("Your answer", "Soup")
    answerer.sees("Soup", within=".bubble")
    expect(master.find("main")).not_to_contain_text("Soup")
    party.act(2, "answer", text="A second, slightly smaller toaster")
    master.is_asked("choose")
    master.check("juduku-choosing")
    master.page.get_by_role("button", name="Soup").click()
    answerer.press("Cy")
    # One for losing the Classico, and one from its winner.
    master.sees("2 sips", within=".scores")
    master.sees("Bo gave Cy a sip.", within=".feed")


def test_codestack_solitaire(table):
    party = table.party("codestack", 1, target=2, recap_s=LONG_S, silence_s=LONG_S, seed="discs")
    twin = table.party("codestack", 1, recap_s=LONG_S, silence_s=LONG_S, seed="discs")
    word, *missed = twin.act(0, "done")["view"]["missed"]
    phone, tv = table.phone(party, 0), table.tv(party)

    phone.enter("A word that fits", word)
    tv.sees(word, within=".word")
    phone.check("codestack-race")
    tv.check("codestack-race")
    phone.press("No more words")
    expect(phone.find(".missed")).to_have_text(missed)
    phone.check("codestack-recap")


def test_codestack_race_suggests_a_target_and_makes_a_non_word_wait(table):
    options = {"mode": "race", "miss_s": LONG_S, "silence_s": 2 * LONG_S}
    party = table.party("codestack", 4, start=False, **options)
    phone = table.phone(party, 0)
    phone.check("codestack-advice")
    phone.press("Play to 9")
    expect(phone.field("Points to win")).to_have_value("9")
    expect(phone.find(".advice")).to_have_count(0)

    phone.press("Start")
    phone.enter("A word that fits", "zzzz")
    phone.is_asked("locked_out")
    phone.field("A word that fits").fill("go")
    expect(phone.button("Call it")).to_be_disabled()
    phone.check("codestack-miss")


def test_coodju_with_a_reader(table):
    party = table.party("coodju", 4, wow_faces=["override"], round_s=LONG_S)
    reader, speller, tv = table.phone(party, 0), table.phone(party, 2), table.tv(party)
    reader.check("coodju-override")
    reader.press("Backward")

    word = reader.find(".the-word").inner_text()
    expect(reader.find("kbd")).to_have_text(list(word[::-1]))
    for other in (speller, tv):
        expect(other.find(".definition")).to_be_visible()
        expect(other.find(".the-word")).to_have_count(0)
    for aid, off in {"autocorrect": "off", "autocapitalize": "off", "spellcheck": "false"}.items():
        expect(speller.field("Your spelling")).to_have_attribute(aid, off)
    speller.enter("Your spelling", word[::-1])
    tv.sees("Team 1 has 1 point this round")
    speller.field("Your spelling").fill("gnil")
    reader.check("coodju-reading")
    speller.check("coodju-spelling")
    tv.check("coodju-spelling")
    speller.press("Spell")
    tv.sees("It is dead", within=".feed")


def test_coodju_out_loud(table):
    party = table.party("coodju", 4, spoken=True, wow_faces=["pass"], round_s=LONG_S)
    reader = table.phone(party, 0)
    reader.press("Start the clock")
    reader.press("✓ Right")
    reader.sees("1 point this round")
    reader.check("coodju-ruling")
    reader.press("Pass")
    reader.sees("Ada passed.", within=".feed")


@pytest.mark.parametrize("spectators", [True, False])
def test_coodju_plays_the_recording(table, device, spectators):
    party = table.party("coodju", 2, spectators=spectators, reader="server", round_s=LONG_S)
    party.act(0, "begin")
    phone = device("Ada")
    with phone.page.expect_response(lambda reply: "/audio/" in reply.url and reply.ok) as heard:
        phone.follow_link(party.players[0])
        phone.press("Hear the word")
    assert heard.value.headers["content-type"] == "audio/mpeg"
    assert party.players[0].token not in heard.value.url


def twisted(table, twist, **options):
    options = {"pads": ["roll"] * 3, "die_faces": [twist], "build_s": LONG_S} | options
    return table.party("morphology", 4, **options)


def test_morphology_everybody_plays(table):
    party = twisted(table, "everybody_plays", spoken=True)
    builder, tv = table.phone(party, 0), table.tv(party)
    for count, name in enumerate(["stick", "stick", "red cube", "string", "barrel"]):
        builder.sees(f"piece {count + 1} of 5", within=".prompt h2")
        if count == 3:
            builder.check("morphology-picking")
        builder.page.get_by_role("button", name=name).click()
        party.until(lambda doc: "pick" in doc["actions"], seat=1)
        party.act(1, "pick", piece=f"bead-{count}")
    builder.press("Show me the word")
    builder.press("barrel, 1 left")
    party.act(1, "arrange", pieces=[{"id": "bead-0", "x": 300, "y": 300}])
    expect(tv.field("Team 1’s table: barrel")).to_be_visible()
    expect(tv.field("Team 2’s table: black bead")).to_be_visible()
    builder.check("morphology-everybody")
    tv.check("morphology-everybody")

    builder.press("✓ They said it!")
    expect(tv.page.get_by_role("img", name="Team 1 has hopped 1 of 3")).to_be_visible()
    tv.sees("That was")
    tv.check("morphology-between")


def test_morphology_eyes_closed_shows_the_builder_only_which_pieces_are_used(table):
    party = twisted(table, "eyes_closed", spectators_see=True)
    builder, tv = table.phone(party, 0), table.tv(party)

    def touch(x, y):
        """The piece in hand lands within reach of the finger."""
        builder.page.touchscreen.tap(*on_table(builder, x, y))
        eventually(lambda: dist((x, y), ring_at()) < 70)

    def ring_at():
        (ring,) = (p for p in party.doc(2)["view"]["tables"][0]["pieces"] if p["id"] == "ring-0")
        return ring["x"], ring["y"]

    builder.check("morphology-ready")
    builder.press("Show me the word")
    for name in ("stick, 8 left", "ring, 2 left"):
        builder.press(name)
    expect(tv.field("Team 1’s table: stick, ring")).to_be_visible()
    touch(800, 800)
    expect(builder.find(".sculpture g")).to_have_count(0)
    builder.check("morphology-eyes-closed")
    tv.check("morphology-eyes-closed")

    builder.page.reload()
    expect(builder.button("ring, 1 left")).to_be_visible()
    builder.press("ring, on the table")
    touch(200, 300)
    expect(builder.find(".sculpture g")).to_have_count(0)
    builder.press("stick, on the table")
    builder.press("Put back")
    expect(tv.field("Team 1’s table: ring")).to_be_visible()
    expect(builder.find(".used .slot")).to_have_count(1)


def test_morphology_for_one_team_with_a_near_miss(table):
    options = {"teams": 1, "pads": ["play"], "lenient": True, "build_s": LONG_S}
    party = table.party("morphology", 2, seed="pond", **options)
    word = party.act(0, "begin")["view"]["word"]
    guesser = table.phone(party, 1)
    guesser.enter("Your guess", f"{word}q")
    guesser.sees("Close!", within=".stage .word")
    party.act(0, "nod", signal="warmer")
    guesser.sees("warmer", within=".stage .word")
    guesser.check("morphology-close")
    eventually(lambda: party.send(1, "guess", word=word).is_success)
    guesser.sees("You did it!")
    guesser.sees("1 turn", within=".standings")
    guesser.check("morphology-one-team-result")


def test_morphology_interception(table):
    party = twisted(table, "interception", build_s=0.2, intercept_s=LONG_S)
    word = party.act(0, "begin")["view"]["word"]
    rival = table.phone(party, 1)
    rival.is_asked("intercept")
    rival.check("morphology-interception")
    rival.enter("Your guess", word)
    assert party.until(lambda doc: doc["view"]["number"] == 2)["view"]["frogs"] == [0, 1]


def test_a_game_that_the_client_does_not_know_plays_with_buttons(table, device):
    party = table.party("juduku", 2, special_rate=0, answer_s=LONG_S)
    phone = device("Bo")
    nothing = {"body": "export default {};", "content_type": "text/javascript"}
    phone.page.route("**/games/juduku/index.js", lambda route: route.fulfill(**nothing))
    phone.follow_link(party.players[1])
    party.act(0, "ask")
    phone.enter("Answer", "Soup")
    judging = party.until(lambda doc: "judge" in doc["actions"])
    assert judging["view"]["answers"] == [{"text": "Soup", "seat": 1}]
    ok(party.send(0, "judge", accept=True))
    phone.press("Ask Ada")
    party.until(lambda doc: "answer" in doc["actions"])
