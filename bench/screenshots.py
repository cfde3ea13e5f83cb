"""`python -m bench.screenshots` retakes the pictures in docs/images from the running product."""

import io
import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, sync_playwright

from bench import screens
from bench.chromium import HOST, launch
from bench.figures import NAMES
from bench.server import KEY, ROOT, Server, path_of
from gm.lists import COLOURS
from gm.lists.words.builtin import builtin_deck

IMAGES = ROOT / "docs" / "images"
TABLET, PHONE, TV = (1180, 820), (375, 667), (1280, 720)
PLAYERS = NAMES[:4]
CLASS = "Adam Alice Ambre Arthur Chloé Emma Gabriel Hugo Inès Jade Jules Léa Lina Louis Maël Mia Noah Nour"
ROUNDS = [
    {"type": "round", "votes": {"p1": "p4", "p2": "p1", "p3": "p2", "p4": "p2"}, "correct": ["p4"]},
    {"type": "round", "votes": {"p1": "p3", "p2": "p3", "p3": "p1", "p4": "p1"}, "correct": ["p1"]},
]


@dataclass(frozen=True)
class Evening:
    """A round in one language. The second player holds the card."""

    language: str
    names: list[str]
    word: str
    bluffs: tuple[str, str, str]


ENGLISH = Evening(
    "en",
    ["Ada", "Marc", "Iris", "Tom"],
    "aglet",
    ("a young eagle that cannot fly yet", "the loop for hanging up a coat", "a small round mountain cheese"),
)
FRENCH = Evening(
    "fr",
    PLAYERS,
    "gnomon",
    ("un lutin qui garde les mines", "le pied sculpté d’une baignoire", "un petit fromage de montagne"),
)


def _open(browser: Browser, server: Server, language: str, size: tuple[int, int], path: str) -> Page:
    page = browser.new_page(
        locale=language,
        base_url=f"http://{HOST}:{server.port}",
        viewport={"width": size[0], "height": size[1]},
    )
    if size == TABLET:
        page.goto(f"/?key={KEY}")
    page.goto(path)
    if page.locator("#live").count():
        screens.wait_until_live(page)
    return page


def _tap(page: Page, *selectors: str) -> None:
    for selector in selectors:
        page.click(selector)
        # Sooner, a tap on the same spot would be taken for a bounce.
        page.wait_for_timeout(700)


def _shoot(page: Page) -> Image.Image:
    """Returns a picture of the page once its pawns have stopped sliding, and closes it."""
    page.mouse.move(0, 0)
    page.wait_for_timeout(2000)
    picture = Image.open(io.BytesIO(page.screenshot()))
    page.close()
    return picture


def _save(picture: Image.Image, name: str, width: int) -> None:
    picture.thumbnail((width, width), Image.Resampling.LANCZOS)
    picture.save(IMAGES / f"{name}.webp", quality=82, method=6)


def _together(tablet: Image.Image, phone: Image.Image, tv: Image.Image) -> Image.Image:
    """Returns the three screens side by side, each in its frame."""
    canvas, edge = Image.new("RGB", (2500, 980), "#e9e2f7"), 18
    for screen, left, top, width in ((tablet, 60, 110, 1090), (tv, 1230, 60, 1000), (phone, 2080, 280, 360)):
        height = screen.height * width // screen.width
        frame = (left - edge, top - edge, left + width + edge, top + height + edge)
        ImageDraw.Draw(canvas).rounded_rectangle(frame, 30, "#0d0a18")
        canvas.paste(screen.resize((width, height), Image.Resampling.LANCZOS), (left, top))
    return canvas


def _dealt_game(server: Server, evening: Evening) -> tuple[Any, str]:
    """Returns a new game, dealt so that the evening's word comes up after `ROUNDS`, and its definition."""
    due = server.create("dico", evening.names, actions=ROUNDS)["report"]["next_card"]
    deck = builtin_deck(language=evening.language)
    featured = next(card for card in deck if card.word == evening.word)
    colours: dict[Any, str] = dict(COLOURS)
    cards = []
    for index, other in enumerate(deck[:: len(deck) // 16][:16]):
        at = [index % 4 + 1, index // 4 + 1]
        card = featured if at == due else other
        face = "definition" if index % 3 == 1 and at != due else "word"
        described = {"word": card.word, "definition": card.definition, "colour": colours.get(card.kind)}
        cards.append({"at": at, "face": face, "holder": "p2" if at == due else None, **described})
    return server.create("dico", evening.names, cards=cards), featured.definition


def _evening(browser: Browser, server: Server, evening: Evening) -> Image.Image:
    """Returns a vote, as the tablet, a phone and the TV show it at one instant."""
    game, truth = _dealt_game(server, evening)
    server.do(game, "staging", on=False)
    server.do(game, "phones", on=True)
    phone = _open(browser, server, evening.language, PHONE, path_of(game, "watch"))
    _tap(phone, "[data-entry=seat][value=p1]")
    for played in ROUNDS:
        game = server.act(server.api("GET", f"/{game['id']}"), played)
    phone.fill("[data-entry=text] textarea", evening.bluffs[0])
    _tap(phone, "[data-entry=text] button")
    typed = {"text.p2": truth, "text.p3": evening.bluffs[1], "text.p4": evening.bluffs[2]}
    server.do(game, "tap", fields=typed)
    tablet = _open(browser, server, evening.language, TABLET, path_of(game, "referee"))
    _tap(tablet, screens.CONFIRM, screens.CONFIRM, ".target[value=p3]")
    _tap(phone, "[data-entry=vote][value=p2]")
    tv = _open(browser, server, evening.language, TV, path_of(game, "screen"))
    return _together(_shoot(tablet), _shoot(phone), _shoot(tv))


def _setup(browser: Browser, server: Server) -> Image.Image:
    tablet = _open(browser, server, "fr", TABLET, "/new/kids?new=1")
    tablet.fill("[name=group]", "CM1 B")
    _tap(tablet, "#open-import")
    tablet.fill("#import textarea", CLASS.replace(" ", "\n"))
    _tap(tablet, "#use-names", ".name-chip:has-text('Hugo')", "#see-teams > button", "#close-teams")
    tablet.evaluate("scrollTo(0, 0)")
    return _shoot(tablet)


def _dico(browser: Browser, server: Server) -> Image.Image:
    game = server.create("dico", PLAYERS, actions=ROUNDS[:1])
    tablet = _open(browser, server, "fr", TABLET, path_of(game, "referee"))
    votes = (f".target[value={player}]" for player in ("p2", "p3", "p2", "p3"))
    _tap(tablet, *votes, "[data-field=holder][value=p2]")
    return _shoot(tablet)


def _kids(browser: Browser, server: Server) -> Image.Image:
    first = {"type": "round", "slips": [{"authors": ["p2"], "votes": 2}, {"authors": ["p5"], "votes": 1}]}
    game = server.create("kids", NAMES[:5], actions=[first])
    server.do(game, "coach", on=True)
    tablet = _open(browser, server, "fr", TABLET, path_of(game, "referee"))
    screens.kids_go_to_vote(tablet)
    _tap(tablet, screens.kids_hands(1, 2), screens.kids_hands(3, 1), screens.kids_hands(4, 1))
    return _shoot(tablet)


def _maudit(browser: Browser, server: Server) -> Image.Image:
    first = {"type": "turn", "required": 3, "found_at": 3, "finders": ["p2"], "hex": "p3"}
    game = server.create("maudit", PLAYERS, actions=[first])
    tablet = _open(browser, server, "fr", TABLET, path_of(game, "referee"))
    _tap(tablet, '[data-field="finder.p4"]', '[data-field=found_at][value="3"]')
    return _shoot(tablet)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Server(Path(data))) as server,
        sync_playwright() as driver,
    ):
        browser = launch(driver)
        _save(_evening(browser, server, ENGLISH), "evening", 1800)
        _save(_evening(browser, server, FRENCH), "soiree", 1800)
        for name, take in (("setup", _setup), ("dico", _dico), ("kids", _kids), ("maudit", _maudit)):
            _save(take(browser, server), name, 1000)


if __name__ == "__main__":
    main()
