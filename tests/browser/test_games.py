"""A whole game of each kind, from the home page to the winner, with a phone following."""

from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import PHONE
from tests.browser.gestures import count, follow, group, press, scan, sees, vote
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
        press(group(tablet, "Had the card"), "Marc")
        sees(tablet, "lost at the edge" if number > 1 else "Pawn up one, two to the right")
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


def test_maudit_in_3_taps_a_turn_with_a_bonus_two_curses_and_slow_play(tablet, device):
    seat(tablet, "Maudit mot dit", ["Inès", "Léa", "Marc"])
    expect(tablet.locator("#first option")).to_have_count(3)
    tablet.get_by_label("premonitory dream").select_option(label="Léa")
    phone = start_with_a_phone(tablet, device)

    def turn(giver, finder, cell, required):
        sees(phone, f"La boîte est pour {giver}")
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
    follow(tablet, "Too slow!")
    press(tablet, "Marc")
    press(tablet, "Confirm")
    for giver in ("Marc", "Inès"):
        sees(tablet, f"{giver} has the box")
        press(tablet, "Nobody")
        press(tablet, "Confirm the turn")
    sees(phone, "Victoire : Marc")
    expect(phone.locator(".score")).to_have_text(["5", "0", "−4"])


def test_a_pasted_word_list_is_played_from_its_page(tablet):
    follow(tablet, "Word lists")
    tablet.get_by_label("Name", exact=True).fill("Mer")
    tablet.get_by_label("Paste a list").fill("drisse : Une corde de voilier.")
    press(tablet, "Preview")
    press(tablet, "Save the list")
    sees(tablet, "Add a card")
    follow(tablet, "Play with this list")
    tablet.get_by_label("number of children").fill("3")
    press(tablet, "Start the game")
    sees(tablet, "drisse")


def test_a_panel_opens_over_the_game_at_its_own_address_and_back_closes_it(server, tablet):
    game = server.create("kids", NAMES)
    tablet.goto(path_of(game, "referee"))
    home, panel = tablet.url, tablet.locator("#over")
    tablet.evaluate("window.samePage = true")
    follow(tablet, "Journal")
    expect(panel).to_contain_text("Nothing has been played yet")
    expect(tablet).to_have_url(f"{home}/journal")
    server.act(game, hands(p1=1))
    expect(panel).to_contain_text("Léa: 1 vote")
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
    follow(tablet, "Journal")
    tablet.get_by_role("link", name="Correct", exact=True).last.click()
    sees(tablet, "Correcting")
    count(tablet, "Léa", 2)
    sees(tablet, "Léa: 2 points instead of 1 point.")
    press(tablet, "Confirm the correction")
    expect(group(tablet, "Hands for Tom").get_by_role("button", pressed=True)).to_have_text("1")
    sees(phone, "Léa: 2 points instead of 1 point.")


def test_the_secret_word_of_a_clue_check_does_not_come_back(server, tablet):
    tablet.goto(path_of(server.create("maudit", NAMES), "referee"))
    tablet.get_by_text("More options").click()
    follow(tablet, "Check a clue")
    tablet.get_by_label("The secret word").fill("jardin")
    tablet.get_by_label("The clue", exact=True).fill("jardinier")
    sees(tablet, "shared stem: jardin")
    follow(tablet, "Close and clear")
    sees(tablet, "has the box")
    tablet.go_back()
    expect(tablet.get_by_label("The secret word")).to_have_value("")
    assert "jardin" not in tablet.content()
