"""How phones and the TV lay a game out."""

import pytest
from playwright.sync_api import expect

from bench.server import path_of
from tests.browser import watched
from tests.browser.conftest import TABLET, TV
from tests.browser.gestures import scan
from tests.browser.look import LONG_NAMES, SIZES, axe_faults, layout_faults
from tests.browser.watched import show
from tests.laptop import NAMES, ROUND, hands

CLASS = [*LONG_NAMES, *(f"Camille {number}" for number in range(1, 19))]
TABLES = [
    *((watched.dico, LONG_NAMES[:count]) for count in (3, 12)),
    *((watched.kids, CLASS[:count]) for count in (2, 30)),
    (watched.teams, CLASS),
    *((watched.maudit, LONG_NAMES[:count]) for count in (3, 6)),
]

TV_FAULTS = """(smallest) => [...document.querySelectorAll("[data-fit]:not([hidden])")].flatMap((box) => {
  const size = parseFloat(getComputedStyle(box).fontSize);
  const [own, qr] = [box, document.querySelector(".invite")].map((part) => part.getBoundingClientRect());
  return [
    (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) && "overflows",
    size < smallest && `is set in ${size} px`,
    own.left < qr.right && qr.left < own.right && own.top < qr.bottom && qr.top < own.bottom && "is covered",
    own.bottom > innerHeight && "is off the screen",
  ].filter(Boolean).map((fault) => `${box.className} ${fault}`);
})"""
FORM = "application/x-www-form-urlencoded"
SCROLLS = "(live) => live.scrollHeight > live.clientHeight"


def table_id(value):
    return getattr(value, "__name__", None) or len(value)


@pytest.mark.parametrize("locale", ["fr-FR", "en-GB"])
@pytest.mark.parametrize(("moments", "names"), TABLES, ids=table_id)
def test_the_tv_fits_every_moment(server, device, moments, names, locale):
    tv, faults = device(TV, locale=locale, reduced_motion="reduce"), []
    for game, moment in moments(server, names):
        show(tv, path_of(game, "screen"))
        faults += [f"{moment}: {fault}" for fault in axe_faults(tv)] if locale == "fr-FR" else []
        for width, height in (TV, TABLET, (1920, 1080)) if locale == "fr-FR" else (TV,):
            tv.set_viewport_size({"width": width, "height": height})
            tv.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            smallest = min(width / 16, height / 9) * 9 / 60
            found = [*tv.evaluate(TV_FAULTS, smallest), *layout_faults(tv, names)]
            faults += [f"{moment} at {width}: {fault}" for fault in found]
    assert faults == []


@pytest.mark.parametrize("locale", ["fr-FR", "en-GB"])
@pytest.mark.parametrize(("moments", "names"), TABLES, ids=table_id)
def test_a_phone_holds_every_moment(server, device, moments, names, locale):
    phone, faults = device(SIZES["phone"], locale=locale, reduced_motion="reduce"), []

    def check(moment, allowed="nothing"):
        found = layout_faults(phone, names) + (axe_faults(phone) if locale == "fr-FR" else [])
        faults.extend(f"{moment}: {fault}" for fault in found if not fault.startswith(allowed))

    for game, moment in moments(server, names):
        show(phone, path_of(game, "watch") + ("" if moment == "opening" else "?me=1"))
        if moment == "writing":
            phone.locator("#claim > summary").click()
            # A long list of names pushes the game's own question down.
            check("claiming", allowed="out of view: p.question")
            phone.locator("#claim .names > *").nth(1).click()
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
            if moment == "over":
                # The awards and the whole ranking follow.
                expect(phone.locator(".podium")).to_be_in_viewport(ratio=1)
            else:
                assert not phone.locator("#live").evaluate(SCROLLS), (moment, follows)
            expect(phone.locator("#ranking li")).to_have_count(6)
            expect(phone.locator(".board")).to_have_count(1 if moments is watched.dico else 0)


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
    assert scan(tv).endswith(path_of(game, "watch"))
    server.act(game, ROUND)
    expect(tv.locator(".learn")).to_have_count(0)
    expect(tv.locator(".board .ghost")).to_have_count(2)
    expect(tv.locator("img.qr")).to_have_count(0)
    server.fetch("POST", path_of(game, "referee") + "/code", b"on=1", Content_Type=FORM)
    assert scan(tv).endswith(path_of(game, "watch"))


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_pawns_slide_and_scores_count_up_unless_the_viewer_prefers_not(server, device, motion, moves):
    spy = """() => {
      window.seen = new Set();
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (...given) {
        if (this.closest(".board")) seen.add("slide");
        return animate.apply(this, given);
      };
      new MutationObserver(() => seen.add(document.querySelector(".score")?.textContent))
        .observe(document.body, { subtree: true, childList: true, characterData: true });
    }"""
    still = {"type": "round", "votes": {"p1": "p4", "p2": None, "p3": None, "p4": None}}
    for kind, before, action, shown, between in (
        ("dico", [still], ROUND, ".ghost >> nth=1", {"slide"}),
        ("kids", [], hands(p1=7), ".score:text-is('7')", set("0123456")),
    ):
        game = server.create(kind, NAMES, actions=before)
        tv = device(TV, reduced_motion=motion)
        show(tv, path_of(game, "screen"))
        tv.evaluate(spy)
        server.act(game, action)
        expect(tv.locator(shown)).to_be_visible()
        tv.evaluate("new Promise(requestAnimationFrame)")
        assert bool(between & set(tv.evaluate("[...seen]"))) == moves, kind


def test_a_score_on_the_tv_ends_on_its_new_value(server, device):
    game = server.create("maudit", NAMES, actions=[{"type": "turn"}])
    tv = device(TV, path_of(game, "screen"))
    server.act(game, {"type": "turn", "required": 3, "found_at": 2, "finders": ["p1"], "cursed": True})
    expect(tv.locator(".score")).to_have_text(["2", "0", "0", "−4"])
    edges = tv.locator(".score").evaluate_all("(all) => all.map((one) => one.getBoundingClientRect().right)")
    assert max(edges) - min(edges) < 1


@pytest.mark.parametrize(("size", "link"), [(SIZES["phone"], "watch"), (TV, "screen")])
def test_the_offline_banner_covers_nothing(server, device, size, link):
    page = device(size, path_of(server.create("dico", NAMES, actions=[ROUND]), link))
    page.locator("body.online").wait_for()
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_in_viewport(ratio=1)
    banner, game = (page.locator(part).bounding_box() for part in ("#offline", "#live"))
    assert banner["y"] + banner["height"] <= game["y"] and game["y"] + game["height"] <= size[1]
