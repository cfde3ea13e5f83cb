"""Bringing a class list and a list of bare words."""

from playwright.sync_api import expect

from gm.lists import builtin_deck
from tests.browser.gestures import press, sees
from tests.browser.look import axe_faults, faults_at_every_size
from tests.browser.set_up import chip


def test_a_class_list_is_settled_and_one_class_left_out(tablet):
    tablet.goto("/new/kids")
    tablet.click("#open-import")
    tablet.fill("#import textarea", "Varnier;Élio;6A\nQuesnoy;Maïa;6A\nTollard;Basile;6B\nOmbrel;Suzie;6B")
    press(tablet, "Élio, Maïa, Basile, Suzie", exact=False)
    sees(tablet, "These 4 first names will be kept")
    expect(tablet.locator("#use-names")).to_be_in_viewport()
    assert axe_faults(tablet) == []
    tablet.get_by_label("6A").uncheck()
    press(tablet, "Use these 2 names")
    expect(chip(tablet, "Suzie")).to_be_visible()
    expect(chip(tablet, "Élio")).to_have_count(0)


def test_definitions_survive_a_reload_until_the_list_is_saved(tablet):
    known = builtin_deck()[0]
    tablet.goto("/decks")
    tablet.get_by_label("Paste a list").fill(f"zorglub\n{known.word}")
    press(tablet, "Preview")
    tablet.get_by_label("zorglub", exact=True).fill("Un savant.")
    tablet.reload()
    expect(tablet.get_by_label("zorglub", exact=True)).to_have_value("Un savant.")
    expect(tablet.get_by_label(known.word, exact=True)).to_have_value(known.definition)
    assert faults_at_every_size(tablet) == []
    press(tablet, "Save the list")
    sees(tablet, "Add a card")
    sees(tablet, "Un savant.")
    tablet.goto("/decks")
    expect(tablet.get_by_label("Paste a list")).to_have_value("")
