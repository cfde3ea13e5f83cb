"""How phones and the TV lay a game out."""

import pytest
from playwright.sync_api import expect

from bench.server import path_of
from tests.browser import watched
from tests.browser.conftest import TV
from tests.browser.look import LONG_NAMES, SIZES, axe_faults, layout_faults
from tests.browser.watched import show
from tests.laptop import NAMES, ROUND

CLASS = [*LONG_NAMES, *(f"Camille {number}" for number in range(1, 19))]
TABLES = [
    *((watched.dico, LONG_NAMES[:count]) for count in (3, 12)),
    *((watched.kids, CLASS[:count]) for count in (2, 30)),
    *((watched.maudit, LONG_NAMES[:count]) for count in (3, 6)),
]
SMALLEST_ON_TV = 12

TV_FAULTS = """(smallest) => [...document.querySelectorAll("[data-fit]:not([hidden])")].flatMap((box) => {
  const size = parseFloat(getComputedStyle(box).fontSize);
  const spills = box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
  const [own, code] = [box, document.querySelector(".invite")].map((part) => part.getBoundingClientRect());
  const hidden = own.left < code.right && code.left < own.right && own.top < code.bottom && code.top < own.bottom;
  return [spills && "overflows", size < smallest && `is set in ${size} px`, hidden && "is under the code",
    own.bottom > innerHeight && "is off the screen"].filter(Boolean).map((fault) => `${box.className} ${fault}`);
})"""
SCROLLS = "(live) => live.scrollHeight > live.clientHeight"


def table_id(value):
    return getattr(value, "__name__", None) or len(value)


@pytest.mark.parametrize("locale", ["fr-FR", "en-GB"])
@pytest.mark.parametrize(("moments", "names"), TABLES, ids=table_id)
def test_the_tv_fits_every_moment(server, device, moments, names, locale):
    tv, faults = device(TV, locale=locale, reduced_motion="reduce"), []
    for game, moment in moments(server, names):
        show(tv, path_of(game, "screen"))
        found = [*tv.evaluate(TV_FAULTS, SMALLEST_ON_TV), *layout_faults(tv, names)]
        faults += [f"{moment}: {fault}" for fault in found + (axe_faults(tv) if locale == "fr-FR" else [])]
    assert faults == []


@pytest.mark.parametrize("locale", ["fr-FR", "en-GB"])
@pytest.mark.parametrize(("moments", "names"), TABLES, ids=table_id)
def test_a_phone_holds_every_moment(server, device, moments, names, locale):
    phone, faults = device(SIZES["phone"], locale=locale, reduced_motion="reduce"), []

    def check(moment):
        found = layout_faults(phone, names) + (axe_faults(phone) if locale == "fr-FR" else [])
        faults.extend(f"{moment}: {fault}" for fault in found)

    for game, moment in moments(server, names):
        show(phone, path_of(game, "watch") + ("" if moment == "opening" else "?me=1"))
        if moment == "writing":
            phone.locator("#claim > summary").click()
            check("claiming")
            phone.locator("#claim").get_by_text(names[1], exact=True).click()
            if phone.locator(".late-seat[open]").count():
                phone.locator(".late-seat[open] button").click()
            phone.locator("textarea").wait_for()
        check(moment)
    assert faults == []


@pytest.mark.parametrize("locale", ["fr-FR", "en-GB"])
@pytest.mark.parametrize("moments", [watched.dico, watched.kids, watched.maudit])
def test_a_follower_of_six_players_never_scrolls(server, device, moments, locale):
    phone = device(SIZES["phone"], locale=locale)
    for game, moment in moments(server, LONG_NAMES[:6]):
        if moment == "writing":
            break
        for follows in ("", "1", "3"):
            show(phone, f"{path_of(game, 'watch')}?me={follows}")
            assert not phone.locator("#live").evaluate(SCROLLS), (moment, follows)
            expect(phone.locator("#ranking li")).to_have_count(6)
            expect(phone.locator(".board")).to_have_count(moments is watched.dico)


def test_the_last_round_and_the_lesson_are_one_tap_away(server, device):
    game = server.create("dico", NAMES, actions=[ROUND])
    phone = device(SIZES["phone"], path_of(game, "watch"))
    phone.get_by_text("Last round").click()
    expect(phone.locator("#news li").last).to_be_in_viewport(ratio=1)
    expect(phone.locator("#news").get_by_role("img", name="1 up, 2 to the right")).to_be_visible()
    server.do(game, "rotate")
    expect(phone.locator("#news").get_by_role("img", name="1 to the right, 2 down")).to_be_visible()
    phone.get_by_text("How to play").click()
    expect(phone.locator(".learn-steps > li")).to_have_count(4)


def test_the_tv_teaches_the_game_until_the_first_move(server, device):
    game = server.create("dico", NAMES)
    tv = device(TV, path_of(game, "screen"))
    expect(tv.locator(".learn-steps > li")).to_have_count(4)
    expect(tv.locator(".qr")).to_be_in_viewport(ratio=1)
    server.act(game, ROUND)
    expect(tv.locator(".learn")).to_have_count(0)
    expect(tv.locator(".board .ghost")).to_have_count(2)


def test_a_score_on_the_tv_ends_on_its_new_value(server, device):
    game = server.create("maudit", NAMES, actions=[{"type": "turn"}])
    tv = device(TV, path_of(game, "screen"))
    server.act(game, {"type": "turn", "required": 3, "found_at": 2, "finders": ["p1"], "cursed": True})
    expect(tv.locator(".score")).to_have_text(["2", "0", "0", "−4"])


@pytest.mark.parametrize(("size", "link"), [(SIZES["phone"], "watch"), (TV, "screen")])
def test_the_offline_banner_covers_nothing(server, device, size, link):
    page = device(size, path_of(server.create("dico", NAMES, actions=[ROUND]), link))
    page.locator("body.online").wait_for()
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_in_viewport(ratio=1)
    banner, game = (page.locator(part).bounding_box() for part in ("#offline", "#live"))
    assert banner["y"] + banner["height"] <= game["y"] and game["y"] + game["height"] <= size[1]
