"""Fast fingers, lost wifi, restarts and wrong clocks."""

import signal

import pytest
from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import PHONE, TABLET, TV
from tests.browser.gestures import count, press, refusal, sees, settled, vote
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
    return page.locator(".votes [aria-pressed=true]")


def test_no_tap_is_lost_however_fast(server, tablet, play):
    game = play("kids", options={"target": 500})
    tablet.goto(path_of(game, "referee") + "/edit/add.adjust")
    press(tablet, "Léa")
    tablet.evaluate(
        """async () => {
          for (let tap = 0; tap < 120; tap++) {
            document.querySelector('[data-step="1"]').click();
            if (tap % 2) await new Promise((done) => setTimeout(done, tap % 7));
          }
          document.querySelector(".confirm").click();
        }"""
    )
    sees(tablet, "Card 1")
    assert actions(server, game) == [{"type": "adjust", "player": "p1", "points": 120}]


@pytest.mark.parametrize("gap", [0, 100])
def test_confirm_tapped_twice_scores_once_and_back_does_not_bring_it_again(server, tablet, play, gap):
    game = play("kids")
    count(tablet, "Léa", 1)
    # Made beforehand, since a real tap keeps its time however late a busy page hears of it.
    taps = """(gap) => [0, gap].forEach((ms) => {
      const tap = new MouseEvent("click", { bubbles: true });
      setTimeout(() => document.querySelector(".confirm").dispatchEvent(tap), ms);
    })"""
    tablet.evaluate(taps, gap)
    sees(tablet, "Card 2")
    tablet.wait_for_timeout(300)
    expect(refusal(tablet)).to_be_hidden()
    tablet.goto("/")
    tablet.go_back()
    tablet.click(".confirm")
    sees(tablet, "Count the hands first.")
    assert len(actions(server, game)) == 1


def test_an_answer_lost_on_the_way_back_does_not_score_twice(server, tablet, play):
    game = play("kids")
    count(tablet, "Léa", 1)
    settled(tablet)

    def lose(route):
        server.fetch("POST", path_of(game, "referee") + "/commands", route.request.post_data_json)
        route.abort()

    tablet.route("**/commands", lose, times=1)
    tablet.click(".confirm")
    sees(tablet, "Card 2")
    settled(tablet)
    expect(refusal(tablet)).to_be_hidden()
    assert len(actions(server, game)) == 1


def test_taps_that_the_first_release_left_on_the_tablet_are_sent(server, tablet, play):
    game = play("kids")
    tap = {
        "id": "1",
        "verb": "tap",
        "scope": "live.0",
        "version": 1,
        "fields": {"hands.of.p2": "3"},
        "was": {},
    }
    tablet.evaluate(
        "(tap) => (localStorage[`outbox ${location.pathname}/orders`] = JSON.stringify([tap]))", tap
    )
    tablet.reload()
    tablet.click(".confirm")
    sees(tablet, "Card 2")
    assert actions(server, game) == [hands(p2=3)]


def test_a_half_entered_round_survives_a_reload_a_wifi_drop_and_a_restart(server, tablet, device, play):
    game = play("dico")
    phone = device(PHONE, path_of(game, "watch"))
    vote(tablet, Léa="Marc")
    tablet.reload()
    expect(chosen(tablet)).to_have_count(1)

    tablet.context.set_offline(True)
    sees(tablet, "The computer is not answering")
    vote(tablet, Marc="Inès")
    expect(chosen(tablet)).to_have_count(2)
    # The page is closed before the wifi comes back.
    tablet.goto("about:blank")
    tablet.context.set_offline(False)
    tablet.goto(path_of(game, "referee"))
    expect(chosen(tablet)).to_have_count(2)

    server.stop(signal.SIGKILL)
    sees(tablet, "The computer is not answering")
    sees(phone, "Out of touch")
    vote(tablet, Inès="Léa", Tom="Léa")
    press(tablet, "Confirm the round")
    vote(tablet, Léa="Tom")
    server.start()
    sees(phone, "Léa received 2 votes.")
    expect(phone.locator("#offline")).to_be_hidden()
    assert actions(server, game)[0]["votes"] == {"p1": "p2", "p2": "p3", "p3": "p1", "p4": "p1"}
    settled(tablet)
    expect(chosen(tablet)).to_have_text(["Tom"])


def test_a_server_that_falls_silent_is_noticed(server, tablet, play):
    play("dico")
    expect(tablet.locator("body.online")).to_be_attached()
    server.process.send_signal(signal.SIGSTOP)
    try:
        sees(tablet, "The computer is not answering")
    finally:
        server.process.send_signal(signal.SIGCONT)
    settled(tablet)


def test_a_sleeping_phone_catches_up_and_one_refused_a_stream_polls(server, device, play):
    game = play("kids")
    sleeper, late = device(PHONE, path_of(game, "watch")), device(PHONE)
    late.route("**/live/phone", lambda route: route.fulfill(status=503))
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


def test_two_tablets_fill_one_round_and_both_stay_current(server, tablet, device, play):
    game = play("dico")
    other = device(TABLET, path_of(game, "referee"), referee=True)
    vote(tablet, Léa="Marc", Marc="Inès")
    vote(other, Inès="Léa", Tom="Léa")
    for each in (tablet, other):
        expect(chosen(each)).to_have_count(4)
    other.context.set_offline(True)
    vote(other, Tom="Marc")
    press(tablet, "Confirm the round")
    sees(tablet, "Round 2")
    other.context.set_offline(False)
    sees(other, "This entry came too late")
    sees(other, "Round 2")
    assert [action["votes"]["p4"] for action in actions(server, game)] == ["p1"]


def test_several_quick_undos_all_count(server, tablet, play):
    game = play("kids", actions=[hands(p1=1)] * 4)
    tablet.evaluate("[1, 2, 3].forEach(() => document.querySelector('#undo').click())")
    settled(tablet)
    assert len(actions(server, game)) == 1


def test_a_late_screen_with_a_wrong_clock_shows_the_tablets_time_and_the_end(server, tablet, device, play):
    game = play("dico")
    tablet.locator("summary", has_text="Timer").click()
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


def test_the_auto_lock_hint_is_given_once(server, tablet):
    layout = path_of(server.create("dico", NAMES), "referee") + "/layout"
    tablet.goto(layout)
    sees(tablet, "turn off auto-lock")
    tablet.reload()
    expect(tablet.get_by_text("turn off auto-lock")).to_be_hidden()


def test_an_unsent_proposal_is_reported_and_comes_back_with_its_step(server, tablet, device, play):
    game = play("dico")
    tablet.locator("summary", has_text="More").click()
    press(tablet, "Entry from phones")
    phone = device(PHONE, path_of(game, "watch"))
    press(phone, "Léa")
    phone.get_by_label("Your proposal").fill("un oiseau")
    press(tablet, "Read the proposals out")
    sees(phone, "before your text was sent")
    press(tablet, "Write")
    expect(phone.get_by_label("Your proposal")).to_have_value("un oiseau")
