"""In Chromium: the weight of a first load, and how soon a tap and a confirm show."""

from contextlib import closing
from itertools import permutations
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from bench.chromium import HOST, launch
from bench.figures import NAMES, Figures
from bench.release import first_release
from bench.server import KEY, Server, path_of

# With these votes, the sixth round would end the game.
ROUNDS, ROUNDS_A_GAME = 40, 5

# Both pages read one machine's clock. The observer fires once the page holds the new text.
_NOW = "performance.timeOrigin + performance.now()"
_WATCH = f"""(selector) => {{
  const text = () => document.querySelector(selector)?.textContent;
  const before = text();
  window.changed = new Promise((done) => new MutationObserver((_, observer) => {{
    if (text() !== before) {{ done({_NOW}); observer.disconnect(); }}
  }}).observe(document.body, {{ subtree: true, childList: true, characterData: true }}));
}}"""
_CLICK = f"(selector) => {{ const now = {_NOW}; document.querySelector(selector).click(); return now; }}"
# It fits the pages of both versions.
_HEADING = "#now h2, [data-key=now] h2"


def _first_load(browser: Browser, server: Server, path: str, width: int, referee: bool) -> tuple[Page, float]:
    """With an empty cache: every byte received, headers and the stream's first event included."""
    base = f"http://{HOST}:{server.port}"
    context = browser.new_context(viewport={"width": width, "height": 768}, locale="fr", base_url=base)
    page = context.new_page()
    if referee:
        page.goto(f"/?key={KEY}")
    network = context.new_cdp_session(page)
    received: dict[str, float] = {}

    def count(event: Any, size: float, total: bool = False) -> None:
        received[event["requestId"]] = size + (0 if total else received.get(event["requestId"], 0))

    network.on("Network.responseReceived", lambda event: count(event, event["response"]["encodedDataLength"]))
    network.on("Network.dataReceived", lambda event: count(event, event["dataLength"]))
    network.on("Network.loadingFinished", lambda event: count(event, event["encodedDataLength"], total=True))
    network.send("Network.enable")
    network.send("Network.clearBrowserCache")
    page.goto(path)
    page.locator("body.online").wait_for()
    page.wait_for_timeout(300)
    network.detach()
    return page, sum(received.values()) / 1000


def _delay(tablet: Page, button: str, watcher: Page, part: str) -> float:
    watcher.evaluate(_WATCH, part)
    clicked = tablet.evaluate(_CLICK, button)
    tablet.wait_for_timeout(100)
    return float(watcher.evaluate("changed") - clicked)


class _Table:
    """Six-player dictionary games, played round after round."""

    def __init__(self, browser: Browser, server: Server) -> None:
        self.server, self.seatings = server, permutations(NAMES)
        game = server.create("dico", next(self.seatings))
        self.phone, self.phone_kb = _first_load(browser, server, path_of(game, "watch"), 390, referee=False)
        self.tablet, self.tablet_kb = _first_load(
            browser, server, path_of(game, "referee"), 1024, referee=True
        )
        self.taps: list[float] = []
        self.confirms: list[float] = []

    def _next_game(self) -> None:
        # In another order, or the server would still have the last game's sentences drawn.
        game = self.server.create("dico", next(self.seatings))
        for page, link in ((self.phone, "watch"), (self.tablet, "referee")):
            page.goto(path_of(game, link))
            page.locator("body.online").wait_for()

    def play(self, number: int) -> None:
        tablet, count = self.tablet, len(NAMES)
        if number and not number % ROUNDS_A_GAME:
            self._next_game()
        *first, last = (
            f'[data-field="vote.p{seat + 1}"][value=p{(seat + 1 + number % (count - 1)) % count + 1}]'
            for seat in range(count)
        )
        for vote in first:
            tablet.click(vote)
        # Pawns finish sliding, as they would between two real rounds.
        tablet.wait_for_timeout(600)
        self.taps.append(_delay(tablet, last, tablet, ".story"))
        self.confirms.append(_delay(tablet, ".confirm", self.phone, _HEADING))


def measure(folder: Path) -> Figures:
    with (
        closing(Server(folder / "data")) as server,
        closing(first_release(folder)) as release,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        now, then = _Table(browser, server), _Table(browser, release)
        yield "A phone's first load", now.phone_kb, "kB", 33.5
        yield "The referee's first load", now.tablet_kb, "kB", 60
        for number in range(ROUNDS):
            now.play(number)
            then.play(number)
        browser.close()
    for label, ours, theirs, target in (
        ("Confirm to the change on a phone", median(now.confirms), median(then.confirms), 70),
        ("A tap on a vote to its preview", median(now.taps), median(then.taps), 50),
    ):
        yield f"{label}, median", ours, "ms", None
        yield f"{label}, first release", theirs, "ms", None
        yield f"{label}, against it", 100 * ours / theirs, "%", target
