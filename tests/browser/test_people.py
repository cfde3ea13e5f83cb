"""Importing a list into a class, and what an erasure leaves in the browser."""

import json

from playwright.sync_api import expect

from tests.browser.gestures import press
from tests.browser.play_dico import vote
from tests.browser.set_up import add_names, chip, start_game


def test_an_updated_list_renames_adds_and_removes_rows(tablet):
    tablet.goto("/new/kids")
    add_names(tablet, ["Léa", "Marc", "Zoé"])
    tablet.click("#open-import")
    tablet.fill("#import textarea", "Nom;Prénom\nVIDAL;Léa\nDUBOIS;Léa\nPETIT;Marc")
    expect(tablet.locator("#use-names")).to_be_disabled()
    tablet.get_by_label("Léa VIDAL").check()
    expect(tablet.locator("#use-names")).to_be_enabled()
    press(tablet, "Use these 3 names")
    expect(tablet.locator(".name-chip:visible")).to_have_text(["Léa V.", "Marc", "Léa D."])


def test_a_list_asks_about_a_namesake_who_was_taken_out_of_the_class(tablet, server):
    server.create("kids", ["Léa", "Marc", "Zoé"], group="CM1")
    tablet.goto("/new/kids?group=CM1")
    tablet.click("#edit-names")
    tablet.locator("#roster .remove-name").first.click()
    tablet.click("#edit-names")
    tablet.click("#open-import")
    tablet.fill("#import textarea", "Nom;Prénom\nDUPONT;Léa\nROY;Zoé\nPETIT;Marc")
    tablet.get_by_role("group", name="Léa has left the class").get_by_label("Nobody").check()
    expect(tablet.locator("#use-names")).to_be_enabled()
    press(tablet, "Use these 3 names")
    expect(tablet.locator(".name-chip:visible")).to_have_text(["Marc", "Zoé", "Léa D."])


STORED = "JSON.stringify([Object.entries(localStorage), Object.entries(sessionStorage)])"


def test_an_erased_name_leaves_the_browser_and_unsent_taps_stay(tablet):
    tablet.goto("/")
    start_game(tablet, "dico", ["Philomène", "Marc", "Zoé"])
    game = tablet.url
    tablet.goto("/new/maudit")
    chip(tablet, "Philomène").click()
    tablet.goto(game)
    tablet.route("**/commands*", lambda route: route.abort())
    vote(tablet, p2="p1")
    tablet.evaluate(
        "import(document.querySelector('[src$=\"referee/main.js\"]').src.replace('main', 'refusal'))"
        ".then(({refuse}) => refuse('Philomène has left.', ['Philomène']))"
    )
    tablet.goto("/results?player=Philomène")
    tablet.goto("/people/one?name=Philomène")
    kept = [key for area in json.loads(tablet.evaluate(STORED)) for key, text in area if "hilom" in text]
    assert sorted(key.split()[0] for key in kept) == [
        "htmx-current-path-for-history",
        "outbox",
        "refusal",
        "set-up",
    ]

    tablet.click("summary:has-text('Erase the name')")
    press(tablet, "Erase for good")
    tablet.wait_for_url("**/people/group*")

    assert "hilom" not in tablet.evaluate(STORED) and "vote." in tablet.evaluate(STORED)
    tablet.goto(game)
    expect(tablet.locator("#lost")).to_have_text("An entry")
