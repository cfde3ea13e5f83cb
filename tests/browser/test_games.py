"""A whole game of each kind, from the home page to the winner, with a phone following."""

import re

from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import PHONE, TV
from tests.browser.gestures import follow, go_on, group, press, scan, sees, vote
from tests.laptop import NAMES, hands


def seat(tablet, game, names):
    follow(tablet, game)
    tablet.get_by_label("Name of player 1", exact=True).click()
    for name in names:
        tablet.keyboard.type(name)
        tablet.keyboard.press("Enter")


def start_with_a_phone(tablet, device):
    press(tablet, "Start the game")
    tablet.get_by_role("link", name="Play", exact=True).click()
    follow(tablet, "QR")
    address = scan(tablet)
    sees(tablet, address)
    follow(tablet, "Back to the game")
    phone = device(PHONE, address, locale="fr-FR")
    expect(phone.get_by_text("en direct")).to_be_visible()
    return phone


def test_dico_in_n_plus_2_taps_a_round_then_undo_and_a_rematch(tablet, device):
    seat(tablet, "The dictionary game", ["Léa", "Marc", "Inès"])
    phone = start_with_a_phone(tablet, device)
    for number in range(1, 4):
        sees(phone, f"Manche {number}")
        vote(tablet, Léa="Marc", Marc="Léa", Inès="Léa")
        press(group(tablet, "Had copied the card"), "Marc")
        sees(tablet, "2 steps are lost at the right edge" if number > 1 else "Pawn to column 3, row 2")
        press(tablet, "Confirm the round")
    sees(tablet, "Winner: Léa")
    sees(phone, "Un pion a atteint l’arrivée.")

    press(tablet, "Undo")
    expect(phone.get_by_text("Partie terminée")).to_have_count(0)
    expect(group(tablet, "Vote of Inès").get_by_role("button", pressed=True)).to_have_text("Léa")
    press(tablet, "Redo")
    sees(phone, "Victoire : Léa")
    first = phone.url
    press(tablet, "Rematch")
    expect(phone).not_to_have_url(first)
    sees(phone, "Manche 1")


def test_a_class_in_six_teams_in_at_most_8_taps_a_round(tablet, device):
    follow(tablet, "The children’s dictionary")
    tablet.get_by_label("Names: one a line").fill("\n".join(f"Élève {n}" for n in range(24)))
    sees(tablet, "target is 48 points")
    press(tablet, "Play in 6 teams")
    sees(tablet, "target is 12 points")
    phone = start_with_a_phone(tablet, device)
    for number in range(1, 4):
        sees(phone, f"Carte {number}")
        for slip in ["Team 2"] * 4 + ["Team 5", "The true answer"]:
            press(group(tablet, f"Hands for {slip}"), "One more")
        sees(tablet, "6 of 6")
        press(tablet, "Confirm the round")
    sees(tablet, "Winner: Team 2")
    expect(phone.locator(".podium li")).to_have_count(2)


def test_maudit_in_3_taps_a_turn_with_a_bonus_two_curses_and_slow_play(tablet, device):
    seat(tablet, "Maudit mot dit", ["Inès", "Léa", "Marc"])
    tablet.get_by_label("premonitory dream").select_option(label="Léa")
    phone = start_with_a_phone(tablet, device)

    def turn(giver, finder, cell, required):
        sees(phone, f"{giver} a la boîte")
        press(group(tablet, "Who found the word?"), finder)
        press(group(tablet, f"{required} clues required"), cell)

    turn("Léa", "Marc", "3 exact", 3)
    tablet.get_by_label("Mauvais sort bonus").select_option(label="Mauvais sort for Inès")
    press(tablet, "Unrelated clue: Malédiction")
    press(tablet, "Confirm the turn")
    for giver, finder in (("Marc", "Inès"), ("Inès", "Marc")):
        turn(giver, finder, "at 1", 2)
        press(tablet, "Confirm the turn")
    turn("Léa", "Marc", "2 exact", 2)
    press(tablet, "Unrelated clue: Malédiction")
    sees(tablet, "loses everything, 5 points")
    press(tablet, "Confirm the turn")
    sees(tablet, "Marc has the box")
    follow(tablet, "Slow play")
    press(tablet, "Marc")
    press(tablet, "Confirm")
    for giver in ("Marc", "Inès"):
        sees(tablet, f"{giver} has the box")
        press(tablet, "Nobody")
        press(tablet, "Confirm the turn")
    sees(phone, "Victoire : Marc")
    expect(phone.locator(".score")).to_have_text(["5", "0", "-4"])


def test_a_guided_round_from_a_pasted_deck_with_phones_and_a_tv(server, tablet, device):
    follow(tablet, "Word lists")
    tablet.get_by_label("Name", exact=True).fill("Mer")
    tablet.get_by_label("Paste a list").fill("drisse : Une corde de voilier.")
    press(tablet, "Preview")
    press(tablet, "Save the list")
    sees(tablet, "Add a card")

    game = server.create("kids", NAMES[:3])
    tablet.goto(path_of(game, "referee"))
    tv, phone = device(TV, path_of(game, "screen")), device(PHONE, path_of(game, "watch"))
    tablet.locator("summary", has_text="More").click()
    press(tablet, "Entry from phones")
    press(phone, "Léa")
    tablet.get_by_label("Deck").select_option(label="Mer")
    press(tablet, "Draw a word")
    sees(tablet, "Une corde")
    go_on(tablet, "The children write")
    sees(tv, "drisse")

    # Each keeps typing while the other's entry arrives.
    phone.get_by_label("Your proposal").fill("Une dan")
    tablet.get_by_label("Proposal of Marc").press_sequentially("un ou")
    phone.keyboard.type("se !")
    press(phone, "Send")
    expect(tablet.get_by_label("Proposal of Léa")).to_have_value("Une danse !")
    tablet.keyboard.type("til")
    sees(tablet, "2 of 3")
    assert "danse" not in tv.content()

    go_on(tablet, "Read the slips out")
    press(tablet, "Show the texts on the TV")
    press(tablet, "Skip to the hands")
    expect(tv.locator(".papers li")).to_have_count(3)
    phone.reload()
    press(phone, "un outil", exact=False)
    sees(tablet, "1 of 3")
    assert not re.search(r'class="true"|Marc', tv.locator(".main").inner_html())
    go_on(tablet, "Reveal the true answer")
    expect(tv.locator(".true")).to_contain_text("une corde de voilier")
    go_on(tablet, "Reveal the authors and points")
    press(tablet, "Confirm the round")
    sees(tv, "Marc: 1 hand for their slip.")


def test_a_past_round_is_corrected_from_the_journal(server, tablet, device):
    game = server.create("kids", NAMES, actions=[hands(p1=1), hands(p2=2)])
    tablet.goto(path_of(game, "referee"))
    phone = device(PHONE, path_of(game, "watch"))
    press(group(tablet, "Hands for Tom"), "One more")
    follow(tablet, "Journal")
    tablet.get_by_role("link", name="Correct").last.click()
    press(group(tablet, "Hands for Léa"), "One more")
    sees(tablet, "Léa: 2 points instead of 1 point.")
    press(tablet, "Confirm the correction")
    expect(tablet.get_by_role("textbox", name="Hands for Tom")).to_have_value("1")
    sees(phone, "Léa: 2 points instead of 1 point.")


def test_the_secret_word_of_a_clue_check_does_not_come_back(server, tablet):
    tablet.goto(path_of(server.create("maudit", NAMES), "referee"))
    follow(tablet, "Check a clue")
    tablet.get_by_label("The secret word").fill("jardin")
    tablet.get_by_label("The clue", exact=True).fill("jardinier")
    sees(tablet, "shared stem: jardin")
    follow(tablet, "Close and clear")
    sees(tablet, "has the box")
    tablet.go_back()
    expect(tablet.get_by_label("The secret word")).to_have_value("")
    assert "jardin" not in tablet.content()
