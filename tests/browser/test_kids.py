"""The children's game, from set-up to the podium, counted in taps."""

import pytest
from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import PHONE, TABLET, TV
from tests.browser.gestures import (
    CLIPPED,
    count,
    follow,
    go_on,
    group,
    hurry,
    overflow,
    press,
    sees,
    settled,
)
from tests.browser.play_kids import count_selector
from tests.browser.set_up import start_game
from tests.laptop import NAMES, hands

SMALL_PHONE = (375, 667)
PUPILS = [
    f"{start}{end}" for start in ("Al", "Mar", "Lor", "Cél", "Nor") for end in ("a", "ie", "ine", "ian", "on")
]
ON_PAPER = {"step": "card", "card.face": "word", "card.word": "drisse", "card.definition": "Une corde."}


def actions(server, game):
    return server.api("GET", f"/{game['id']}")["record"]["actions"]


def test_a_class_in_teams_plays_in_three_taps_and_one_a_slip_with_a_tv_joined_by_code(server, tablet, device):
    start_game(tablet, "kids", PUPILS[:18], teams="6", length="4")
    tv = device(TV, "/tv", locale="fr")
    follow(tablet, "QR code and TV")
    tablet.get_by_label("The code that it shows").fill(tv.locator(".code").inner_text())
    press(tablet, "Connect the TV")
    sees(tv, "Find your team")
    sees(tv, "Marie")
    follow(tablet, "Back to the game")
    for number in range(4):
        go_on(tablet, "Next card" if number else "First card")
        word = tablet.locator(".in-hand .word").inner_text()
        expect(tv.locator(".face .word")).to_have_text(word)
        go_on(tablet, "I have all the slips")
        truth = tablet.locator(".reminder span").last.inner_text()
        count(tablet, "The Foxes", 7)
        count(tablet, "The Owls", 3)
        press(group(tablet, "Hands for The true answer"), "Another number")
        press(tablet.get_by_role("dialog"), "8")
        sees(tablet, "18 of 18")
        assert truth not in tv.locator("main").inner_text()
        go_on(tablet, "Reveal")
        sees(tv, truth)
    sees(tv, "Well done, The Foxes")

    tablet.goto("/")
    start_game(tablet, "kids")
    press(tablet, "First card")
    sees(tablet, "Card 1 of 4")
    expect(tablet.locator(".in-hand .word")).to_be_visible()


@pytest.mark.parametrize("locale", ["fr", "en"])
@pytest.mark.parametrize(
    ("size", "players", "noted"), [(SMALL_PHONE, 7, False), (SMALL_PHONE, 7, True), (TABLET, 8, True)]
)
def test_seven_children_fit_a_small_phone_and_eight_teams_a_tablet(
    server, device, size, players, noted, locale
):
    game = server.create("kids", PUPILS[:players])
    if noted:
        server.do(game, "tap", fields={**ON_PAPER, "step": "vote"})
    page = device(size, path_of(game, "referee"), referee=True, locale=locale)
    page.click(count_selector("p2", 3))
    settled(page)
    assert overflow(page)[0] == 0
    assert page.evaluate(CLIPPED, ".papers button, .position, .confirm") == []


def test_with_the_box_a_round_is_one_tap_and_one_a_slip_even_for_sixty(server, device):
    game = server.create("kids", [f"Child {n}" for n in range(1, 61)])
    page = device(SMALL_PHONE, path_of(game, "referee"), referee=True)
    count(page, "Child 2", 4)
    count(page, "Child 59", 2)
    expect(page.locator(".confirm:visible")).to_be_in_viewport()
    expect(page.locator(".question:visible")).to_be_in_viewport()
    press(page, "Reveal")
    sees(page, "Card 2")
    assert actions(server, game) == [hands(p2=4, p59=2)]
    expect(page.locator('[id="paper-of.p1"]')).to_be_in_viewport()


@pytest.mark.parametrize("typing", ["", "1"])
def test_the_vote_opens_at_its_top_and_each_row_shows_whose_slip_it_is(server, device, typing):
    names = ["Marie-Charlotte Dupont", *PUPILS]
    game = server.create("kids", names)
    texts = {f"text.p{seat}": f"une idée numéro {seat}" for seat in range(1, 27) if typing}
    server.do(game, "tap", fields={**ON_PAPER, "typing": typing, **texts})
    page = device(SMALL_PHONE, path_of(game, "referee"), referee=True)
    page.click("#card-more summary")
    page.locator(".sheet").evaluate("(sheet) => sheet.scrollTo(0, 9999)")
    go_on(page, "I have all the slips")
    expect(page.locator(".reminder")).to_be_in_viewport(ratio=1)
    expect(page.locator(".papers .animal:visible")).to_have_count(26)
    assert sorted(page.locator(".papers .name").all_inner_texts()) == sorted(names)
    assert page.locator(".papers .name").evaluate_all(
        "(all) => all.every((n) => n.scrollWidth <= n.clientWidth)"
    )


def test_a_round_on_paper_is_finished_offline_and_not_before_hands_are_counted(server, device, wifi):
    game = server.create("kids", NAMES)
    server.do(game, "tap", fields={**ON_PAPER, "step": "between"})
    page = device(SMALL_PHONE, path_of(game, "referee"), referee=True, through=wifi)
    wifi.cut()
    press(page, "First card")
    press(page, "I have all the slips")
    expect(page.get_by_role("button", name="Reveal")).to_be_disabled()
    press(page, "Inès")
    press(group(page, "Wrote the same as"), "Léa")
    count(page, "Léa", 2)
    count(page, "Marc", 1)
    count(page, "Marc", 1)
    press(group(page, "Hands for Tom"), "Another number")
    press(page.get_by_role("dialog"), "5")
    expect(group(page, "Hands for Tom").get_by_role("button", pressed=True)).to_have_text("5")
    sees(page, "7 of 4")
    press(page, "Reveal")
    sees(page, "Waiting to be sent")
    assert actions(server, game) == []
    wifi.restore()
    sees(page, "Next card")
    assert actions(server, game)[0]["slips"] == [
        {"authors": ["p1", "p3"], "votes": 2},
        {"authors": ["p4"], "votes": 5},
    ]


def test_a_double_tap_keeps_its_count_and_a_picked_word_is_played(server, tablet):
    start_game(tablet, "kids", NAMES)
    tablet.click("#card-more summary")
    follow(tablet, "Pick from the list")
    picked = tablet.locator("[name=pick]").first
    word = picked.locator("b").inner_text()
    picked.click()
    expect(tablet.locator(".in-hand .word")).to_have_text(word)
    go_on(tablet, "I have all the slips")
    tablet.dblclick(count_selector("p1", 2))
    settled(tablet)
    sees(tablet, "2 of 4")


def test_a_question_about_a_row_closes_when_another_tablet_confirms(server, tablet):
    game = server.create("kids", NAMES)
    tablet.goto(path_of(game, "referee"))
    press(group(tablet, "Hands for Tom"), "Another number")
    expect(tablet.get_by_role("dialog")).to_be_visible()
    server.act(game, hands(p1=1))
    expect(tablet.get_by_role("dialog")).to_be_hidden()


def test_identical_slips_and_the_true_answer_are_one_tap_away(server, tablet):
    game = server.create("kids", NAMES)
    tablet.goto(path_of(game, "referee"))
    press(tablet, "Inès")
    press(group(tablet, "Wrote the same as"), "Léa")
    count(tablet, "Léa and Inès", 2)
    press(tablet, "Tom")
    press(tablet, "Wrote the true answer")
    sees(tablet, "(Tom)")
    count(tablet, "The true answer", 1)
    press(tablet, "Reveal")
    expect(tablet.locator("#side .score")).to_have_text(["2", "2", "0", "1"])


def test_phones_write_the_adult_approves_and_the_tv_numbers_the_choices(server, tablet, device):
    game = server.create("kids", NAMES[:2])
    server.do(game, "phones", on=True)
    server.do(
        game, "tap", fields={"card.face": "word", "card.word": "drisse", "card.definition": "Une corde."}
    )
    tablet.goto(path_of(game, "referee"))
    tv, phone = device(TV, path_of(game, "screen")), device(PHONE, path_of(game, "watch"))
    press(phone, "Léa")

    # Each keeps typing while the other's entry arrives.
    phone.locator("textarea").fill("Une dan")
    tablet.get_by_label("Proposal of Marc").press_sequentially("un ou")
    phone.keyboard.type("se !")
    press(phone, "Send")
    sees(tablet, "Une danse !")
    tablet.keyboard.type("til")

    # A text that arrives under the finger has not been read.
    hurry(tablet)
    tablet.evaluate(
        """() => new MutationObserver((_, observer) => {
          if (!document.body.innerText.includes("valse")) return;
          observer.disconnect();
          document.querySelector(".steady button").click();
        }).observe(document.body, { subtree: true, childList: true, characterData: true })"""
    )
    phone.locator("textarea").fill("Une valse")
    press(phone, "Send again")
    sees(tablet, "only just")
    tablet.evaluate("delete sessionStorage.hurried")
    go_on(tablet, "On to the vote")
    sees(tv, "Which one is true?")
    assert "valse" not in tv.content()
    press(tablet, "Approve (Léa)")
    expect(tv.locator(".choices li")).to_have_count(3)
    press(phone, "un outil", exact=False)
    sees(tablet, "Votes by phone: 1 of 2")
    assert "Marc" not in tv.locator(".moment").inner_html()
    press(tablet, "Reveal")
    expect(tv.locator(".bluffs")).to_contain_text("un outil")


@pytest.mark.parametrize("size", [TABLET, SMALL_PHONE], ids=str)
def test_in_a_long_class_a_warning_is_in_sight_and_moves_no_row(server, device, size):
    game = server.create("kids", PUPILS)
    server.do(
        game,
        "tap",
        fields={"step": "card", "typing": "1", "card.face": "word", "card.definition": "Une corde."},
    )
    page = device(size, path_of(game, "referee"), referee=True)
    box = page.locator('[data-field="text.p12"]')
    box.focus()
    place = box.bounding_box()
    box.fill("une corde")
    expect(page.get_by_role("button", name="Mark as the true answer")).to_be_in_viewport(ratio=1)
    assert box.bounding_box() == place


@pytest.mark.parametrize("size", [TV, TABLET, (1920, 1080)], ids=str)
def test_the_tv_cuts_no_name_and_never_scrolls(server, device, size):
    names = ["Anne-Charlotte de la Tour", *(f"Prénom {number}" for number in range(59))]
    game = server.create("kids", names)
    tv = device(size, path_of(game, "screen"), reduced_motion="reduce")
    for action, shown in (
        (None, "Prénom 58"),
        (hands(**{f"p{n}": 31 - n for n in range(1, 31)}), "+30"),
        ({"type": "end"}, "wins"),
    ):
        game = server.act(game, action) if action else game
        sees(tv, shown)
        sees(tv, names[0])
        assert overflow(tv) == [0, 0]
        assert tv.locator("[data-fit], .who").evaluate_all(
            "(all) => all.every((b) => b.scrollWidth <= b.clientWidth + 1)"
        )
        assert tv.evaluate(
            "[...document.querySelectorAll('[data-fit]')].every((b) => b.scrollHeight <= b.clientHeight)"
        )


def test_undo_takes_back_a_count_before_it_takes_back_a_card(server, tablet):
    game = server.create("kids", NAMES, actions=[hands(p1=1)])
    tablet.goto(path_of(game, "referee"))
    for number in (1, 3):
        count(tablet, "Marc", number)
    go_on(tablet, "Undo")
    expect(group(tablet, "Hands for Marc").get_by_role("button", pressed=True)).to_have_text("1")
    assert len(actions(server, game)) == 1
