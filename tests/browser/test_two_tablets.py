"""Two referees do not merge: a tap made without seeing the other tablet's change is refused and listed."""

import re

import pytest
from playwright.sync_api import expect

from bench.server import path_of
from gm.web.http.access import COOKIE
from tests.browser.conftest import TABLET
from tests.browser.gestures import dismiss, follow, press, refusal, sees, settled
from tests.browser.play_maudit import answer, find, next_clue, open_counter, play_turn

NAMES = ["Alice", "Bruno", "Chloé", "David"]
MISS = {"type": "turn"}


class Table:
    """One game of Maudit on tablets `a` and `b`. Only `b` goes through the wifi that tests cut."""

    def __init__(self, server, device, wifi, actions):
        self._server, self._game = server, server.create("maudit", NAMES, actions=actions)
        self.address = path_of(self._game, "referee")
        self.a = device(TABLET, self.address, referee=True)
        self.b = device(TABLET, self.address, referee=True, through=wifi)

    @property
    def actions(self):
        return self._server.api("GET", f"/{self._game['id']}")["record"]["actions"]


@pytest.fixture
def table(server, device, wifi):
    return lambda *actions: Table(server, device, wifi, actions)


def pressed(page):
    return page.locator('.sheet [aria-pressed="true"]')


@pytest.mark.parametrize("back_before_the_confirm", [True, False])
def test_two_finders_on_two_tablets_make_no_tie(table, wifi, back_before_the_confirm):
    game = table()
    wifi.cut()
    game.b.click('[data-field="finder.p3"]')
    find(game.a, "p2", at=2)
    settled(game.a)
    if back_before_the_confirm:
        wifi.restore()
        expect(refusal(game.b)).to_be_visible()
    answer(game.a)
    wifi.restore()
    dismiss(game.b, "Who found the word? · Chloé")
    assert [turn["finders"] for turn in game.actions] == [["p2"]]


def test_next_clue_on_both_tablets_counts_once(table, wifi):
    game = table()
    open_counter(game.a)
    sees(game.b, "Clue 1")
    wifi.cut()
    for page in (game.b, game.a):
        next_clue(page)
    settled(game.a)
    wifi.restore()
    dismiss(game.b, "Next clue")
    game.a.click('[data-field="finder.p2"]')
    answer(game.a)
    assert game.actions[0]["found_at"] == 2


def test_a_whole_turn_entered_offline_does_not_land_in_the_next(table, wifi):
    game = table()
    wifi.cut()
    find(game.b, "p3", at=4)
    game.b.click(".confirm.exact")
    play_turn(game.a)
    wifi.restore()
    dismiss(game.b, "Exactly 4")
    for page in (game.a, game.b):
        sees(page, "Bruno gives the clues")
        expect(pressed(page)).to_have_count(0)
    assert game.actions == [{**MISS, "giver": "p1"}]


def start_timer(page):
    page.click("#timers > summary")
    press(page, "Thinking 1:00")
    settled(page)


def test_a_late_stop_does_not_end_a_later_turns_timer(table, wifi):
    game = table()
    start_timer(game.a)
    expect(game.b.get_by_role("timer")).to_be_visible()
    wifi.cut()
    game.b.click("#timers > summary")
    press(game.b, "Stop")
    play_turn(game.a)
    start_timer(game.a)
    wifi.restore()
    dismiss(game.b, "Stop")
    for page in (game.a, game.b):
        expect(page.get_by_role("timer")).to_be_visible()


def test_undo_on_both_tablets_takes_back_one_turn(table, wifi):
    game = table(MISS, MISS)
    wifi.cut()
    for page in (game.b, game.a):
        press(page, "Undo")
    settled(game.a)
    wifi.restore()
    dismiss(game.b, "Undo")
    assert len(game.actions) == 1


def test_too_slow_on_both_tablets_gives_one_penalty(table, wifi):
    game = table()
    for page in (game.a, game.b):
        follow(page, "Too slow")
        sees(page, "Too slow: a Mauvais sort")
    wifi.cut()
    for page in (game.b, game.a):
        press(page, "Chloé")
        press(page, "Confirm")
    sees(game.a, "Alice gives the clues")
    wifi.restore()
    dismiss(game.b, "Chloé")
    assert game.actions == [{"type": "slow", "player": "p3"}]


def test_too_slow_on_one_tablet_closes_it_on_the_other_though_that_one_is_online(table):
    game = table()
    for page in (game.a, game.b):
        follow(page, "Too slow")
        press(page, "Chloé")
        settled(page)
    press(game.a, "Confirm")
    dismiss(game.b, "changed from another screen")
    for page in (game.a, game.b):
        sees(page, "Alice gives the clues")
    expect(refusal(game.a)).to_be_hidden()
    follow(game.b, "Too slow")
    sees(game.b, "Too slow: a Mauvais sort")
    expect(pressed(game.b)).to_have_count(0)
    assert game.actions == [{"type": "slow", "player": "p3"}]


def test_a_side_form_stays_open_while_the_other_tablet_plays_a_turn(table):
    game = table()
    follow(game.b, "Too slow")
    press(game.b, "Chloé")
    play_turn(game.a, "p2", at=2)
    expect(game.b.locator("#state")).to_have_attribute("data-state", re.compile('"log": ?1'))
    press(game.b, "Confirm")
    sees(game.b, "Bruno gives the clues")
    assert game.actions[1] == {"type": "slow", "player": "p3"}


def test_leaving_a_correction_spares_the_one_typed_on_the_other_tablet(table):
    game = table(MISS)
    for page in (game.a, game.b):
        page.goto(f"{game.address}/journal")
        follow(page, "Correct")
        sees(page, "Correcting")
    find(game.a, "p2", at=2)
    settled(game.a)
    press(game.b, "Leave without changing")
    sees(game.b, "Bruno gives the clues")
    press(game.a, "Exactly 2")
    press(game.a, "Confirm the correction")
    sees(game.a, "Bruno gives the clues")
    assert [(turn["finders"], turn["required"]) for turn in game.actions] == [(["p2"], 2)]


def test_a_tablet_whose_key_no_longer_holds_is_told_that_its_turn_was_not_sent(table, wifi):
    game = table()
    wifi.cut()
    find(game.b, "p3", at=2)
    game.b.click(".confirm.exact")
    # The tests' key is fixed, so the tablet is given the cookie of a former key.
    [cookie] = (cookie for cookie in game.b.context.cookies() if cookie["name"] == COOKIE)
    game.b.context.add_cookies([{**cookie, "value": "0" * 32}])
    wifi.restore()
    for text in ("no longer paired", "Chloé", "Exactly 2"):
        expect(refusal(game.b)).to_contain_text(text)
    assert game.actions == []
