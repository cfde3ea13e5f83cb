"""The dictionary game on a tablet and on phones, with the box and without."""

import pytest
from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import PHONE, TABLET
from tests.browser.gestures import follow, group, overflow, press, sees, settled
from tests.browser.look import LONG_NAMES, axe_faults, faults_at_every_size
from tests.browser.play_dico import had_the_card, open_panel, play_round, press_main_button, vote
from tests.laptop import NAMES, ROUND
from tests.web.test_box import FALOT
from tests.web.test_dealt import board

VOTES = ROUND["votes"]
COLOURS = {"pink": "feminine noun", "blue": "masculine noun", "green": "adjective", "yellow": "verb"}


@pytest.fixture
def play(server, tablet):
    def started(**fields):
        game = server.create("dico", NAMES, **fields)
        tablet.goto(path_of(game, "referee"))
        return game

    return started


def recorded(server, game):
    return server.api("GET", f"/{game['id']}")["record"]


def asked(page, question):
    expect(page.locator(".question:visible")).to_contain_text([question])


def target(page, name):
    return group(page, "Votes").get_by_role("button", name=name)


def test_a_round_is_three_questions_and_n_plus_2_taps_even_offline(server, tablet, play):
    game = play()
    tablet.context.set_offline(True)
    for voter, chosen in zip(NAMES, ("Marc", "Inès", "Marc", "Inès"), strict=True):
        asked(tablet, f"Who does {voter} vote for?")
        expect(target(tablet, voter)).to_be_disabled()
        expect(tablet.locator(".confirm:visible")).to_have_count(0)
        target(tablet, chosen).click()
    asked(tablet, "Who had this card?")
    expect(tablet.locator(".confirm:visible")).to_have_count(0)
    press(group(tablet, "Who had this card?"), "Marc")
    asked(tablet, "Move the pawns")
    sees(tablet, "Up one square for a vote for the true answer")
    press(tablet, "Done: next round")
    tablet.context.set_offline(False)
    sees(tablet, "Round 2")
    assert recorded(server, game)["actions"] == [{**ROUND, "card": [1, 1]}]
    expect(tablet.locator("#changes li")).to_have_count(2)


def test_a_pawn_is_picked_out_of_turn_or_moved_and_a_bounce_is_no_second_vote(server, tablet, play):
    game = play()
    press(tablet, "Vote of Tom")
    target(tablet, "Léa").click()
    asked(tablet, "Who does Léa vote for?")
    target(tablet, "Inès").dblclick()
    asked(tablet, "Who does Marc vote for?")
    expect(target(tablet, "Inès").locator(".tray .pawn")).to_have_count(1)
    vote(tablet, p2="p1", p3=None)
    press(tablet, "Vote of Léa")
    target(tablet, "Marc").click()
    press(tablet, "Nobody")
    press(tablet, "Change a vote, or who had the card")
    had_the_card(tablet, "p2")
    press(tablet, "Marc copied the card wrongly")
    press(tablet, "Someone wrote the true answer without seeing the card")
    expect(tablet.locator("#finders button:visible")).to_have_text(["Léa", "Inès", "Tom"])
    press(tablet, "Léa")
    press(tablet, "Back to the round")
    press(tablet, "Done: next round")
    settled(tablet)
    votes = {"p1": "p2", "p2": "p1", "p3": None, "p4": "p1"}
    assert recorded(server, game)["actions"] == [{**ROUND, "card": [1, 1], "votes": votes, "correct": ["p1"]}]


@pytest.mark.parametrize("actions", [[], [ROUND]], ids=["first round", "second round"])
def test_undo_takes_back_a_wrong_tap_before_any_round_even_offline(server, tablet, play, actions):
    game = play(actions=actions)
    tablet.context.set_offline(True)
    vote(tablet, **VOTES)
    had_the_card(tablet, "p2")
    for question in ("Who had this card?", *(f"Who does {name} vote for?" for name in reversed(NAMES))):
        press(tablet, "Undo")
        asked(tablet, question)
    expect(tablet.locator("#undo")).to_be_enabled(enabled=bool(actions))
    tablet.context.set_offline(False)
    settled(tablet)
    expect(tablet.locator(".tray .pawn")).to_have_count(0)
    assert len(recorded(server, game)["actions"]) == len(actions)
    if actions:
        press(tablet, "Undo")
        asked(tablet, "Move the pawns")


def test_an_undo_and_a_correction_say_which_pawns_to_move(server, tablet, play):
    game = play(actions=[ROUND])
    press(tablet, "Undo")
    asked(tablet, "Move the pawns")
    press(tablet, "Change a vote, or who had the card")
    vote(tablet, p1="p4")
    expect(tablet.locator("#moves .changes li").first.get_by_label("1 down")).to_be_visible()
    press_main_button(tablet)
    sees(tablet, "Round 2")

    tablet.goto(path_of(game, "referee") + "/journal")
    tablet.locator('a[href*="/edit/replace"]').first.evaluate("(link) => link.click()")
    asked(tablet, "Check the moves")
    press(tablet, "Change a vote, or who had the card")
    vote(tablet, p1="p2")
    sees(tablet, "What changes on the table")
    settled(tablet)
    assert faults_at_every_size(tablet, NAMES) == []
    press(tablet, "Confirm the correction")
    expect(tablet.locator("#changes")).to_contain_text("Corrected")
    expect(tablet.locator("#changes").get_by_label("1 to the left")).to_be_visible()
    assert recorded(server, game)["actions"] == [{**ROUND, "card": [1, 1]}]


def test_a_begun_round_asks_for_its_card_after_a_correction(server, tablet, play):
    game = play(actions=[ROUND])
    vote(tablet, p1="p2")
    settled(tablet)
    server.act(game, {"type": "place", "player": "p4", "at": [2, 3]})
    asked(tablet, "Which card are you playing?")
    press(tablet, "The card under the pawn of Tom")
    asked(tablet, "Who does Marc vote for?")
    play_round(tablet, p2="p3", p3="p2", p4="p3")
    assert recorded(server, game)["actions"][2]["card"] == [2, 3]


def test_the_board_is_painted_offline_a_tap_a_card(server, tablet, play):
    game = play()
    press(tablet, "Note the cards")
    settled(tablet)
    tablet.context.set_offline(True)
    for row, (colour, kind) in enumerate(COLOURS.items(), 1):
        press(tablet.locator("#brushes"), kind)
        for column in range(1, 5):
            tablet.click(f'[data-square="{column},{row}"]')
        expect(tablet.locator(f".square.card-{colour}")).to_have_count(4)
    assert axe_faults(tablet) == []
    press(tablet, "Back to the round")
    tablet.context.set_offline(False)
    settled(tablet)
    assert {tuple(card["at"]): card["colour"] for card in recorded(server, game)["cards"]} == {
        (column, row): colour for row, colour in enumerate(COLOURS, 1) for column in range(1, 5)
    }


def test_a_suggestion_fills_the_card_and_a_long_text_is_read_whole(server, tablet, play):
    server.create("dico", NAMES, cards=[FALOT])
    game = play()
    open_panel(tablet, "notes")
    card = group(tablet, "The card in play")
    card.get_by_label("The word", exact=True).press_sequentially("fa")
    press(card, "Falot")
    expect(card.locator("summary")).to_have_text("masculine noun")
    assert "lanterne" not in tablet.content()
    press(card, "See the back")
    expect(card.get_by_label("On the back")).to_have_value("Grosse lanterne")

    press(card, "The card shows its definition")
    box = card.get_by_label("The definition", exact=True)
    box.fill("gladiateur armé d’un filet, d’un trident et d’un poignard, " * 3)
    assert box.evaluate("(box) => box.scrollHeight <= box.clientHeight")
    settled(tablet)
    assert "word" not in recorded(server, game)["cards"][0]


def test_notes_open_again_at_the_next_round_and_twins_cannot_vote_for_each_other(server, tablet, play):
    game = play()
    press(tablet, "Note the word and the proposals")
    tablet.get_by_label("Proposal of Léa").fill("un oiseau")
    press(tablet, "Back to the round")
    vote(tablet, p1="p4")
    press(tablet, "Two are identical")
    for name in ("Léa", "Marc", "Tom", "Marc"):
        press(group(tablet, "Identical proposals"), name)
    press(tablet, "Back to the round")
    asked(tablet, "Who does Léa vote for?")
    expect(target(tablet, "Tom")).to_be_disabled()
    sees(tablet, "Identical: Léa and Tom")
    play_round(tablet, **VOTES)
    sees(tablet, "Round 2")
    expect(tablet.get_by_label("Proposal of Léa")).to_be_visible()
    expect(tablet.get_by_label("Proposal of Léa")).to_have_value("")
    assert recorded(server, game)["actions"][0]["same"] == [["p1", "p4"]]


def test_a_cards_former_address_opens_it_beside_the_board(tablet, play):
    tablet.goto(path_of(play(cards=[FALOT]), "referee") + "/cards/3/2")
    expect(group(tablet, "The card you tapped").get_by_label("The word", exact=True)).to_have_value("Falot")


def test_a_dealt_game_from_passing_the_tablet_to_a_round_in_n_plus_2_taps(server, tablet, play):
    game = play(cards=board())
    follow(tablet, "Our cards")
    follow(tablet, "Next: Marc")
    sees(tablet, "Pass the tablet to Marc")
    assert "lanterne" not in tablet.content() and axe_faults(tablet) == []
    tablet.hover("#hold button")
    tablet.mouse.down()
    sees(tablet, "Une grosse lanterne.")
    tablet.mouse.up()
    assert "lanterne" not in tablet.content()
    for link in ("Next: Inès", "Next: Tom", "Everyone has looked"):
        follow(tablet, link)

    sees(tablet, "The tablet showed the cards of Marc.")
    vote(tablet, **VOTES)
    assert "lanterne" not in tablet.content()
    tablet.get_by_role("button", name="Turn it over").dblclick()
    sees(tablet, "Marc had this card!")
    assert recorded(server, game)["actions"] == [] and axe_faults(tablet) == []
    press(tablet, "Done: next round")
    sees(tablet, "Round 2")
    assert recorded(server, game)["actions"] == [{**ROUND, "card": [1, 1]}]


def test_undo_during_a_reveal_puts_the_card_back_for_all_to_see_and_keeps_every_vote(server, tablet, play):
    game = play(cards=board())
    server.do(game, "staging", on=True)
    vote(tablet, **VOTES)
    press(tablet, "Turn it over")
    expect(tablet.locator("#show")).to_be_visible()
    press(tablet, "Undo")
    expect(tablet.locator("#show")).to_be_hidden()
    sees(tablet, "A card was seen, then put back.")
    assert "lanterne" not in tablet.content()
    server.do(game, "staging", on=False)
    press(tablet, "Turn it over")
    press(tablet, "Change a vote")
    press(tablet, "Back to the round")
    press(tablet, "Done: next round")
    sees(tablet, "Round 2")
    assert recorded(server, game)["actions"] == [{**ROUND, "card": [1, 1]}]


def test_twelve_moves_and_a_dealt_card_are_all_in_view(server, tablet):
    cards = board(back="Grosse lanterne que l’on portait autrefois à la main ou au bout d’un bâton.")
    game = server.create("dico", LONG_NAMES, cards=cards)
    votes = {f"vote.p{number}": f"p{number % 12 + 1}" for number in range(1, 13)}
    server.do(game, "tap", fields={**votes, "turned": "1,1"})
    tablet.goto(path_of(game, "referee"))
    expect(tablet.locator(".must-see")).to_have_count(12)
    assert faults_at_every_size(tablet, LONG_NAMES) == []


def test_the_referee_enters_only_the_votes_of_those_on_paper(server, tablet, device, play):
    game = play()
    server.do(game, "phones", on=True)
    phone = device(PHONE, path_of(game, "watch"))
    press(phone, "Léa")
    phone.get_by_label("Your proposal").fill("Un oiseau.")
    press(phone, "Send")
    asked(tablet, "Proposals: 1 of 4")
    press(tablet, "Read the proposals out")
    expect(tablet.get_by_label("Proposal of Léa")).to_have_value("un oiseau")
    press(tablet, "Open the vote")
    asked(tablet, "Who does Marc vote for?")
    vote(tablet, p2="p3", p3="p2", p4="p3")
    asked(tablet, "Players vote on their phones")
    phone.click('[data-entry="vote"][value="p2"]')
    expect(tablet.locator("#votes-cast")).to_have_text("4")
    expect(target(tablet, "Marc").locator(".tray .pawn")).to_have_count(1)
    press(tablet, "Close the vote")
    settled(tablet)
    had_the_card(tablet, "p2")
    press(tablet, "Done: next round")
    settled(tablet)
    assert recorded(server, game)["actions"] == [{**ROUND, "card": [1, 1], "proposals": {"p1": "Un oiseau."}}]


def test_a_phones_first_screen_has_the_card_the_task_and_me_and_its_cards_close_with_the_step(server, device):
    cards = [{**card, "at": [1, 2]} if card["at"] == [3, 1] else card for card in board()]
    game = server.create("dico", NAMES, cards=cards, actions=[ROUND])
    server.do(game, "phones", on=True)
    phone = device((375, 667), path_of(game, "watch"))
    phone.locator(".late-seat summary", has_text="Inès").click()
    press(phone, "Yes, I am Inès")
    sees(phone, "Invent a word that means this")
    for part in (".face", "#cue", "textarea", "#me"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    assert "bis" not in phone.inner_text("main")
    press(phone, "See my two cards")
    sees(phone, "lanterne. bis")
    phone.get_by_label("Your proposal").fill("drisse")
    press(phone, "Send")
    sees(phone, "Received")
    sees(phone, "lanterne. bis")
    assert axe_faults(phone) == []
    server.do(game, "tap", fields={"phase": "read"})
    sees(phone, "Listen to the proposals")
    assert "lanterne. bis" not in phone.content()
    expect(phone.locator(".board")).to_be_visible()
    assert overflow(phone)[0] == 0


def test_a_watching_phone_keeps_its_name_and_follows_a_rematch_from_the_recap(server, tablet, device, play):
    game = play(actions=[ROUND, {"type": "end"}])
    phone = device(PHONE, path_of(game, "watch"))
    phone.get_by_text("Pick your name").click()
    follow(phone, "Inès")
    expect(phone.locator("#me")).to_contain_text("You win!")
    follow(phone, "Recap")
    with phone.expect_download() as download:
        follow(phone, "Download this page")
    press(tablet, "Rematch")
    sees(phone, "Round 1")
    expect(phone.locator("#me b").first).to_have_text("Inès")

    kept = device(TABLET)
    kept.context.set_offline(True)
    kept.set_content(download.value.path().read_text("utf-8"))
    sees(kept, "Inès wins")
    expect(kept.locator(".pawn").first).to_have_css("border-radius", "50%")
