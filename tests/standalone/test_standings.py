"""The QR code, with no server behind it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bench.chromium import launch
from bench.server import record
from tests.browser.gestures import scan, sees
from tests.laptop import NAMES, ROUND, hands

LONG = [f"{letter}nne-Éléonore de la Tour d’Auvergne <b>" for letter in "ABCDEFGHIJKL"]
CLASS = [f"Élève numéro {number}" for number in range(1, 61)]


@pytest.fixture
def phone(playwright, host):
    """Opens a link on a device that has never run Meneur."""
    browser = launch(playwright)
    page = browser.new_page(viewport={"width": 360, "height": 740}, locale="fr")

    def opened(link):
        page.goto("about:blank")
        page.goto(host.url + link.split("/meneur/")[1])
        return page

    yield opened
    browser.close()


def scanned(tablet, game):
    return scan(tablet.open(game["urls"]["referee"] + "/share"))


def test_twelve_long_names_scan_and_none_reaches_the_host(tablet, phone, host):
    page = phone(scanned(tablet, tablet.api("POST", "", record("dico", LONG))))
    expect(page.locator("th")).to_have_text(LONG)
    sees(page, "Standings as of")
    assert host.asked == ["/club/meneur/standings.html"] and host.sent <= 10_000
    assert Axe().run(page).violations_count == 0


def test_a_class_gives_its_podium_alone(tablet, phone):
    actions = [hands(**{f"p{60 - n}": 20 - n for n in range(20)})]
    page = phone(scanned(tablet, tablet.api("POST", "", record("kids", CLASS, actions=actions))))
    rows = page.locator("tr").all_inner_texts()
    assert rows == [f"{n + 1}\tÉlève numéro {60 - n}\t{20 - n} points" for n in range(3)]
    sees(page, "and 57 others")


def test_names_too_heavy_for_a_code_are_cut_short_rather_than_left_out(tablet, phone):
    names = [chr(0x1F400 + n) * 40 for n in range(12)]
    page = phone(scanned(tablet, tablet.api("POST", "", record("dico", names))))
    assert [(name[0], name[-1]) for name in page.locator("th").all_inner_texts()] == [
        (n[0], "…") for n in names
    ]


def test_a_link_keeps_its_instant_and_says_so_when_it_is_cut_short(tablet, phone):
    game = tablet.api("POST", "", record("dico", NAMES))
    later = tablet.api("POST", f"/{game['id']}/actions", {"key": "k", "version": 1, "action": ROUND})
    sees(phone(game["urls"]["watch"]), "Round 1")
    sees(phone(later["urls"]["watch"]), "Round 2")
    for lost in (1, 4, 16, 40):
        page = phone(later["urls"]["watch"][:-lost])
        sees(page, "This link is incomplete")
        expect(page.locator("table")).to_be_hidden()
