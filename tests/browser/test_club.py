"""A club's evening on the organiser's tablet and a player's phone."""

from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import PHONE
from tests.browser.gestures import follow, press


def move(tablet, name, table):
    before = tablet.url
    tablet.get_by_label(f"Table of {name}").select_option(str(table))
    tablet.wait_for_url(lambda address: address != before)


def games(server, tablet):
    expect(tablet.locator(".table .qr")).to_have_count(2)
    links = tablet.locator(".table a.link").all()
    return [server.api("GET", link.get_attribute("href").removeprefix("/games")) for link in links]


def test_a_move_survives_a_reload_and_the_players_phone_makes_it_too(server, tablet, device):
    tablet.goto(
        "/evening/tables?group=Club&newcomers=A,B,C,D,E,F,G,H,I,J&boxes.dico=2&boxes.maudit=0&phones=1"
    )
    press(tablet, "Start the tables")
    first = games(server, tablet)
    phone = device(PHONE, path_of(first[0], "watch"))
    phone.locator("[data-entry=seat]").first.click()
    expect(phone.locator("#welcome")).to_contain_text("You are in, A!")
    for game in first:
        server.act(server.api("GET", f"/{game['id']}"), {"type": "end"})

    follow(tablet, "The next games")
    press(tablet, "Propose tables")
    for table in (0, 2):
        move(tablet, "A", table)
        tablet.reload()
        expect(tablet.get_by_label("Table of A")).to_have_value(str(table))
    press(tablet, "Start the tables")
    expect(phone.locator("#now")).to_contain_text("Table 2")
    expect(phone.locator("#welcome")).to_contain_text("You are in, A!")
