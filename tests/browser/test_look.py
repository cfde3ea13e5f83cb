"""Every step of every game, and every other page, passes the checks of look.py.

Phones and the TV go through the same checks in test_watch.py.
"""

from importlib import import_module

import pytest
from playwright.sync_api import expect

from bench.server import path_of
from gm.games import GAME_TYPES
from tests.browser.gestures import settled
from tests.browser.look import LONG_NAMES, SIZES, axe_faults, faults_at_every_size, layout_faults
from tests.laptop import FULL_MOVES, NAMES, ROUND

AWKWARD = ["Bob 🐺", "<b>Zoé", "=1+1", "W" * 40]
END = {"type": "end"}


def long_names(count):
    return [
        f"{LONG_NAMES[seat % 12]} {'BCDE'[seat // 12 - 1] if seat >= 12 else ''}".strip()
        for seat in range(count)
    ]


@pytest.mark.parametrize(("locale", "scheme"), [("fr", "light"), ("en", "dark")])
@pytest.mark.parametrize("players", ["fewest", "most"])
@pytest.mark.parametrize("kind", GAME_TYPES)
def test_every_step_of_a_game_fits_every_screen(server, device, kind, players, locale, scheme):
    play, names = (
        import_module(f"tests.browser.play_{kind}"),
        long_names(getattr(GAME_TYPES[kind].rules, players)),
    )
    game = play.create(server, names) if hasattr(play, "create") else server.create(kind, names)
    server.do(game, "coach", on=True)
    options = {"locale": locale, "color_scheme": scheme, "reduced_motion": "reduce"}
    page = device(SIZES["landscape"], path_of(game, "referee"), referee=True, **options)
    page.locator("body.online").wait_for()

    def faults(step):
        settled(page)
        # Axe is slow, and finds in a crowd what it finds among a few.
        found = faults_at_every_size(page, names) + (axe_faults(page) if players == "fewest" else [])
        return [f"{step}, {fault}" for fault in found]

    found = []
    for step in play.steps(page):
        found += faults(step)
        found += [f"{step}: no question or main button"] * (
            not page.locator(".question:visible, .confirm:visible").count()
        )
    server.act(server.api("GET", f"/{game['id']}"), END)
    expect(page.locator(".finish")).to_be_visible()
    found += faults("finish")
    assert not found, "\n".join(found)


def other_pages(server):
    """Yields paths, bringing a game to a new state before some."""
    yield from ("/", "/results", "/people")
    cards = [{"at": [2, 2], "colour": "blue", "face": "word", "word": "Falot", "definition": "Lanterne"}]
    own = {"dico": ("share", "players", "rules", "edit/add.place", "edit/remove.round.1.0")}
    own |= {"kids": ("slips", "words", "edit/add.join", "edit/add.adjust"), "maudit": ("clue",)}
    for kind, move in FULL_MOVES.items():
        game = server.create(kind, AWKWARD, cards=cards, actions=[move])
        page = path_of(game, "referee")
        yield from (f"{page}/{part}" for part in ("journal", f"edit/replace.{move['type']}.1.0", *own[kind]))
        server.act(game, END)
        yield f"{page}/recap"
    server.create("dico", AWKWARD)
    yield from (f"{page}/delete", f"{page}/move", f"{path_of(game, 'watch')}/rules")
    yield from (
        "/",
        "/results",
        "/results/person?player=%3D1%2B1",
        "/people",
        "/people/group",
        "/people/one?name=%3D1%2B1",
    )
    yield from ("/decks", "/decks/built-in", "/decks/built-in/cards", "/data", "/pair", "/tv")
    yield from ("/nowhere", "/?key=no")


@pytest.mark.parametrize(
    ("size", "locale", "scheme"), [("landscape", "en", "light"), ("phone", "fr", "dark")]
)
def test_every_other_page_fits_and_passes_axe(server, device, size, locale, scheme):
    page = device(SIZES[size], referee=True, color_scheme=scheme, locale=locale, reduced_motion="reduce")
    faults = []
    for path in other_pages(server):
        page.goto(path)
        status, markup = server.fetch("GET", path)
        found = layout_faults(page, AWKWARD) + axe_faults(page)
        found += ["does not open"] * (status >= 400 and path not in ("/nowhere", "/?key=no"))
        found += ["a name became markup"] * ("<b>Zoé".encode() in markup)
        faults += [f"{path}: {fault}" for fault in found]
        # A live page would follow the game's next change to another address.
        page.goto("about:blank")
    assert not faults, "\n".join(faults)


def test_a_turn_is_played_by_keyboard_and_announced(server, tablet):
    tablet.goto(path_of(server.create("maudit", NAMES), "referee"))
    tablet.locator("body.online").wait_for()
    for control in ('[data-field="finder.p3"]', '[data-field="found_at"][value="2"]', ".confirm.exact"):
        for _ in range(60):
            tablet.keyboard.press("Tab")
            if tablet.locator(f"{control}:focus").count():
                break
        tablet.keyboard.press("Enter")
        if "data-field" in control:
            expect(tablet.locator(f"{control}:focus")).to_have_attribute("aria-pressed", "true")
        settled(tablet)
    expect(tablet.locator("#announce")).to_contain_text("Turn 1")
    expect(tablet.locator("#announce")).to_contain_text("Inès")


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", True), ("reduce", False)])
def test_pawns_slide_unless_the_viewer_prefers_not(server, device, motion, slides):
    game = server.create("dico", NAMES, actions=[ROUND])
    phone = device(SIZES["phone"], path_of(game, "watch"), reduced_motion=motion)
    phone.locator("body.online").wait_for()
    phone.evaluate("""() => {
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (...given) {
        window.slid = true;
        return animate.apply(this, given);
      };
    }""")
    server.act(game, ROUND)
    expect(phone.locator("#live")).to_contain_text("Round 3")
    phone.evaluate("new Promise(requestAnimationFrame)")
    assert phone.evaluate("'slid' in window") == slides
