"""The dictionary game on a tablet and on phones, with the box and without."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import PHONE, TABLET
from tests.browser.gestures import follow, go_on, group, overflow, press, sees, settled, vote
from tests.laptop import NAMES, ROUND
from tests.web.test_box import FALOT
from tests.web.test_dealt import board

VOTES = {"Léa": "Marc", "Marc": "Inès", "Inès": "Marc", "Tom": "Inès"}
COLOURS = {"pink": "f. n.", "blue": "m. n.", "green": "adj.", "yellow": "verb"}


@pytest.fixture
def play(server, tablet):
    def started(**fields):
        game = server.create("dico", NAMES, **fields)
        tablet.goto(path_of(game, "referee"))
        return game

    return started


def recorded(server, game):
    return server.api("GET", f"/{game['id']}")["record"]


def faults(page):
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    return [f"{violation['id']}: {violation['nodes'][0]['html'][:150]}" for violation in found]


def test_the_board_is_painted_offline_in_4n_plus_5_taps(server, tablet, play):
    game = play()
    tablet.context.set_offline(True)
    press(tablet, "Describe the cards")
    for row, (colour, kind) in enumerate(COLOURS.items(), 1):
        if row > 1:
            press(group(tablet, "Describe the cards"), kind)
        for column in range(1, 5):
            tablet.click(f'[data-square="{column},{row}"]')
        expect(tablet.locator(f".square.card-{colour} .kind")).to_have_text([kind] * 4)
    assert faults(tablet) == []
    press(tablet, "Done")
    tablet.context.set_offline(False)
    settled(tablet)
    assert {tuple(card["at"]): card["colour"] for card in recorded(server, game)["cards"]} == {
        (column, row): colour for row, colour in enumerate(COLOURS, 1) for column in range(1, 5)
    }


def test_a_suggestion_fills_the_card_and_a_long_text_is_read_whole(server, tablet, play):
    server.create("dico", NAMES, cards=[FALOT])
    game = play()
    card = group(tablet, "The card in play")
    card.get_by_label("The word", exact=True).press_sequentially("fa")
    press(card, "Falot")
    expect(card.get_by_role("button", name="m. n.")).to_have_attribute("aria-pressed", "true")
    assert "lanterne" not in tablet.content()
    press(card, "See the back")
    expect(card.get_by_label("On the back")).to_have_value("Grosse lanterne")

    press(card, "Side up", exact=False)
    box = card.get_by_label("The definition", exact=True)
    box.fill("gladiateur armé d’un filet, d’un trident et d’un poignard, " * 3)
    assert box.evaluate("(box) => box.scrollHeight <= box.clientHeight")
    settled(tablet)
    assert "word" not in recorded(server, game)["cards"][0]


def test_the_next_word_cannot_land_on_the_card_just_played(tablet, play):
    play()
    vote(tablet, **VOTES)
    settled(tablet)
    tablet.context.set_offline(True)
    press(tablet, "Confirm the round")
    expect(tablet.locator('[data-card="1,1"]')).to_have_attribute("inert", "")
    tablet.context.set_offline(False)
    tablet.fill('[data-field="front.3,1"]', "drisse")
    expect(tablet.locator('[data-square="3,1"]')).to_contain_text("drisse")


def test_proposals_stay_open_and_twins_are_marked_and_taken_back_in_a_tap(server, tablet, play):
    game = play()
    press(tablet, "Note the proposals")
    tablet.get_by_label("Proposal of Léa").fill("un oiseau")
    press(tablet, "Identical")
    twins = tablet.locator(".twins").first
    for name in ("Léa", "Marc", "Tom", "Marc"):
        press(twins, name)
    expect(group(tablet, "Vote of Léa").get_by_role("button", name="Tom: identical")).to_be_disabled()
    vote(tablet, **VOTES)
    press(tablet, "Confirm the round")
    sees(tablet, "Round 2")
    expect(tablet.get_by_label("Proposal of Léa")).to_be_visible()
    expect(tablet.get_by_label("Proposal of Léa")).to_have_value("")
    assert recorded(server, game)["actions"][0]["same"] == [["p1", "p4"]]


def test_a_cards_former_address_opens_it_beside_the_board(tablet, play):
    tablet.goto(path_of(play(cards=[FALOT]), "referee") + "/cards/3/2")
    card = group(tablet, "The card at column 3, row 2")
    expect(card.get_by_label("The word", exact=True)).to_have_value("Falot")


def test_a_dealt_game_from_passing_the_tablet_to_a_round_in_n_plus_2_taps(server, tablet, play):
    game = play(cards=board())
    follow(tablet, "See our cards again")
    follow(tablet, "Next: Marc")
    assert "lanterne" not in tablet.content() and faults(tablet) == []
    tablet.hover("#hold")
    tablet.mouse.down()
    sees(tablet, "Une grosse lanterne.")
    tablet.mouse.up()
    assert "lanterne" not in tablet.content()
    for link in ("Next: Inès", "Next: Tom", "Everyone has looked"):
        follow(tablet, link)

    vote(tablet, **VOTES)
    assert "lanterne" not in tablet.content()
    tablet.get_by_role("button", name="Turn the card over").dblclick()
    sees(tablet, "Had the card: Marc")
    assert recorded(server, game)["actions"] == [] and faults(tablet) == []
    tablet.wait_for_timeout(450)
    go_on(tablet, "Confirm the round")
    sees(tablet, "Round 2")
    assert recorded(server, game)["actions"] == [{**ROUND, "card": [1, 1]}]


def test_a_phones_first_screen_has_the_card_the_task_and_me_and_its_cards_close_with_the_step(server, device):
    cards = [{**card, "at": [1, 2]} if card["at"] == [3, 1] else card for card in board()]
    game = server.create("dico", NAMES, cards=cards, actions=[ROUND])
    server.do(game, "phones", on=True)
    phone = device((375, 667), path_of(game, "watch"))
    press(phone, "Inès")
    sees(phone, "Invent its word")
    for part in (".face", ".cue", "textarea", ".me .move"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    assert "bis" not in phone.inner_text("main")
    press(phone, "See my two cards")
    sees(phone, "lanterne. bis")
    phone.get_by_label("Your proposal").fill("drisse")
    press(phone, "Send")
    sees(phone, "Received")
    sees(phone, "lanterne. bis")
    assert faults(phone) == []
    server.do(game, "tap", fields={"phase": "read"})
    sees(phone, "Listen to the proposals")
    assert "lanterne. bis" not in phone.content()
    phone.get_by_text("See the board").click()
    expect(phone.locator(".board")).to_be_visible()
    assert overflow(phone)[0] == 0


def test_a_watching_phone_keeps_its_name_and_follows_a_rematch_from_the_recap(server, tablet, device, play):
    game = play(actions=[ROUND, {"type": "end"}])
    phone = device(PHONE, path_of(game, "watch"))
    phone.get_by_text("Pick your name").click()
    follow(phone, "Inès")
    expect(phone.locator("#me")).to_contain_text("in the lead")
    follow(phone, "Recap")
    with phone.expect_download() as download:
        follow(phone, "Download this page")
    press(tablet, "Rematch")
    sees(phone, "Round 1")
    expect(phone.locator("#me b").first).to_have_text("Inès")

    kept = device(TABLET)
    kept.context.set_offline(True)
    kept.set_content(download.value.path().read_text("utf-8"))
    sees(kept, "Winner: Inès")
    expect(kept.locator(".pawn").first).to_have_css("border-radius", "50%")


def test_pages_that_were_patched_read_as_they_do_once_reloaded(device, server, tablet, play):
    game = play()
    phone = device(PHONE, path_of(game, "watch"))
    for heading in ("Round 2", "Round 3"):
        vote(tablet, **VOTES)
        sees(tablet, "If you confirm")
        go_on(tablet, "Confirm the round")
        sees(phone, heading)
    vote(tablet, Léa="Tom")
    settled(tablet)

    def read(page):
        if page is phone:
            # It was closed during both rounds.
            page.get_by_text("See the board").click()
            page.wait_for_timeout(200)
        return page.locator("#live").aria_snapshot()

    for page in (tablet, phone):
        patched = read(page)
        page.reload()
        assert patched == read(page)
