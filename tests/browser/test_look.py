"""Fit, touch targets, keyboard and accessibility."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bench.server import path_of
from tests.browser.conftest import PHONE, TABLET, TV
from tests.browser.gestures import CLIPPED, overflow, scan, sees
from tests.laptop import FULL_MOVES, NAMES, ROUND, VOTES, hands

AWKWARD = ["Bob 🐺", "<b>Zoé", "=1+1", "W" * 40]
END = {"type": "end"}

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, input, select, textarea")]
  .map((control) => control.closest("label.option") || control)
  .filter((control) => control.checkVisibility())
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML.slice(0, 120))"""

TYPE_SIZES = "live.all('[data-fit]').map((box) => parseFloat(getComputedStyle(box).fontSize))"


def crowd(count):
    return [f"Prénom {number}" for number in range(count)]


def send(server, watch, field, value):
    """As a phone does, for the round that its page shows."""
    rounds = re.findall('data-round="([^"]*)"', server.fetch("GET", watch, Cookie="device=1")[1].decode())
    entry = {"field": field, "value": value, "round": "".join(rounds)}
    assert server.fetch("POST", f"{watch}/entries", entry, Cookie="device=1")[0] == 200


def every_page(server):
    """Paths, with the game brought to a new state before each."""

    cards = [{"at": [1, 1], "colour": "blue", "face": "word", "word": "Falot", "definition": "Lanterne"}]
    for kind, move in FULL_MOVES.items():
        game = server.create(kind, AWKWARD, cards=cards, actions=[move])
        page, watch = path_of(game, "referee"), path_of(game, "watch")
        server.do(game, "start_timer", name="think" if kind == "maudit" else "vote")
        yield from (f"/new/{kind}", page, watch, f"{watch}/screen", f"{watch}/rules")
        yield from (f"{page}/{part}" for part in ("journal", "layout", f"edit/replace.{move['type']}.1.0"))
        if kind == "dico":
            parts = ("share", "players", "edit/add.place", "edit/remove.round.1.0")
            yield from (f"{page}/{part}" for part in parts)
            server.do(game, "phones", on=True)
            yield from (page, watch)
            server.do(game, "tap", fields={**VOTES, "phase": "count", "twin.p4": "p1"})
            yield page
        elif kind == "kids":
            yield from (f"{page}/{part}" for part in ("slips", "edit/add.join", "edit/add.adjust"))
            yield page
            server.do(game, "draw", built_in=True)
            texts = {f"text.p{seat}": f"danse {seat}" for seat in range(1, 5)}
            for step in ("between", "card", "vote"):
                server.do(game, "tap", fields={"step": step, "typing": "1", "open": "of.p1", **texts})
                yield from (page, watch, f"{watch}/screen")
            yield f"{page}/words"
            server.do(game, "phones", on=True)
            server.do(game, "tap", fields={"step": "card", "text.p1": None})
            send(server, watch, "seat", "p1")
            send(server, watch, "text", "un oiseau qui chante")
            yield page
        else:
            server.do(game, "tap", fields={"counter": "2", "finder.p2": "1", "required": "2"})
            yield from (page, f"{page}/clue")
        server.act(game, END)
        yield from (page, watch, f"{watch}/screen", f"{page}/recap")
    yield from (
        "/",
        "/history",
        "/statistics",
        "/people",
        "/people/one?name=%3D1%2B1",
        "/data",
        "/pair",
        "/tv",
    )
    yield from (
        f"{page}/delete",
        "/decks",
        "/decks/built-in",
        "/decks/built-in/cards/0",
        "/nowhere",
        "/?key=no",
    )


@pytest.mark.parametrize(
    ("size", "scheme", "locale"),
    [(TABLET, "light", "en"), (PHONE, "dark", "fr")],
    ids=["tablet", "dark phone"],
)
def test_every_page_passes_axe_has_large_targets_and_never_scrolls_sideways(
    server, device, size, scheme, locale
):
    # Contrast cannot be measured halfway through a fade.
    page = device(size, referee=True, color_scheme=scheme, locale=locale, reduced_motion="reduce")
    axe, faults = Axe(), []
    for path in every_page(server):
        page.goto(path)
        found = [
            f"{violation['id']}: {violation['nodes'][0]['html'][:150]}"
            for violation in axe.run(
                page, options={"resultTypes": ["violations"], "preload": False}
            ).response["violations"]
        ]
        found += page.evaluate(SMALL_TARGETS)
        found += ["scrolls sideways"] * (overflow(page)[0] > 0)
        found += ["a name became markup"] * (
            "<b>Zoé" in page.locator("body").inner_html().replace('"<b>', "")
        )
        faults += [f"{path}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(("kind", "players"), [("dico", 3), ("dico", 4), ("dico", 6), ("maudit", 6)])
@pytest.mark.parametrize("locale", ["fr", "en"])
def test_the_board_and_a_plain_rounds_buttons_fit_a_tablet(server, device, kind, players, locale):
    game = server.create(kind, crowd(players))
    page = device(TABLET, path_of(game, "referee"), referee=True, locale=locale)
    taps = {
        "dico": [f'[data-field="vote.p{n + 1}"][value=p{(n + 1) % players + 1}]' for n in range(players)],
        "maudit": [*(f'[data-field="finder.p{n}"]' for n in range(2, 7)), '[value="2,2"]'],
    }
    for selector in taps[kind]:
        page.locator(selector).first.click()
    expect(page.locator(".preview")).to_be_visible()
    assert overflow(page) == [0, 0]
    assert page.evaluate(CLIPPED, ".square, .sheet button, .confirm") == []


@pytest.mark.parametrize("size", [TABLET, TABLET[::-1], PHONE], ids=["landscape", "portrait", "phone"])
def test_twelve_players_can_all_vote(server, device, size):
    page = device(size, path_of(server.create("dico", crowd(12)), "referee"), referee=True)
    for seat in range(1, 13):
        page.locator(f'[data-field="vote.p{seat}"][value=p{seat % 12 + 1}]').click()
    assert overflow(page)[0] == 0 and page.evaluate(SMALL_TARGETS) == []
    page.locator(".confirm").click()
    sees(page, "Round 2")
    expect(page.locator(".story")).to_be_in_viewport(ratio=0.5)


@pytest.mark.parametrize("names", [["Marie-Lou", "Marie-Anne", "Tom"], [f"Ma{n}ine" for n in "bcdfglmnprst"]])
def test_names_that_a_narrow_button_would_confuse_come_with_their_pawn(server, device, names):
    page = device(TABLET[::-1], path_of(server.create("dico", names), "referee"), referee=True)
    pawns = page.locator('[data-field="holder"] .pawn').all_inner_texts()
    assert len(set(pawns)) == len(names)
    assert page.locator('[data-field="vote.p1"] .pawn').all_inner_texts() == pawns[1:]


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_on_a_phone_the_clue_grid_is_whole_and_in_columns_and_a_timer_moves_nothing(server, device, locale):
    page = device(PHONE, path_of(server.create("maudit", NAMES), "referee"), referee=True, locale=locale)
    cells = page.locator("[data-field=cell]:visible")
    assert cells.locator("span").evaluate_all("(all) => all.every((s) => s.scrollWidth <= s.clientWidth)")
    assert len({round(cell.bounding_box()["x"]) for cell in cells.all()}) == 5
    place = cells.first.bounding_box()
    page.locator(".menu summary").first.click()
    page.click("#timer-think .primary")
    expect(page.get_by_role("timer")).to_contain_text(":")
    assert cells.first.bounding_box() == place


@pytest.mark.parametrize(("kind", "players"), [("dico", 3), ("dico", 12), ("maudit", 6)])
@pytest.mark.parametrize("size", [TV, TABLET, (1920, 1080)], ids=str)
def test_the_tv_shows_everyone_and_the_code_without_scrolling(server, device, kind, players, size):
    ids = [f"p{seat}" for seat in range(1, players + 1)]
    move = {
        "dico": {"type": "round", "votes": dict(zip(ids, ids[1:] + ids[:1], strict=True))},
        "maudit": FULL_MOVES["maudit"],
    }[kind]
    game = server.create(kind, crowd(players), actions=[move])
    tv = device(size, path_of(game, "screen"))
    assert scan(tv).endswith(path_of(game, "watch"))
    expect(tv.locator(".main .pawn")).to_have_count(players)
    for _ in range(2):
        assert overflow(tv) == [0, 0]
        assert tv.evaluate("live.all('[data-fit]').every((box) => box.scrollHeight <= box.clientHeight)")
        smallest = min(tv.evaluate(TYPE_SIZES))
        assert smallest >= min(size[0] / 16, size[1] / 9) * 9 / 60
        if not game["report"]["over"]:
            game = server.act(game, END)
            sees(tv, "Game over")


@pytest.mark.parametrize("size", [TV, TABLET], ids=str)
def test_on_the_tv_a_row_full_of_penalties_keeps_its_name_and_its_score_in_line(server, device, size):
    cursed = {"type": "turn", "required": 3, "found_at": 3, "finders": ["p2"], "cursed": True}
    game = server.create("maudit", ["Marie-Charlotte", "Marc", "Inès"], actions=[cursed])
    tv = device(size, path_of(server.act(game, {"type": "slow", "player": "p1"}), "screen"))
    edges = tv.evaluate("live.all('.score').map((score) => Math.round(score.getBoundingClientRect().right))")
    assert edges == edges[:1] * 3
    assert tv.evaluate("live.all('.who').every((name) => name.scrollWidth <= name.clientWidth)")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_pawns_slide_and_scores_count_up_unless_the_viewer_prefers_not(server, device, motion, moves):
    spy = """() => {
      window.seen = new Set();
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (...given) {
        seen.add("slide");
        return animate.apply(this, given);
      };
      new MutationObserver(() => seen.add(document.querySelector(".score")?.textContent))
        .observe(document.body, { subtree: true, childList: true, characterData: true });
    }"""
    for kind, action, between in (("dico", ROUND, {"slide"}), ("kids", hands(p1=7), set("123456"))):
        game = server.create(kind, NAMES)
        tv = device(TV, path_of(game, "screen"), reduced_motion=motion)
        tv.evaluate(spy)
        server.act(game, action)
        expect(tv.locator(".story, .leaders").first).to_be_visible()
        tv.wait_for_timeout(1200)
        assert bool(between & set(tv.evaluate("[...seen]"))) == moves


def test_a_turn_is_played_by_keyboard_and_announced(server, tablet):
    tablet.goto(path_of(server.create("maudit", NAMES), "referee"))
    for name in ("Inès", "2 exact", "Confirm the turn"):
        for _ in range(60):
            tablet.keyboard.press("Tab")
            if tablet.evaluate("document.activeElement.innerText") == name:
                break
        tablet.keyboard.press("Enter")
        if name != "Confirm the turn":
            expect(tablet.locator(":focus")).to_have_attribute("aria-pressed", "true")
    expect(tablet.locator("#announce")).to_contain_text("Turn 1")
    expect(tablet.locator("#announce")).to_contain_text("Inès found the word at clue 2.")
