"""A whole game of each kind under a sub-path, with the host stopped and the browser restarted in between."""

import pytest
from playwright.sync_api import expect

from bench.server import record
from tests.browser.gestures import menu, press, sees, settled
from tests.browser.play_dico import press_main_button, vote
from tests.browser.set_up import add_names, start
from tests.laptop import NAMES, ROUND
from tests.standalone.rounds import ROUNDS


def play_a_round(page, kind):
    for button in ROUNDS[kind]:
        page.click(button)
    settled(page)


def test_a_game_is_set_up_and_keeps_the_screen_awake(tablet):
    page = tablet.page
    page.add_init_script("navigator.wakeLock.request = async (what) => { window.awake = what; }")
    tablet.open("new/dico")
    add_names(page, NAMES[:3])
    start(page)
    expect(page.locator(ROUNDS["dico"][0])).to_be_visible()
    assert page.evaluate("awake") == "screen"
    page.click("#more > summary")
    expect(page.get_by_text("Entry from phones")).to_have_count(0)


@pytest.mark.parametrize("kind", ROUNDS)
def test_a_game_is_played_to_its_end_with_a_tv_window(tablet, kind):
    game = tablet.api("POST", "", record(kind, NAMES[:3]))
    play_a_round(tablet.open(game["urls"]["referee"]), kind)
    tablet.close()
    tablet.start()

    page = tablet.open(game["urls"]["referee"])
    tv = tablet.open(game["urls"]["screen"], tablet.context.new_page())
    played = 1
    while not tablet.api("GET", f"/{game['id']}")["report"]["end"]:
        shown = tv.inner_text("#live")
        play_a_round(page, kind)
        expect(tv.locator("#live")).not_to_have_text(shown, use_inner_text=True)
        played += 1
    sees(tv, "Game over")
    assert len(tablet.api("GET", f"/{game['id']}")["record"]["actions"]) == played > 2
    sees(tablet.open("statistics"), "Léa")


def test_a_timer_runs_and_a_round_is_corrected(tablet):
    game = tablet.api("POST", "", record("dico", NAMES, actions=[ROUND]))
    page = tablet.open(game["urls"]["referee"])
    page.click("#timers summary")
    page.locator("[data-command*=start_timer]").first.click()
    expect(page.get_by_role("timer")).not_to_have_text(page.get_by_role("timer").inner_text())

    menu(page, "Journal")
    page.get_by_role("link", name="Correct", exact=True).click()
    press(page, "Change a vote, or who had the card")
    vote(page, p1="p3")
    press_main_button(page)
    expect(page.locator("#undo")).to_be_visible()
    assert ROUND["votes"]["p1"] != "p3"
    assert tablet.api("GET", f"/{game['id']}")["record"]["actions"][0]["votes"]["p1"] == "p3"
