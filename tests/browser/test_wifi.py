"""The real page behind a link that delays, drops and dies."""

import random
import re

import pytest
from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import PHONE, TABLET
from tests.browser.gestures import (
    count,
    dismiss,
    finger,
    follow,
    hurry,
    menu,
    press,
    refusal,
    sees,
    settled,
)
from tests.browser.play_dico import had_the_card, press_main_button, vote
from tests.browser.play_kids import count_selector
from tests.browser.play_maudit import find, next_clue, open_counter, play_turn
from tests.browser.set_up import add_names
from tests.laptop import NAMES, hands

SIX = [*NAMES, "Zoé", "Hugo"]
VOTES = {"p1": "p2", "p2": "p1", "p3": "p1", "p4": "p1"}
MAIN_BUTTON = "#action .confirm:visible"


@pytest.fixture
def play(server, device, wifi):
    """A game, and a tablet that reaches it through the proxy."""

    def started(kind, names=NAMES, round_trip=0.0, **fields):
        game = server.create(kind, names, **fields)
        far = device(TABLET, path_of(game, "referee"), referee=True, through=wifi)
        expect(far.locator("body.online")).to_be_attached()
        wifi.round_trip = round_trip
        return game, far

    return started


def actions(server, game):
    return server.api("GET", f"/{game['id']}")["record"]["actions"]


def seated_phone(server, device, wifi, phase):
    """Returns a dictionary game on phones at this phase, and Léa's phone behind the proxy."""
    game = server.create("dico", NAMES)
    server.do(game, "phones", on=True)
    phone = device(PHONE, path_of(game, "watch"), through=wifi)
    press(phone, "Léa")
    expect(phone.locator("textarea")).to_be_visible()
    server.do(game, "tap", fields={"phase": phase})
    return game, phone


def test_offline_a_round_is_confirmed_only_when_whole_and_no_tap_enters_the_next(server, wifi, play):
    game, far = play("dico")
    wifi.cut()
    vote(far, p1="p2", p2="p1", p3="p1")
    expect(far.locator(MAIN_BUTTON)).to_have_count(0)
    vote(far, p4="p1")
    expect(far.locator(MAIN_BUTTON)).to_have_count(0)
    had_the_card(far)
    press_main_button(far)
    expect(far.locator(".pending")).to_be_in_viewport(ratio=0.9)
    for selector in ("#pane-moves [data-also*=card]", MAIN_BUTTON):
        finger(far, selector)
        sees(far, "this one was not taken")
    expect(far.locator("#bar")).to_contain_text("Round 1")
    wifi.restore()
    expect(far.locator("#bar")).to_contain_text("Round 2")
    settled(far)
    assert [action["votes"] for action in actions(server, game)] == [VOTES]
    expect(far.locator("#votes-cast")).to_have_text("0")
    for part in (".pending", "#refusal"):
        expect(far.locator(part)).to_be_hidden()


def test_a_refusal_names_what_was_not_recorded_and_holds_the_page_over_a_reload(server, wifi, play):
    game, far = play("kids")
    wifi.cut()
    count(far, "Léa", 2)
    press(far, "Reveal")
    server.act(game, hands(p2=1))
    wifi.restore()
    expect(far.locator("#lost li")).to_have_text(["Hands for Léa · 2", "Reveal"])
    far.reload()
    expect(far.locator("#lost li")).to_have_text(["Hands for Léa · 2", "Reveal"])
    finger(far, count_selector("p1", 3))
    dismiss(far, "Another screen changed the game first")
    far.reload()
    expect(far.locator("#total")).to_have_text("0")
    expect(refusal(far)).to_be_hidden()
    assert actions(server, game) == [hands(p2=1)]


def test_a_finger_already_on_its_way_does_not_dismiss_a_refusal(server, wifi, play):
    game, far = play("kids")
    wifi.cut()
    count(far, "Léa", 2)
    hurry(far)
    far.evaluate(
        """() => new MutationObserver(() => {
          document.getElementById("understood").click();
          document.title = "tapped";
        }).observe(document.getElementById("refusal"), { attributeFilter: ["open"] })"""
    )
    server.act(game, hands(p2=1))
    wifi.restore()
    expect(far).to_have_title("tapped")
    expect(refusal(far)).to_be_visible()


def test_on_a_slow_link_the_next_round_takes_taps_once_it_shows_and_loses_none(server, play):
    game, far = play("kids", SIX, round_trip=0.6, options={"target": 99})
    count(far, "Léa", 1)
    finger(far, MAIN_BUTTON)
    # In one go, so that the view cannot come in between.
    early = "(count) => document.body.matches('.waiting') && !document.querySelector(count).click()"
    assert far.evaluate(early, count_selector("p1", 3))
    expect(far.locator("#bar")).to_contain_text("Card 2")
    for seat in range(2, 7):
        far.click(count_selector(f"p{seat}", 1))
    finger(far, MAIN_BUTTON)
    settled(far)
    assert actions(server, game) == [hands(p1=1), hands(p2=1, p3=1, p4=1, p5=1, p6=1)]
    expect(refusal(far)).to_be_hidden()


def test_when_a_confirms_answer_is_lost_the_stream_is_answer_enough(server, wifi, play):
    game, far = play("maudit")
    press(far, "Nobody")
    settled(far)
    wifi.answers_to_lose = 1
    far.click(".confirm.unfound")
    sees(far, "Marc gives the clues")
    assert "outbox" not in far.evaluate("Object.keys(localStorage).join()") and wifi.answers_to_lose == 0
    play_turn(far)
    sees(far, "Inès gives the clues")
    assert len(actions(server, game)) == 2


@pytest.mark.parametrize("meanwhile", [{"nobody": "1", "finder.p2": ""}, {"finder.p4": "1"}], ids=str)
def test_a_tablet_back_from_a_cut_never_confirms_what_it_did_not_show(server, wifi, play, meanwhile):
    game, far = play("maudit")
    find(far, "p2", at=2)
    settled(far)
    wifi.cut()
    far.click(".confirm.exact")
    server.do(game, "tap", fields=meanwhile)
    wifi.restore()
    dismiss(far, "Exactly 2")
    expect(far.locator(f'[data-field="{next(iter(meanwhile))}"]')).to_have_attribute("aria-pressed", "true")
    assert actions(server, game) == []


def test_offline_the_preview_is_never_shown_as_current(server, wifi, play):
    _, far = play("dico")
    vote(far, **VOTES)
    had_the_card(far)
    moves = far.locator("#moves .moves")
    expect(moves).to_be_visible()
    wifi.cut()
    press(far, "Change a vote, or who had the card")
    vote(far, p4="p3")
    expect(far.locator("#pane-moves")).to_be_visible()
    expect(moves).to_be_hidden()
    wifi.restore()
    expect(moves.locator("li", has_text="Inès")).to_contain_text("got 1 vote")
    expect(moves).to_be_visible()


def test_offline_a_step_that_needs_the_server_waits_and_a_tap_on_the_old_step_is_refused_aloud(
    server, wifi, play
):
    game, far = play("dico")
    server.do(game, "phones", on=True)
    sees(far, "Proposals: 0 of 4")
    wifi.cut()
    press_main_button(far)
    expect(far.locator(".pending")).to_be_visible()
    press(far, "Note the word")
    sees(far, "this one was not taken")
    wifi.restore()
    expect(far.locator(".question:visible")).to_have_text("Read the proposals out")


def test_offline_no_link_leaves_the_game_and_no_panel_stays_blank(server, wifi, play):
    game, far = play("dico")
    address, trouble = far.url, "The computer is not answering"
    wifi.cut()
    links = far.locator("#more a").all()
    assert len(links) > 8
    for link in links:
        far.click("#more > summary")
        link.click()
        if link.get_attribute("data-panel") is None:
            expect(far.locator("#notice")).to_contain_text(trouble)
            far.click("#notice button")
        else:
            expect(far.locator("#panel")).to_contain_text(trouble)
            follow(far, "Back to the game")
        expect(far).to_have_url(address)

    wifi.restore()
    server.act(game, {"type": "end"})
    sees(far, "Rematch")
    wifi.cut()
    press(far, "Rematch")
    expect(far.locator("#notice")).to_contain_text(trouble)
    assert far.url == address
    wifi.restore()
    expect(far.locator("#notice")).to_be_hidden()


def test_a_panel_opened_offline_fills_when_the_link_is_back(wifi, play):
    _, far = play("kids")
    wifi.cut()
    menu(far, "Journal")
    expect(far.locator("#panel .error")).to_be_visible()
    wifi.restore()
    expect(far.locator("#panel")).to_contain_text("Nothing has been played yet")


def test_offline_two_taps_on_next_clue_count_as_two(server, wifi, device, play):
    game, far = play("maudit")
    wifi.cut()
    open_counter(far)
    for _ in range(2):
        next_clue(far)
    sees(far, "Clue 3")
    wifi.restore()
    sees(device(PHONE, path_of(game, "watch")), "Clue 3")


def test_a_pause_counts_from_when_it_was_tapped(server, wifi, device, play):
    game, far = play("dico")
    server.do(game, "start_timer", name="vote")
    expect(far.get_by_role("timer")).to_contain_text("1:5")
    far.click("#timers summary")
    wifi.cut()
    press(far, "Pause")
    far.wait_for_timeout(400)
    paused = far.get_by_role("timer").inner_text()
    far.wait_for_timeout(1500)
    expect(far.get_by_role("timer")).to_have_text(paused)
    wifi.restore()
    settled(far)
    expect(device(PHONE, path_of(game, "watch")).get_by_role("timer")).to_have_text(paused)


def test_a_correction_overtaken_on_another_tablet_ends_with_a_notice(server, play):
    game, far = play("kids", actions=[hands(p1=1)])
    menu(far, "Journal")
    far.get_by_role("link", name="Correct", exact=True).click()
    sees(far, "Correcting")
    count(far, "Léa", 3)
    settled(far)
    server.api("PUT", f"/{game['id']}/actions/1", {"key": "k", "version": 2, "action": hands(p2=2)})
    expect(refusal(far)).to_contain_text("changed from another screen")


def test_a_double_tap_on_a_slow_link_starts_one_game_and_draws_one_card(server, device, wifi):
    far = device(TABLET, "/new/kids", referee=True, through=wifi)
    add_names(far, NAMES)
    wifi.round_trip = 0.3
    far.evaluate("[0, 200].forEach((ms) => setTimeout(() => document.getElementById('start').click(), ms))")
    expect(far.locator("body.online")).to_be_attached()
    sent = []
    far.on("request", lambda request: request.method == "POST" and sent.append(request.post_data_json))
    far.get_by_role("button", name="Another card").dblclick(delay=60)
    settled(far)
    assert len(sent) == 1
    assert server.page("/history", "en").count("/delete") == 1
    for part in ("#notice", "#refusal"):
        expect(far.locator(part)).to_be_hidden()


def test_undo_stays_under_the_finger(server, play):
    game, far = play("kids", actions=[hands(p1=1)] * 4)
    for size in (TABLET, PHONE):
        far.set_viewport_size({"width": size[0], "height": size[1]})
        box = far.locator("#undo").bounding_box()
        for _ in range(2):
            far.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            settled(far)
    assert actions(server, game) == []


def test_unsent_text_on_a_phone_survives_a_reload_and_a_visit_to_the_rules(server, device):
    game = server.create("dico", NAMES)
    server.do(game, "phones", on=True)
    phone = device(PHONE, path_of(game, "watch"))
    press(phone, "Léa")
    box = phone.locator("textarea")
    box.fill("un oiseau")
    press(phone, "Send")
    expect(phone.locator("#received")).to_be_visible()
    box.fill("un oiseau bleu")
    expect(phone.locator("#received")).to_be_hidden()
    phone.reload()
    phone.goto(path_of(game, "watch") + "/rules")
    follow(phone, "Back to the game")
    expect(box).to_have_value("un oiseau bleu")
    expect(phone.locator("#received")).to_be_hidden()


@pytest.mark.parametrize("phase", ["write", "vote"])
def test_a_phone_sends_its_entry_again_by_itself_and_is_told_when_it_is_too_late(server, device, wifi, phase):
    game, phone = seated_phone(server, device, wifi, phase)

    def enter_offline(name):
        expect(phone.locator("textarea" if phase == "write" else ".ballot")).to_be_visible()
        wifi.cut()
        if phase == "write":
            phone.fill("textarea", name)
        press(phone, "Send" if phase == "write" else name, exact=False)
        sees(phone, "Not sent yet")
        expect(phone.locator("#received")).to_be_hidden()

    enter_offline("Marc")
    wifi.restore()
    expect(phone.locator("#received")).to_be_visible()
    expect(phone.locator("#notice")).to_be_hidden()

    enter_offline("Inès")
    server.do(game, "tap", fields={"phase": "read" if phase == "write" else "count"})
    wifi.restore()
    expect(phone.locator("#notice")).to_contain_text("too late", ignore_case=True)
    view = server.do(game, "tap", fields={})
    if phase == "write":
        assert re.findall(r"(\w+)\s*</textarea>", view.lower()) == ["marc"]
    else:
        assert '"phoneVotes":{"p1":"p2"}' in view


# Notes, at the instant of each confirm that the page takes, the buttons that were lit and the round meant.
WITNESS = """addEventListener("click", (event) => {
  if (!event.target.closest(".confirm") || document.body.matches(".waiting")) return;
  const lit = [...document.querySelectorAll(".counts [aria-pressed=true]")];
  const shown = Object.fromEntries(lit.map((count) => [count.closest("li").id.slice(9), +count.textContent]));
  const { log } = JSON.parse(document.getElementById("state").dataset.state);
  localStorage.witness = JSON.stringify([...JSON.parse(localStorage.witness || "[]"), [log, shown]]);
}, true);"""


@pytest.mark.parametrize("seed", range(2))
def test_each_stored_round_is_one_that_a_tablet_showed_as_it_confirmed(server, wifi, tablet, play, seed):
    game, far = play("kids", round_trip=0.2, options={"target": 999})
    chance, tablets = random.Random(seed), (tablet, far)
    for page in tablets:
        page.add_init_script(WITNESS)
        page.goto(path_of(game, "referee"))
    for _ in range(90):
        page, dice = chance.choice(tablets), chance.random()
        if refusal(page).is_visible():
            finger(page, "#refusal button")
        elif dice < 0.55:
            finger(page, count_selector(f"p{chance.randint(1, 4)}", chance.randint(1, 3)))
        elif dice < 0.8:
            finger(page, MAIN_BUTTON)
        elif dice < 0.86:
            wifi.answers_to_lose = 1
        elif dice < 0.94:
            wifi.restore() if wifi.down else wifi.cut()
        elif not wifi.down:
            page.reload()
        page.wait_for_timeout(chance.choice([0, 20, 200]))
    wifi.restore()
    for page in tablets:
        settled(page)
    witnessed = [
        entry for page in tablets for entry in page.evaluate("JSON.parse(localStorage.witness ?? '[]')")
    ]
    stored = [
        {slip["authors"][0]: slip["votes"] for slip in action["slips"]} for action in actions(server, game)
    ]
    assert stored and all([number, votes] in witnessed for number, votes in enumerate(stored))
