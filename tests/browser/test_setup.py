"""Set-up, getting ready and the lessons, as a referee taps through them."""

import re

import pytest
from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.gestures import follow, press, sees
from tests.browser.look import LONG_NAMES, SIZES, axe_faults, faults_at_every_size
from tests.browser.set_up import add_names, answer, chip, choose_game, start
from tests.laptop import NAMES

PUPILS = [
    f"{start}{end}" for start in ("Al", "Mar", "Lor", "Cél", "Nor") for end in ("a", "ie", "ine", "ian", "on")
]
CLASS_LIST = "Nom;Prénom;Né(e) le\n" + "".join(f"DURAND;{name};01/02/2016\n" for name in PUPILS)

PLACES = """() => [...document.querySelectorAll("#setup :is(button, input, select, a)")]
  .filter((part) => part.checkVisibility())
  .map((part) => part.getBoundingClientRect())
  .map((box) => [box.x, box.y, box.width])"""

PASTE = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def record(server, page):
    return server.api("GET", "/" + re.search(r"/games/(\w+)", page.url)[1])["record"]


def seated(server, page):
    return [player["name"] for player in record(server, page)["players"]]


def test_chips_are_tapped_in_seating_order_and_the_same_table_comes_back_in_one_tap(server, tablet):
    server.create("dico", [*NAMES, "Zoé"])
    choose_game(tablet, "dico")
    sees(tablet, "at least 3 players")
    for name in ("Tom", "Marc", "Zoé", "Léa", "Marc"):
        chip(tablet, name).click()
    chip(tablet, "Inès").dblclick()
    expect(tablet.locator("#roster .pawn")).to_have_text(["3", "", "4", "1", "2"])
    start(tablet)
    first = record(server, tablet)["players"]
    assert [player["name"] for player in first] == ["Tom", "Zoé", "Léa", "Inès"]
    assert len({player["pawn_colour"] for player in first}) == 4

    tablet.goto("/")
    choose_game(tablet, "maudit")
    press(tablet, "Same players as last time")
    answer(tablet, first="Léa")
    start(tablet)
    again = record(server, tablet)["players"]
    assert [(p["name"], p["pawn_colour"]) for p in again] == [
        (p["name"], p["pawn_colour"]) for p in first[2:] + first[:2]
    ]


def test_names_are_pasted_corrected_coloured_and_removed_and_the_last_needs_no_add(server, tablet):
    choose_game(tablet, "dico")
    tablet.locator("[name=newcomer]").evaluate(PASTE, "Léa, Mrac\nBob;Inès")
    press(tablet, "Edit")
    rows = tablet.locator("#roster > li")
    rows.nth(1).get_by_label("First name").fill("Marc")
    rows.nth(3).get_by_label("Colour").select_option("red")
    rows.nth(2).get_by_label("Remove").dblclick()
    press(tablet, "Done")
    tablet.fill("[name=newcomer]", "Tom")
    start(tablet)
    players = record(server, tablet)["players"]
    assert [player["name"] for player in players] == NAMES
    assert [player["pawn_colour"] == "red" for player in players] == [False, False, True, False]


def test_nothing_typed_is_lost_on_a_reload_or_a_refusal(server, tablet):
    tablet.goto("/new/kids?new")
    add_names(tablet, [*NAMES, "Zoé"])
    chip(tablet, "Marc").click()
    answer(tablet, length="other", max_rounds="3", newcomer="Max")
    tablet.reload()
    expect(chip(tablet, "Marc")).to_have_attribute("aria-pressed", "false")
    expect(tablet.locator("[name=newcomer]")).to_have_value("Max")
    tablet.click("#start")
    sees(tablet, "Give the group a name")
    answer(tablet, group="CM1")
    start(tablet)
    assert seated(server, tablet) == ["Léa", "Inès", "Tom", "Zoé", "Max"]
    assert record(server, tablet)["options"]["max_rounds"] == 3


def test_a_class_is_kept_through_naming_its_group_and_adding_words(tablet):
    tablet.goto("/new/kids")
    add_names(tablet, NAMES)
    chip(tablet, "Marc").click()
    follow(tablet, "New group")
    expect(tablet.locator("#roster > li")).to_have_count(4)
    answer(tablet, group="CM1")
    follow(tablet, "Add my words")
    tablet.get_by_role("link", name="Play with this list").last.click()
    expect(tablet.locator("[name=group]")).to_have_value("CM1")
    expect(tablet.locator("#roster [aria-pressed=true] bdi")).to_have_text(["Léa", "Inès", "Tom"])
    expect(tablet.locator("[name=cards]:checked")).to_have_value(re.search(r"cards=([\w-]+)", tablet.url)[1])


def test_names_and_teams_come_back_after_back_and_in_another_language(tablet):
    def shown():
        expect(tablet.locator("#team-lists bdi")).to_have_count(12)
        return [team.locator("bdi").all_text_contents() for team in tablet.locator("#team-lists > div").all()]

    tablet.goto("/new/kids?new")
    add_names(tablet, [", ".join(PUPILS[:12])])
    with tablet.expect_response("**/new/kids*"):
        press(tablet, "See the teams")
    before = shown()
    tablet.goto("/history")
    tablet.go_back()
    assert shown() == before
    tablet.goto("/new/kids?new&lang=fr")
    sees(tablet, "Qui joue")
    assert shown() == before


def test_a_pasted_class_is_all_present_and_plays_in_the_teams_that_it_was_shown(server, tablet):
    choose_game(tablet, "kids")
    follow(tablet, "New group")
    answer(tablet, group="CM1 B")
    tablet.locator("[name=newcomer]").evaluate(PASTE, CLASS_LIST)
    tablet.click("#use-names")
    expect(tablet.locator("#roster [aria-pressed=true]")).to_have_count(25)
    expect(tablet.locator("[name=teams] :checked")).to_have_text("6 teams (suggested)")
    assert "DURAND" not in tablet.content()
    chip(tablet, "Ala").click()
    expect(tablet.locator("[name=teams] :checked")).to_have_text("5 teams (suggested)")
    press(tablet, "See the teams")
    with tablet.expect_response("**/new/kids*"):
        press(tablet, "Shuffle again")
    tablet.get_by_label("Name of team 2").fill("Rockets")
    tablet.get_by_label("Team of Marie").select_option("1")
    expect(tablet.locator("#team-lists > div").nth(1).locator("bdi").filter(has_text="Marie")).to_be_visible()
    shown = [team.locator("bdi").all_inner_texts() for team in tablet.locator("#team-lists > div").all()]
    press(tablet.locator("#teams"), "Done")
    start(tablet)
    teams = record(server, tablet)["players"]
    assert [team["team_members"] for team in teams] == shown and teams[1]["name"] == "Rockets"
    tablet.goto("/new/kids")
    expect(tablet.locator("#roster [aria-pressed=true]")).to_have_count(25)


@pytest.mark.parametrize("size", SIZES)
def test_nothing_shifts_when_a_chip_an_answer_or_a_namesake_changes_the_page(server, device, size):
    server.create("kids", PUPILS[:11], group="CM1")
    page = device(SIZES[size], "/new/kids", referee=True, locale="fr")
    page.evaluate("document.fonts.ready")

    def places():
        page.mouse.move(0, 0)
        page.evaluate("scrollTo(0, 0)")
        return page.evaluate(PLACES)

    before = places()
    chip(page, "Ala").click()
    answer(page, cards="", phones="1", length="10")
    sees(page, "boîte et des téléphones")
    expect(page.locator("#see-teams > button")).to_be_disabled()
    assert places() == before

    page.click("#edit-names")
    before = places()
    page.locator("#roster [name=name]").nth(1).fill("marie")
    expect(page.locator("#namesakes")).to_be_visible()
    expect(page.locator("[aria-invalid=true]")).to_have_count(2)
    assert places() == before


def test_set_up_goes_on_offline_and_a_start_that_fails_loses_nothing(server, tablet):
    choose_game(tablet, "maudit")
    tablet.context.set_offline(True)
    add_names(tablet, NAMES)
    answer(tablet, first="Inès")
    tablet.click("#start")
    expect(tablet.locator("#unreachable")).to_be_in_viewport()
    tablet.context.set_offline(False)
    tablet.dblclick("#start")
    tablet.wait_for_url("**/layout")
    assert seated(server, tablet) == ["Inès", "Tom", "Léa", "Marc"]
    assert "Marc" not in tablet.evaluate("JSON.stringify(sessionStorage)")


@pytest.mark.parametrize(
    ("kind", "players", "locale"), [("dico", 12, "fr"), ("kids", 12, "fr"), ("maudit", 6, "en")]
)
def test_the_lesson_set_up_and_getting_ready_fit_every_screen_and_pass_axe(device, kind, players, locale):
    page = device(SIZES["landscape"], f"/learn/{kind}", referee=True, locale=locale, reduced_motion="reduce")

    def faults():
        return faults_at_every_size(page, LONG_NAMES) + axe_faults(page)

    assert faults() == []
    choose_game(page, kind)
    add_names(page, LONG_NAMES[:players])
    assert faults() == []
    page.click("#edit-names")
    assert faults() == []
    page.click("#start")
    page.wait_for_url("**/games/**")
    page.goto(page.url.removesuffix("/layout") + "/layout")
    assert faults() == []


def test_a_panel_opened_while_getting_ready_leads_back_there(server, tablet):
    layout = path_of(server.create("dico", NAMES), "referee") + "/layout"
    tablet.goto(layout)
    for link in ("Show the QR code", "Learn in a minute"):
        tablet.get_by_role("link", name=link).click()
        tablet.get_by_role("link", name="Back to getting ready").click()
        expect(tablet.locator(".preparations")).to_be_visible()
