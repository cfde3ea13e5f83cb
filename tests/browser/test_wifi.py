"""The real page behind a link that delays, drops and dies."""

import random

import pytest
from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import PHONE, TABLET
from tests.browser.gestures import (
    DOUBLE_TAP_MS,
    count,
    dismiss,
    follow,
    press,
    refusal,
    sees,
    settled,
    vote,
)
from tests.laptop import NAMES, hands

SIX = [*NAMES, "Zoé", "Hugo"]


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


def finger(page, selector):
    """Lands where the control is, whatever has come in front of it."""
    box = page.locator(selector).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_refused_confirm_holds_the_page_so_the_next_rounds_votes_stay_out(server, play):
    game, far = play("dico", SIX, round_trip=0.3)
    for seat in range(1, 6):
        finger(far, f'[data-field="vote.p{seat}"][value=p6]')
    finger(far, ".confirm")
    for seat in range(1, 7):
        finger(far, f'[data-field="vote.p{seat}"][value=p{seat % 6 + 1}]')
        far.wait_for_timeout(250)
    finger(far, ".confirm")
    far.reload()
    dismiss(far, "Hugo")
    assert actions(server, game) == []
    vote(far, Hugo="Léa")
    press(far, "Confirm the round")
    settled(far)
    assert list(actions(server, game)[0]["votes"].values()) == ["p6"] * 5 + ["p1"]


@pytest.mark.parametrize("round_trip", [1, 2])
def test_every_tap_made_after_a_confirm_lands_in_the_next_round(server, play, round_trip):
    game, far = play("kids", SIX, round_trip, options={"target": 99})
    count(far, "Léa", 1)
    finger(far, ".confirm")
    for seat in range(1, 7):
        finger(far, f'[data-field="hands.of.p{seat}"][value="2"]')
        far.wait_for_timeout(700)
    finger(far, ".confirm")
    settled(far)
    assert actions(server, game) == [hands(p1=1), hands(**{f"p{seat}": 2 for seat in range(1, 7)})]
    expect(refusal(far)).to_be_hidden()


def test_when_a_confirms_answer_is_lost_the_stream_is_answer_enough(server, wifi, play):
    game, far = play("maudit")
    press(far, "Nobody")
    settled(far)
    wifi.answers_to_lose = 1
    press(far, "Confirm the turn")
    sees(far, "Marc has the box")
    assert far.evaluate("outbox.items.length") == 0 and wifi.answers_to_lose == 0
    press(far, "Nobody")
    press(far, "Confirm the turn")
    sees(far, "Inès has the box")
    assert len(actions(server, game)) == 2


@pytest.mark.parametrize("meanwhile", [["Nobody"], ["Tom"], ["Nobody", "Confirm the turn"]], ids=str)
def test_a_tablet_back_from_a_cut_never_confirms_what_it_did_not_show(server, wifi, tablet, play, meanwhile):
    game, far = play("maudit")
    tablet.goto(path_of(game, "referee"))
    far.click('[data-field="finder.p2"]')
    far.click('[value="2,2"]')
    settled(far)
    wifi.cut()
    press(far, "Confirm the turn")
    expect(tablet.locator('[value="2,2"]')).to_have_attribute("aria-pressed", "true")
    for name in meanwhile:
        press(tablet, name)
        settled(tablet)
    wifi.restore()
    expect(refusal(far)).to_contain_text("too late" if len(meanwhile) > 1 else "Nothing was confirmed")
    assert actions(server, game) == [{"type": "turn", "giver": "p1", "required": 2}] * (len(meanwhile) - 1)


def test_offline_the_preview_is_never_shown_as_current(server, wifi, play):
    _, far = play("dico")
    vote(far, Léa="Marc", Marc="Léa", Inès="Léa", Tom="Léa")
    moves = far.locator(".story .lines").first
    expect(moves).to_be_visible()
    wifi.cut()
    vote(far, Tom="Inès")
    expect(moves).to_be_hidden()
    wifi.restore()
    expect(moves).to_contain_text("Inès received 1 vote")
    expect(moves).to_be_visible()


def test_offline_a_step_shows_that_it_waits_and_a_tap_on_the_old_step_is_refused_aloud(server, wifi, play):
    _, far = play("kids")
    wifi.cut()
    press(far, "‹ The card")
    expect(far.locator(".sheet")).to_have_attribute("aria-disabled", "true")
    finger(far, '[data-field="hands.of.p1"][value="2"]')
    dismiss(far, "not ready yet")
    wifi.restore()
    sees(far, "On to the vote")


def test_offline_two_taps_on_next_clue_count_as_two(server, wifi, device, play):
    game, far = play("maudit")
    server.do(game, "tap", fields={"counter": "1"})
    sees(far, "Next clue")
    wifi.cut()
    for _ in range(2):
        press(far, "Next clue")
    sees(far, "Clue 3")
    wifi.restore()
    sees(device(PHONE, path_of(game, "watch")), "Clue 3")


def test_a_pause_counts_from_when_it_was_tapped(server, wifi, device, play):
    game, far = play("dico")
    server.do(game, "start_timer", name="vote")
    far.click("#timers summary")
    expect(far.get_by_role("timer")).to_contain_text("1:5")
    wifi.cut()
    press(far, "Pause")
    far.wait_for_timeout(400)
    paused = far.get_by_role("timer").inner_text()
    far.wait_for_timeout(3000)
    expect(far.get_by_role("timer")).to_have_text(paused)
    wifi.restore()
    settled(far)
    expect(device(PHONE, path_of(game, "watch")).get_by_role("timer")).to_have_text(paused)


def test_a_correction_overtaken_on_another_tablet_ends_with_a_notice(server, play):
    game, far = play("kids", actions=[hands(p1=1)])
    follow(far, "Journal")
    far.get_by_role("link", name="Correct", exact=True).click()
    sees(far, "Correcting")
    count(far, "Léa", 3)
    settled(far)
    server.api("PUT", f"/{game['id']}/actions/1", {"key": "k", "version": 2, "action": hands(p2=2)})
    expect(refusal(far)).to_contain_text("changed from another screen")


def test_a_double_tap_on_a_slow_link_starts_one_game_and_draws_one_card(server, device, wifi):
    far = device(TABLET, "/new/kids", referee=True, through=wifi)
    far.get_by_label("number of children").fill("4")
    wifi.round_trip = 0.3
    far.evaluate("[0, 200].forEach((ms) => setTimeout(() => document.getElementById('start').click(), ms))")
    sees(far, "Another card")
    expect(far.locator("body.online")).to_be_attached()
    far.get_by_role("button", name="Another card").dblclick(delay=60)
    settled(far)
    assert far.evaluate("referee.current().target.attempt") == 1
    assert server.page("/history", "en").count("/delete") == 1
    expect(refusal(far)).to_be_hidden()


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


# Notes, at the instant of each confirm that the page takes, the buttons that were lit and the round meant.
WITNESS = """addEventListener("click", (event) => {
  if (!event.target.closest(".confirm")) return;
  const lit = [...document.querySelectorAll(".counts [aria-pressed=true]")];
  const shown = Object.fromEntries(lit.map(({ dataset, value }) => [dataset.field.slice(9), Number(value)]));
  const { seen } = referee.current().target;
  localStorage.witness = JSON.stringify([...JSON.parse(localStorage.witness || "[]"), [seen, shown]]);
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
            page.wait_for_timeout(DOUBLE_TAP_MS)
            finger(page, "#refusal button")
        elif dice < 0.55:
            finger(page, f'[data-field="hands.of.p{chance.randint(1, 4)}"][value="{chance.randint(1, 3)}"]')
        elif dice < 0.8:
            finger(page, ".confirm")
        elif dice < 0.86:
            wifi.answers_to_lose = 1
        elif dice < 0.94:
            wifi.restore() if wifi.down else wifi.cut()
        elif not wifi.down:
            page.reload()
        page.wait_for_timeout(chance.choice([20, 100, 300]))
    wifi.restore()
    for page in tablets:
        settled(page)
    witnessed = [entry for page in tablets for entry in page.evaluate("live.store('witness') ?? []")]
    stored = [
        {slip["authors"][0]: slip["votes"] for slip in action["slips"]} for action in actions(server, game)
    ]
    assert stored and all([number, votes] in witnessed for number, votes in enumerate(stored))
