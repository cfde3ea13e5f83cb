"""The children's game, from set-up to the podium, counted in taps."""

import re

import pytest
from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import PHONE, TABLET, TV
from tests.browser.gestures import (
    CLIPPED,
    count,
    dismiss,
    follow,
    go_on,
    group,
    overflow,
    press,
    sees,
    settled,
)
from tests.laptop import NAMES, hands

SMALL_PHONE = (375, 667)
PUPILS = [
    f"{start}{end}" for start in ("Al", "Mar", "Lor", "Cél", "Nor") for end in ("a", "ie", "ine", "ian", "on")
]
LIST = "Nom;Prénom;Né(e) le\n" + "".join(f"DURAND;{name};01/02/2016\n" for name in PUPILS)


def set_up_a_class(tablet):
    follow(tablet, "The children’s dictionary")
    follow(tablet, "New group")
    tablet.get_by_label("Name of the class").fill("CM1 B")
    press(tablet, "Paste or import a class list")
    tablet.locator("#import textarea").fill(LIST + "MOREL;Léa;03/04/2016\nPETIT;Léa;05/06/2016\n")
    tablet.click("[data-names]")
    sees(tablet, "27 of 27")
    group(tablet, "Teams").get_by_label("6", exact=True).check()
    sees(tablet, "See the teams")
    sees(tablet, "first to 54 points")


def test_a_class_in_teams_plays_in_three_taps_and_one_a_slip_with_a_tv_joined_by_code(server, tablet, device):
    set_up_a_class(tablet)
    tablet.get_by_label("4 cards").check()
    press(tablet, "Start the game")
    tv = device(TV, "/tv", locale="fr")
    follow(tablet, "QR code and TV")
    tablet.get_by_label("The code that it shows").fill(tv.locator(".code").inner_text())
    press(tablet, "Connect the TV")
    sees(tv, "Find your team")
    sees(tv, "Léa M.")
    assert not re.search("DURAND|2016", tv.content() + tablet.content())
    follow(tablet, "Back to the game")
    for number in range(4):
        go_on(tablet, "Next card" if number else "First card")
        word = tablet.locator(".in-hand > .word").inner_text()
        expect(tv.locator(".face .word")).to_have_text(word)
        go_on(tablet, "On to the vote")
        answer = tablet.locator(".reminder span").inner_text()
        count(tablet, "The Foxes", 7)
        count(tablet, "The Owls", 3)
        press(group(tablet, "Hands for The true answer"), "Another number")
        press(tablet.locator("#numbers"), "17")
        sees(tablet, "27 of 27")
        assert answer not in tv.locator("main").inner_text()
        go_on(tablet, "Reveal and count the points")
        sees(tv, answer)
    sees(tv, "Winner: The Foxes")

    tablet.goto("/")
    follow(tablet, "The children’s dictionary")
    press(tablet, "Start the game")
    press(tablet, "First card")
    sees(tablet, "Card 1 of 4")
    expect(tablet.locator(".in-hand > .word")).to_be_visible()


def test_set_up_keeps_what_it_shows_through_a_reload_back_and_another_language(server, tablet):
    set_up_a_class(tablet)
    sent = "[...new FormData(setup)].filter(([name]) => name !== 'once')"
    before = tablet.evaluate(sent)
    for leave in (
        tablet.reload,
        lambda: (tablet.goto("/history"), tablet.go_back()),
        lambda: tablet.goto(tablet.url + "&lang=fr"),
    ):
        leave()
        expect(tablet.locator("#count")).to_contain_text("27")
        assert tablet.evaluate(sent) == before


@pytest.mark.parametrize("locale", ["fr", "en"])
@pytest.mark.parametrize(
    ("size", "players", "cards"),
    [(SMALL_PHONE, 7, ""), (SMALL_PHONE, 7, "built-in"), (TABLET, 8, "built-in")],
)
def test_seven_children_fit_a_small_phone_and_eight_teams_a_tablet(
    server, device, size, players, cards, locale
):
    page = device(size, "/new/kids", referee=True, locale=locale)
    page.fill("[name=count]", str(players))
    page.check(f'[name=cards][value="{cards}"]')
    page.click("#start")
    if cards:
        page.click(".confirm")
    page.click('[data-field="hands.of.p2"][value="3"]')
    settled(page)
    assert overflow(page) == [0, 0]
    assert page.evaluate(CLIPPED, ".paper button, .position, .confirm") == []


def test_with_the_box_a_round_is_one_tap_and_one_a_slip_even_for_sixty(server, device):
    game = server.create("kids", [f"Child {n}" for n in range(1, 61)])
    page = device(SMALL_PHONE, path_of(game, "referee"), referee=True)
    count(page, "Child 2", 4)
    count(page, "Child 59", 2)
    expect(page.locator(".confirm")).to_be_in_viewport()
    press(page, "Reveal and count the points")
    sees(page, "Card 2")
    assert server.api("GET", f"/{game['id']}")["record"]["actions"] == [hands(p2=4, p59=2)]


def test_identical_slips_and_the_true_answer_are_one_tap_away(server, tablet):
    game = server.create("kids", NAMES)
    tablet.goto(path_of(game, "referee"))
    press(tablet, "Inès")
    press(group(tablet, "Identical to"), "Léa")
    count(tablet, "Léa and Inès", 2)
    press(tablet, "Tom")
    press(tablet, "Wrote the true answer")
    sees(tablet, "(Tom)")
    count(tablet, "The true answer", 1)
    press(tablet, "Reveal and count the points")
    expect(tablet.locator(".score")).to_have_text(["2", "2", "1", "0"])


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
    tablet.evaluate(
        """() => live.root.addEventListener("drawn", () => {
          if (live.root.innerText.includes("valse")) document.querySelector("[data-steady] button").click();
        })"""
    )
    phone.locator("textarea").fill("Une valse")
    press(phone, "Send again")
    expect(tablet.get_by_role("alertdialog")).to_contain_text("only just arrived")
    tablet.reload()
    dismiss(tablet, "only just arrived")
    go_on(tablet, "On to the vote")
    sees(tv, "Listen")
    assert "valse" not in tv.content()
    press(tablet, "Approve the text of Léa")
    expect(tv.locator(".choices li")).to_have_count(3)
    press(phone, "un outil", exact=False)
    sees(tablet, "Votes by phone: 1 of 2")
    assert "Marc" not in tv.locator(".moment").inner_html()
    press(tablet, "Reveal and count the points")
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
        ({"type": "end"}, "Winner"),
    ):
        game = server.act(game, action) if action else game
        sees(tv, shown)
        sees(tv, names[0])
        assert overflow(tv) == [0, 0]
        assert tv.evaluate("live.all('[data-fit], .who').every((b) => b.scrollWidth <= b.clientWidth + 1)")
        assert tv.evaluate("live.all('[data-fit]').every((b) => b.scrollHeight <= b.clientHeight)")
