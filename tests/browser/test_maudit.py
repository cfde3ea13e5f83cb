"""Maudit mot dit on a small screen."""

import pytest
from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import PHONE
from tests.browser.gestures import follow, group, press, sees
from tests.laptop import NAMES


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_on_a_phone_a_turn_takes_3_taps_and_leaves_the_next_ones_buttons_in_sight(server, device, locale):
    page = device((360, 640), path_of(server.create("maudit", NAMES), "referee"), referee=True, locale=locale)
    for control in ('[data-field="finder.p2"]', '[value="5,5"]', ".confirm"):
        page.click(control)
    expect(page.locator('[data-field="finder.p1"]')).to_be_in_viewport(ratio=1)
    expect(page.locator('[value="2,2"]')).to_be_in_viewport(ratio=1)


def test_the_counter_and_the_check_are_folded_away_and_the_counters_heading_is_one_line(server, device):
    page = device(PHONE, path_of(server.create("maudit", NAMES), "referee"), referee=True)
    expect(page.get_by_text("Count the clues")).to_be_hidden()
    page.get_by_text("More options").click()
    press(page, "Count the clues")
    assert page.locator("#counter h3").bounding_box()["height"] < 30
    page.get_by_label("The clue (optional)").fill("cheval")
    press(group(page, "Who has guessed"), "Marc")
    sees(page, "2 guesses left")
    follow(page, "Check a clue")
    press(page, "Check")
    sees(page, "Nothing to report")
