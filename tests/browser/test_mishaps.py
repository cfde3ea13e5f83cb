"""Fast fingers, lost wifi, restarts and wrong clocks."""

import re

import psutil
import pytest
from playwright.sync_api import expect

from bench.server import KEY, RELEASE, path_of
from gm.web.http.access import COOKIE
from tests.browser.conftest import PHONE, TABLET, TV
from tests.browser.gestures import count, dismiss, go_on, hurry, menu, press, refusal, sees, settled
from tests.browser.play_dico import had_the_card, press_main_button, vote
from tests.browser.play_kids import count_selector
from tests.browser.play_maudit import find
from tests.laptop import NAMES, hands


@pytest.fixture
def play(server, tablet):
    def started(kind, **fields):
        game = server.create(kind, NAMES, **fields)
        tablet.goto(path_of(game, "referee"))
        return game

    return started


def actions(server, game):
    return server.api("GET", f"/{game['id']}")["record"]["actions"]


def chosen(page):
    return page.locator("#voters .voted")


def test_no_tap_is_lost_however_fast(server, tablet, play):
    game = play("kids", options={"target": 500})
    tablet.goto(path_of(game, "referee") + "/edit/add.adjust")
    press(tablet, "Léa")
    hurry(tablet)
    tablet.evaluate(
        """async () => {
          for (let tap = 0; tap < 120; tap++) {
            document.querySelector('[aria-label="One more"]').click();
            if (tap % 2) await new Promise((done) => setTimeout(done, tap % 7));
          }
          document.querySelector(".confirm").click();
        }"""
    )
    sees(tablet, "Card 1")
    assert actions(server, game) == [{"type": "adjust", "player": "p1", "points": 120}]


def test_confirm_tapped_twice_scores_once_and_back_does_not_bring_it_again(server, tablet, play):
    game = play("kids")
    count(tablet, "Léa", 1)
    tablet.dblclick("#action .confirm:visible")
    sees(tablet, "Card 2")
    for part in ("#notice", "#refusal"):
        expect(tablet.locator(part)).to_be_hidden()
    tablet.goto("/")
    tablet.go_back()
    tablet.click("#action .confirm:visible", force=True)
    sees(tablet, "Count the hands first.")
    assert len(actions(server, game)) == 1


def test_a_tapped_button_looks_pressed_at_the_next_frame(tablet, play):
    tap = """(button) => new Promise((done) => {
      const look = () => [button.getAttribute("aria-pressed"), getComputedStyle(button).backgroundColor];
      const before = look();
      button.click();
      requestAnimationFrame(() => done([before, look()]));
    })"""
    tablet.route("**/commands?*", lambda route: route.abort())
    for kind, selector in (("kids", count_selector("p1", 2)), ("maudit", '[data-field="finder.p2"]')):
        play(kind)
        before, after = tablet.locator(selector).evaluate(tap)
        assert after[0] == "true" != before[0] and after[1] != before[1]


def test_an_answer_lost_on_the_way_back_does_not_score_twice(server, tablet, play):
    game = play("kids")
    count(tablet, "Léa", 1)
    settled(tablet)

    def lose(route):
        server.fetch(
            "POST", f"{path_of(game, 'referee')}/commands?release={RELEASE}", route.request.post_data_json
        )
        route.abort()

    tablet.route("**/commands?*", lose, times=1)
    press_main_button(tablet)
    sees(tablet, "Card 2")
    settled(tablet)
    expect(refusal(tablet)).to_be_hidden()
    assert len(actions(server, game)) == 1


def first_release(tap):
    return "/orders", {"id": "1", "version": 1, "was": {}, **tap}


def second_release(tap):
    return "", {"command": {"sender": "1-2", "number": 1, "add": {}, **tap}, "tried": True}


@pytest.mark.parametrize("release", [first_release, second_release])
def test_taps_left_unsent_by_an_earlier_release_are_entered_but_not_confirmed_unseen(
    server, tablet, play, release
):
    game = play("kids")

    def leave(*commands):
        suffixes, items = zip(*map(release, commands), strict=True)
        keep = "([end, items]) => (localStorage[`outbox ${location.pathname}${end}`] = JSON.stringify(items))"
        tablet.evaluate(keep, [suffixes[0], items])
        tablet.reload()
        settled(tablet)

    def tap(scope, fields):
        return {"verb": "tap", "scope": scope, "fields": fields}

    leave(tap("live.0", {"typing": "1"}), tap("live.0", {"hands.of.p2": "3"}))
    expect(tablet.locator("#total")).to_have_text("3")
    expect(refusal(tablet)).to_be_hidden()

    leave(
        tap("live.0", {"hands.of.p1": "1"}),
        {"verb": "confirm", "scope": "live.0"},
        tap("live.1", {"hands.of.p3": "2"}),
    )
    dismiss(tablet, "Meneur was updated")
    assert actions(server, game) == []
    go_on(tablet, "Reveal")
    [card] = actions(server, game)
    assert [slip for slip in card["slips"] if slip["votes"]] == hands(p1=1, p2=3)["slips"]


# Gives a tab's first page the stamp of another release, before its scripts read it.
OLD_STAMP = """document.addEventListener("readystatechange", () => {
  const config = document.getElementById("config");
  if (!config || sessionStorage.aged) return;
  sessionStorage.aged = 1;
  config.textContent = config.textContent.replace(/release=\\w+/g, "release=old");
});"""


def test_pages_left_open_across_an_upgrade_reload_and_keep_their_taps(server, tablet, device):
    game, outdated = server.create("kids", NAMES), re.compile("release=old")
    pages = {"referee": tablet, "watch": device(PHONE), "screen": device(TV)}
    for link, page in pages.items():
        page.add_init_script(OLD_STAMP)
        # The server is away while it is upgraded.
        page.route(outdated, lambda route: route.abort())
        page.goto(path_of(game, link))
        expect(page.locator("#offline")).to_be_visible()
    count(tablet, "Léa", 2)
    press(tablet, "Reveal")
    for page in pages.values():
        page.unroute(outdated)
    for page in pages.values():
        expect(page.locator("body.online")).to_be_attached()
        assert "release=old" not in page.content()
    sees(tablet, "Card 2")
    assert actions(server, game) == [hands(p1=2)]


def test_a_turn_that_a_renewed_key_held_back_is_sent_once_the_tablet_is_paired_again(server, tablet, play):
    game = play("maudit")
    # The tests' key is fixed, so the tablet is given the cookie of a former key.
    [cookie] = (cookie for cookie in tablet.context.cookies() if cookie["name"] == COOKIE)
    tablet.context.set_offline(True)
    find(tablet, "p3", at=2)
    tablet.click(".confirm.exact")
    tablet.context.add_cookies([{**cookie, "value": "0" * 32}])
    tablet.context.set_offline(False)
    expect(refusal(tablet)).to_contain_text("Exactly 2")
    dismiss(tablet, "no longer paired")
    expect(tablet.locator("#live")).to_have_count(0)
    assert actions(server, game) == []
    tablet.goto(f"/?key={KEY}")
    tablet.goto(path_of(game, "referee"))
    sees(tablet, "Marc gives the clues")
    assert [turn["finders"] for turn in actions(server, game)] == [["p3"]]


def test_a_half_entered_round_survives_a_reload_a_wifi_drop_and_a_restart(server, tablet, device, play):
    game = play("dico")
    phone = device(PHONE, path_of(game, "watch"))
    vote(tablet, p1="p2")
    tablet.reload()
    expect(chosen(tablet)).to_have_count(1)

    tablet.context.set_offline(True)
    sees(tablet, "Offline. Your taps are kept")
    vote(tablet, p2="p3")
    expect(chosen(tablet)).to_have_count(2)
    # The page is closed before the wifi comes back.
    tablet.goto("about:blank")
    tablet.context.set_offline(False)
    tablet.goto(path_of(game, "referee"))
    expect(chosen(tablet)).to_have_count(2)

    server.kill()
    sees(tablet, "Offline. Your taps are kept")
    sees(phone, "Offline: what you see may be out of date")
    vote(tablet, p3="p1", p4="p1")
    had_the_card(tablet)
    press_main_button(tablet)
    sees(tablet, "Waiting to be sent")
    server.start()
    sees(phone, "Round 2")
    expect(phone.locator("#offline")).to_be_hidden()
    assert actions(server, game)[0]["votes"] == {"p1": "p2", "p2": "p3", "p3": "p1", "p4": "p1"}
    settled(tablet)
    sees(tablet, "Round 2")
    expect(chosen(tablet)).to_have_count(0)


def test_a_server_that_falls_silent_is_noticed(server, tablet, play):
    play("dico")
    expect(tablet.locator("body.online")).to_be_attached()
    process = psutil.Process(server.process.pid)
    process.suspend()
    try:
        sees(tablet, "Offline. Your taps are kept")
    finally:
        process.resume()
    settled(tablet)


def test_a_sleeping_phone_catches_up_and_one_refused_a_stream_polls(server, device, play):
    game = play("kids")
    sleeper, late = device(PHONE, path_of(game, "watch")), device(PHONE)
    late.route("**/live/phone?release=" + RELEASE, lambda route: route.fulfill(status=503))
    late.goto(path_of(game, "watch"))
    sleep = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    sleeper.evaluate(sleep, True)
    server.act(game, hands(p1=2))
    sees(late, "Card 2")
    expect(late.locator("#offline")).to_be_hidden()
    assert "Card 2" not in sleeper.content()
    sleeper.evaluate(sleep, False)
    sees(sleeper, "Card 2")


def test_two_tablets_take_turns_in_one_round_and_both_stay_current(server, tablet, device, play):
    game = play("dico")
    other = device(TABLET, path_of(game, "referee"), referee=True)
    vote(tablet, p1="p2", p2="p3")
    expect(chosen(other)).to_have_count(2)
    vote(other, p3="p1", p4="p1")
    for each in (tablet, other):
        expect(chosen(each)).to_have_count(4)
    other.route("**/commands?*", lambda route: route.abort())
    vote(other, p4="p2")
    had_the_card(tablet)
    press_main_button(tablet)
    sees(tablet, "Round 2")
    other.unroute("**/commands?*")
    dismiss(other, "Another screen changed the game first")
    sees(other, "Round 2")
    expect(chosen(other)).to_have_count(0)
    assert [action["votes"]["p4"] for action in actions(server, game)] == ["p1"]


def test_a_double_tap_never_undoes_two_rounds(server, tablet, play):
    game = play("kids", actions=[hands(p1=1)] * 4)
    hurry(tablet)
    # The second tap comes once the first is answered, but bears the time at which the finger made it.
    taps = """async (undo) => {
      const [first, second] = [1, 2].map((detail) => new MouseEvent("click", { bubbles: true, detail }));
      undo.dispatchEvent(first);
      while (document.body.matches(".waiting")) await new Promise(requestAnimationFrame);
      document.getElementById("undo").dispatchEvent(second);
    }"""
    tablet.locator("#undo").evaluate(taps)
    settled(tablet)
    assert len(actions(server, game)) == 3


def test_a_double_tap_skips_no_voter_and_leaves_a_switch_on(tablet, play):
    play("dico")
    tablet.dblclick('.target[value="p3"]')
    settled(tablet)
    expect(chosen(tablet)).to_have_count(1)
    sees(tablet, "Who does Marc vote for?")
    tablet.click("#more > summary")
    tablet.dblclick("#coach")
    settled(tablet)
    expect(tablet.locator("#coach")).to_have_attribute("aria-pressed", "true")
    expect(chosen(tablet)).to_have_count(1)


def test_a_late_screen_with_a_wrong_clock_shows_the_tablets_time_and_the_end(server, tablet, device, play):
    game = play("dico")
    tablet.locator("summary", has_text="Timer").click()
    hurry(tablet)
    for _ in range(5):
        press(tablet, "Voting: shorter")
    press(tablet, "Voting 0:15")
    expect(tablet.get_by_role("timer")).to_have_text("0:12")
    tv = device(TV)
    tv.add_init_script("const real = Date.now; Date.now = () => real() - 3600e3;")
    tv.goto(path_of(game, "screen"))
    expect(tv.get_by_role("timer")).to_contain_text("0:")
    left = [int(page.get_by_role("timer").inner_text()[2:]) for page in (tablet, tv)]
    assert abs(left[0] - left[1]) <= 1
    for page in (tablet, tv):
        expect(page.get_by_role("timer")).to_have_text("Time is up")
    expect(tablet.locator("#announce")).to_have_text("Time is up")
    assert actions(server, game) == []


def test_an_unsent_proposal_is_reported_and_comes_back_with_its_step(server, tablet, device, play):
    game = play("dico")
    menu(tablet, "Entry from phones")
    phone = device(PHONE, path_of(game, "watch"))
    press(phone, "Léa")
    phone.get_by_label("Your proposal").fill("un oiseau")
    press_main_button(tablet)
    sees(phone, "before your text was sent")
    press(tablet, "Back to writing")
    expect(phone.get_by_label("Your proposal")).to_have_value("un oiseau")
