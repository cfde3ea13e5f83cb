"""A turn of Maudit mot dit in the browser, with and without the wifi."""

import pytest
from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import TABLET
from tests.browser.gestures import CLIPPED, follow, group, press, sees, settled
from tests.browser.play_maudit import answer, find, next_clue, open_counter, play_turn
from tests.laptop import NAMES

SMALL_PHONE = (375, 667)
SIX = [*NAMES, "Zoé", "Paul"]


@pytest.fixture
def table(server, device):
    """Opens a new game, and returns its page and a function that reads its record."""

    def opened(names=NAMES, size=TABLET, actions=(), **options):
        game = server.create("maudit", names, actions=actions)
        page = device(size, path_of(game, "referee"), referee=True, **options)
        return page, lambda: server.api("GET", f"/{game['id']}")["record"]["actions"]

    return opened


def places(page):
    return {name.inner_text(): name.bounding_box() for name in page.locator(".names > :visible").all()}


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_on_a_phone_a_turn_takes_3_taps_with_no_scrolling_and_names_keep_their_places(table, locale):
    page, actions = table(SIX, SMALL_PHONE, locale=locale)
    page.evaluate("document.fonts.ready")
    assert page.evaluate(CLIPPED, ".names > *, .counts > *, .confirm") == []
    play_turn(page, "p2", at=5)
    before = places(page)
    play_turn(page, "p3", at=2, asked="more")
    assert places(page) == before
    assert page.evaluate(CLIPPED, ".names > *, .counts > *, .confirm") == []
    assert [(turn["finders"], turn.get("required"), turn.get("early")) for turn in actions()] == [
        (["p2"], 5, None),
        (["p3"], None, True),
    ]


def test_a_word_of_seven_clues_is_one_link_away(table):
    page, actions = table()
    press(page, "6 to 9 clues")
    find(page, "p2", at=7)
    expect(page.locator(".confirm.exact")).to_have_text("Exactly 7 Marc +7, Léa +7", use_inner_text=True)
    answer(page)
    assert actions()[0]["required"] == 7


def test_the_clue_counter_opens_in_view_and_fills_in_the_number_of_clues(table):
    page, actions = table(SIX, SMALL_PHONE)
    open_counter(page)
    expect(page.locator("#clue-1")).to_be_in_viewport(ratio=0.99)
    next_clue(page)
    page.click('[data-field="finder.p2"]')
    answer(page)
    assert actions()[0]["found_at"] == 2


def test_on_a_phone_the_finders_stay_in_view_beside_the_counter_and_the_bonus(table):
    page, _ = table(SIX, SMALL_PHONE)
    page.click("#more summary")
    press(page, "Tell me what to say")
    expect(page.locator(".say")).to_be_visible()
    open_counter(page)
    assert page.evaluate(CLIPPED, "#who-found button, #clue-1 button") == []
    page.click('[data-field="bonus"]')
    assert page.evaluate(CLIPPED, "#who-found button, #bonus button") == []


def test_offline_a_turn_is_finished_only_when_whole_and_its_confirm_waits_in_sight(table, wifi):
    page, actions = table(through=wifi)
    wifi.cut()
    page.click('[data-field="finder.p2"]')
    page.click(".confirm.exact", force=True)
    sees(page, "Something is still missing")
    find(page, at=2)
    expect(page.locator(".confirm.more")).to_contain_text("More than 2", use_inner_text=True)
    page.click(".confirm.more")
    expect(page.locator(".pending")).to_be_visible()
    page.click('[data-field="finder.p3"]')
    sees(page, "this one was not taken")
    wifi.restore()
    settled(page)
    sees(page, "Marc gives the clues")
    assert actions() == [{"type": "turn", "giver": "p1", "found_at": 2, "finders": ["p2"], "early": True}]
    expect(page.locator('.sheet [aria-pressed="true"]')).to_have_count(0)


def test_offline_the_points_of_other_answers_are_not_shown(table, wifi):
    page, _ = table(through=wifi)
    find(page, "p2", at=3)
    sees(page, "Marc\xa0+3, Léa\xa0+3")
    wifi.cut()
    find(page, at=2)
    expect(page.get_by_text("Marc +3, Léa +3")).to_be_hidden()


def test_offline_the_guess_limit_holds_for_each_clue(table, wifi):
    page, _ = table(SIX, through=wifi)
    wifi.cut()
    open_counter(page)
    guessers = group(page, "Who has guessed")
    for name in ("Marc", "Inès", "Tom"):
        press(guessers, name)
    sees(page, "0 guesses left")
    expect(guessers.get_by_role("button", name="Zoé")).to_be_disabled()
    press(guessers, "Tom")
    press(guessers, "Zoé")
    next_clue(page)
    sees(page, "3 guesses left")
    expect(guessers.get_by_role("button", disabled=True)).to_have_count(0)


def test_offline_neither_too_slow_nor_the_clue_check_leaves_the_game(table, wifi):
    page, _ = table(through=wifi)
    address = page.url
    wifi.cut()
    follow(page, "Too slow")
    expect(page.locator("#notice")).to_be_visible()
    assert page.url == address
    open_counter(page)
    follow(page, "Check a clue")
    expect(page.locator("#panel .error")).to_be_visible()
    follow(page, "Back to the game")
    sees(page, "Léa gives the clues")


def test_the_clue_check_never_leaves_an_old_verdict_under_a_new_clue(table, wifi):
    page, _ = table(through=wifi)
    open_counter(page)
    follow(page, "Check a clue")
    page.get_by_label("The secret word").fill("chevalier")
    page.get_by_label("The clue", exact=True).fill("armure")
    sees(page, "Nothing to report")
    wifi.cut()
    page.get_by_label("The clue", exact=True).fill("cheval")
    assert page.inner_text("#verdict") == ""
    expect(page.locator("#panel .error")).to_be_visible()
    wifi.restore()
    press(page, "Check")
    sees(page, "same family as the secret word")
    expect(page.locator("#panel .error")).to_be_hidden()
    follow(page, "Back to the game")
    expect(page.locator('[name="secret"]')).to_have_count(0)


def test_a_panels_form_works_from_the_instant_that_it_appears(table):
    page, _ = table()
    open_counter(page)
    page.evaluate("""new MutationObserver((_, watcher) => {
      const clue = document.querySelector("#clue-check [name=clue]");
      if (!clue) return;
      watcher.disconnect();
      clue.value = "armure";
      clue.dispatchEvent(new Event("input", { bubbles: true }));
    }).observe(document.body, { childList: true, subtree: true })""")
    follow(page, "Check a clue")
    sees(page, "Nothing to report")


def test_a_double_tap_neither_unpicks_a_finder_nor_skips_a_clue(table):
    page, _ = table()
    page.dblclick('[data-field="finder.p2"]')
    expect(page.locator('[data-field="finder.p2"]')).to_have_attribute("aria-pressed", "true")
    open_counter(page)
    page.dblclick(".clue:visible .secondary")
    settled(page)
    expect(page.locator("#clue-2")).to_be_visible()


def test_a_correction_asks_the_same_questions_and_shows_what_changes(table):
    page, actions = table(actions=[{"type": "turn", "finders": ["p2"], "found_at": 3, "required": 3}])
    page.goto(f"{page.url}/journal")
    follow(page, "Correct")
    find(page, at=2)
    press(page, "More than 2")
    sees(page, "Léa: 0 points instead of 3 points.")
    press(page, "Confirm the correction")
    sees(page, "Marc gives the clues")
    assert actions() == [{"type": "turn", "giver": "p1", "found_at": 2, "finders": ["p2"], "early": True}]


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_nothing_is_cut_on_an_upright_tablet_nor_the_extras_on_a_phone(server, device, locale):
    cursed = {
        "type": "turn",
        "giver": "p1",
        "finders": ["p2", "p3"],
        "found_at": 3,
        "required": 3,
        "cursed": True,
    }
    game = server.create("maudit", SIX, actions=[cursed, {**cursed, "hex": "p4"}])
    server.do(game, "coach", on=True)
    server.do(game, "staging", on=False)
    page = device(SMALL_PHONE, path_of(game, "referee"), referee=True, locale=locale)
    page.evaluate("document.fonts.ready")
    assert page.evaluate(CLIPPED, ".names > *, .counts > *, .extras > *") == []
    page.set_viewport_size({"width": 820, "height": 1180})
    for control in (".links .count", '[data-field="bonus"]'):
        page.click(control)
        settled(page)
        overflows = "(parts) => parts.map((part) => part.scrollHeight - part.clientHeight)"
        assert page.locator(".side, .sheet").evaluate_all(overflows) == [0, 0]
