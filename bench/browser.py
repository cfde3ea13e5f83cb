"""In Chromium, over a slow link and with a slow processor: what pages weigh, and how long people wait."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from bench import screens
from bench.chromium import HOST, launch
from bench.figures import NAMES, Figures, hands
from bench.server import KEY, Server, path_of
from bench.wifi import Wifi

ROUND_TRIP_MS, SLOWDOWN = 40, 4
# With these votes, a sixth round would end the game.
DICO_GAMES, DICO_ROUNDS = 4, 5
CHILDREN, KIDS_ROUNDS, SLIPS_COUNTED = 30, 3, 10
# Long enough for every answer to arrive and for pawns to stop sliding, as between two real taps.
PAUSE_MS = 700

# Both pages read one machine's clock.
_NOW = "performance.timeOrigin + performance.now()"
_WATCH = f"""(selector) => {{
  const text = () => ({screens.CONTENT})(document.querySelector(selector));
  const before = text();
  window.changed = new Promise((done, fail) => {{
    setTimeout(() => fail(new Error(`${{selector}} never changed`)), 30000);
    new MutationObserver((_, observer) => {{
      if (text() !== before) {{ done({_NOW}); observer.disconnect(); }}
    }}).observe(document.body, {{ subtree: true, childList: true, characterData: true, attributes: true }});
  }});
}}"""
# The click comes from the middle of the button, since a second tap on one spot may be ignored.
_TAP = f"""(button, pressed) => new Promise((done) => {{
  button.scrollIntoView({{ block: "nearest" }});
  const {{ x, y, width, height }} = button.getBoundingClientRect();
  const spot = {{ clientX: x + width / 2, clientY: y + height / 2 }};
  const at = {_NOW};
  button.dispatchEvent(new MouseEvent("click", {{ bubbles: true, cancelable: true, detail: 1, ...spot }}));
  requestAnimationFrame(() => done([at, button.matches(pressed)]));
}})"""


@dataclass(frozen=True)
class Tap:
    milliseconds: float
    pressed_at_next_frame: bool


def timed_tap(tablet: Page, button: str, watcher: Page, text: str) -> Tap:
    """Taps on the tablet after a pause, and waits until the element `text` changes on the page `watcher`."""
    tablet.wait_for_timeout(PAUSE_MS)
    watcher.evaluate(_WATCH, text)
    at, pressed = tablet.locator(button).evaluate(_TAP, screens.PRESSED)
    return Tap(watcher.evaluate("changed") - at, pressed)


class _Table:
    """A referee's tablet and one phone, behind one link."""

    def __init__(self, tablet: Page, phone: Page, wifi: Wifi) -> None:
        self.tablet, self.phone, self._wifi = tablet, phone, wifi

    def kilobytes(self) -> float:
        """Returns what has come down the link so far, once it is quiet."""
        self.tablet.wait_for_timeout(PAUSE_MS)
        return self._wifi.bytes_down / 1000

    def open(self, game: Any) -> list[float]:
        """Shows a game on the phone, then on the tablet. Returns the kilobytes that each took."""
        sizes = []
        for page, link in ((self.phone, "watch"), (self.tablet, "referee")):
            before = self.kilobytes()
            page.goto(path_of(game, link))
            screens.wait_until_live(page)
            sizes.append(self.kilobytes() - before)
        return sizes


@contextmanager
def _table(browser: Browser, server: Server) -> Iterator[_Table]:
    """Yields a table whose devices have empty caches."""
    with closing(Wifi(server.port, ROUND_TRIP_MS / 1000)) as wifi:
        base = f"http://{HOST}:{wifi.port}"
        with (
            browser.new_page(viewport={"width": 1180, "height": 820}, locale="fr", base_url=base) as tablet,
            browser.new_page(viewport={"width": 375, "height": 667}, locale="fr", base_url=base) as phone,
        ):
            tablet.goto(f"/?key={KEY}")
            for page in (tablet, phone):
                tools = page.context.new_cdp_session(page)
                tools.send("Network.clearBrowserCache")
                tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            yield _Table(tablet, phone, wifi)


def _wait(label: str, taps: list[Tap]) -> tuple[str, float, str, None]:
    return f"{label}, median", median(tap.milliseconds for tap in taps) / ROUND_TRIP_MS, "round trips", None


def _late(label: str, taps: list[Tap]) -> tuple[str, float, str, float]:
    share = mean(not tap.pressed_at_next_frame for tap in taps)
    return f"{label}: not pressed at the next frame", 100 * share, "%", 0


def _six_players(table: _Table, server: Server) -> Figures:
    votes, confirms = [], []
    for number in range(DICO_GAMES):
        phone, tablet = table.open(server.create("dico", NAMES[number:] + NAMES[:number]))
        if not number:
            yield "A phone's first load", phone, "kB", None
            yield "The referee's first load", tablet, "kB", None
        for shift in range(1, DICO_ROUNDS + 1):
            *others, last = screens.dico_taps(len(NAMES), shift)
            for button in others:
                table.tablet.click(button)
            votes.append(timed_tap(table.tablet, last, table.tablet, screens.DICO_PREVIEW))
            confirms.append(timed_tap(table.tablet, screens.CONFIRM, table.phone, screens.PHONE_HEADING))
            table.tablet.wait_for_timeout(PAUSE_MS)
    yield _wait("Six players: a confirm to the change on a phone", confirms)
    yield _wait("Six players: a tap to its preview", votes)
    yield _late("Six players, taps", votes)


def _a_class(table: _Table, server: Server) -> Figures:
    game = server.create("kids", [f"Child {n}" for n in range(CHILDREN)], options={"target": 1000})
    table.open(game)
    counts, recorded, tapped = [], [], []
    for _ in range(KIDS_ROUNDS):
        before = table.kilobytes()
        screens.kids_go_to_vote(table.tablet)
        for author in range(1, SLIPS_COUNTED + 1):
            button = screens.kids_hands(author, CHILDREN // SLIPS_COUNTED)
            counts.append(timed_tap(table.tablet, button, table.tablet, screens.KIDS_PREVIEW))
        timed_tap(table.tablet, screens.CONFIRM, table.phone, "main")
        table.tablet.locator("#remote").wait_for(state="detached")
        tapped.append(table.kilobytes() - before)
    for _ in range(KIDS_ROUNDS):
        before = table.kilobytes()
        server.act(server.api("GET", f"/{game['id']}"), hands(CHILDREN))
        recorded.append(table.kilobytes() - before)
    label = f"{CHILDREN} children"
    yield f"{label}: bytes down for a round entered tap by tap", median(tapped), "kB", None
    yield f"{label}: bytes down for a round recorded at once", median(recorded), "kB", None
    yield _wait(f"{label}: a tap to its preview", counts)
    yield _late(f"{label}, taps", counts)


def measure(folder: Path) -> Figures:
    with closing(Server(folder)) as server, sync_playwright() as playwright, launch(playwright) as browser:
        for play in (_six_players, _a_class):
            with _table(browser, server) as table:
                yield from play(table, server)
