"""A whole game of each kind, from the home page to the winner, with a phone following."""

import re

from playwright.sync_api import expect

from bench.server import path_of
from tests.browser import play_maudit, set_up
from tests.browser.conftest import PHONE
from tests.browser.gestures import count, follow, go_on, group, menu, press, scan, sees, settled
from tests.browser.play_dico import had_the_card, press_main_button
from tests.browser.play_maudit import find, open_counter, play_turn
from tests.browser.set_up import add_names, choose_game, start
from tests.laptop import NAMES, hands


def seat(tablet, kind, names):
    choose_game(tablet, kind)
    add_names(tablet, names)


def start_with_a_phone(tablet, device):
    start(tablet)
    follow(tablet, "QR")
    address = scan(tablet)
    sees(tablet, address)
    follow(tablet, "Back to the game")
    phone = device(PHONE, address, locale="fr-FR")
    expect(phone.get_by_text("en direct")).to_be_visible()
    return phone


def test_dico_in_n_plus_2_taps_a_round_then_undo_and_a_rematch(tablet, device):
    seat(tablet, "dico", ["Léa", "Marc", "Inès"])
    phone = start_with_a_phone(tablet, device)
    for number in range(1, 4):
        sees(phone, f"Manche {number}")
        for target in ("p2", "p1", "p1"):
            tablet.click(f'.target[value="{target}"]')
        had_the_card(tablet, "p2")
        sees(tablet, "lost at the edge" if number > 1 else "voted for the true answer, got 2 votes")
        press_main_button(tablet)
        settled(tablet)
    sees(tablet, "Léa wins!")
    sees(phone, "Un pion a atteint l’arrivée.")

    go_on(tablet, "Undo")
    expect(phone.get_by_text("Partie terminée")).to_have_count(0)
    expect(tablet.locator("#moves li", has_text="Léa")).to_contain_text("got 2 votes")
    press(tablet, "Redo")
    sees(phone, "Léa gagne")
    first = phone.url
    press(tablet, "Rematch")
    expect(phone).not_to_have_url(first)
    sees(phone, "Manche 1")


def test_maudit_in_3_taps_a_turn_with_a_bonus_two_curses_and_slow_play(tablet, device):
    seat(tablet, "maudit", ["Inès", "Léa", "Marc"])
    set_up.answer(tablet, first="Léa")
    phone = start_with_a_phone(tablet, device)

    def found(giver, finder, at):
        for page in (tablet, phone):
            sees(page, f"{giver} gives the clues" if page is tablet else f"{giver} fait deviner")
        press(group(tablet, "Who found the word?"), finder)
        find(tablet, at=at)

    found("Léa", "Marc", 3)
    press(tablet, "Bonus")
    press(group(tablet, "Who gets the Mauvais sort?"), "Inès")
    press(tablet, "Unrelated clue")
    play_maudit.answer(tablet)
    for giver, finder in (("Marc", "Inès"), ("Inès", "Marc")):
        found(giver, finder, 1)
        play_maudit.answer(tablet, "more")
    found("Léa", "Marc", 2)
    press(tablet, "Unrelated clue")
    sees(tablet, "Léa is cursed again and falls from −1 to −4.")
    play_maudit.answer(tablet)
    sees(tablet, "second curse cancels those points")
    follow(tablet, "Too slow")
    sees(tablet, "Too slow: a Mauvais sort")
    press(tablet, "Marc")
    press(tablet, "Confirm")
    for giver in ("Marc", "Inès"):
        sees(tablet, f"{giver} gives the clues")
        play_turn(tablet)
    sees(phone, "Marc gagne")
    expect(phone.locator("#ranking .score")).to_have_text(["5", "0", "−4"])


def test_a_pasted_word_list_is_played_from_its_page(tablet):
    follow(tablet, "Word lists")
    tablet.get_by_label("Name", exact=True).fill("Mer")
    tablet.get_by_label("Paste a list").fill("drisse : Une corde de voilier.")
    press(tablet, "Preview")
    press(tablet, "Save the list")
    sees(tablet, "Add a card")
    follow(tablet, "Play with this list")
    add_names(tablet, NAMES)
    start(tablet)
    sees(tablet, "drisse")


def test_a_panel_opens_over_the_game_at_its_own_address_and_back_closes_it(server, tablet):
    game = server.create("kids", NAMES)
    tablet.goto(path_of(game, "referee"))
    home, panel = tablet.url, tablet.locator("#over")
    tablet.evaluate("window.samePage = true")
    menu(tablet, "Journal")
    expect(panel).to_contain_text("Nothing has been played yet")
    expect(tablet).to_have_url(f"{home}/journal")
    server.act(game, hands(p1=1))
    expect(panel).to_contain_text("The slip of Léa got 1 vote.")
    tablet.go_back()
    expect(panel).to_be_hidden()
    assert tablet.evaluate("window.samePage")

    tablet.goto(f"{home}/players")
    tablet.get_by_label("Name of player 1").fill("Zoé")
    press(tablet, "Save")
    expect(panel).to_be_hidden()
    expect(tablet).to_have_url(home)
    sees(tablet, "Zoé")


def test_a_past_round_is_corrected_from_the_journal(server, tablet, device):
    game = server.create("kids", NAMES, actions=[hands(p1=1), hands(p2=2)])
    tablet.goto(path_of(game, "referee"))
    phone = device(PHONE, path_of(game, "watch"))
    count(tablet, "Tom", 1)
    menu(tablet, "Journal")
    tablet.get_by_role("link", name="Correct", exact=True).last.click()
    sees(tablet, "Correcting")
    count(tablet, "Léa", 2)
    sees(tablet, "Léa: 2 points instead of 1 point.")
    press(tablet, "Confirm the correction")
    expect(group(tablet, "Hands for Tom").get_by_role("button", pressed=True)).to_have_text("1")
    sees(phone, "Léa: 2 points instead of 1 point.")


def test_the_secret_word_of_a_clue_check_does_not_come_back(server, tablet):
    tablet.goto(path_of(server.create("maudit", NAMES), "referee"))
    open_counter(tablet)
    follow(tablet, "Check a clue")
    tablet.get_by_label("The secret word").fill("jardin")
    tablet.get_by_label("The clue", exact=True).fill("jardinier")
    sees(tablet, "same family as the secret word")
    for box in ("secret", "clue"):
        expect(tablet.locator(f'[name="{box}"]')).to_have_css("-webkit-text-security", "disc")
    follow(tablet, "Back to the game")
    expect(tablet).not_to_have_url(re.compile("clue"))
    tablet.go_forward()
    expect(tablet.get_by_label("The secret word")).to_have_value("")
    assert "jardin" not in tablet.content()
