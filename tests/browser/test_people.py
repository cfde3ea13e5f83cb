"""Importing a list into a class, and what an erasure leaves in the browser."""

from playwright.sync_api import expect

from tests.browser.gestures import press
from tests.browser.set_up import add_names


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
