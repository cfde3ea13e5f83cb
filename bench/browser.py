"""In Chromium: the weight of a first load, and the time from Confirm to the change on a phone."""

from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from bench.chromium import HOST, launch
from bench.figures import NAMES, Figures
from bench.server import KEY, Server, path_of

ROUNDS = 40

# Both pages read one machine's clock. The observer fires once the phone's page holds the new round.
_NOW = "performance.timeOrigin + performance.now()"
_WATCH = f"""() => {{
  const heading = () => document.querySelector("#now h2").textContent;
  const before = heading();
  window.changed = new Promise((done) => new MutationObserver((_, observer) => {{
    if (heading() !== before) {{ done({_NOW}); observer.disconnect(); }}
  }}).observe(document.body, {{ subtree: true, childList: true, characterData: true }}));
}}"""
_CONFIRM = f"() => {{ const now = {_NOW}; document.querySelector('.confirm').click(); return now; }}"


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


def measure(folder: Path) -> Figures:
    with closing(Server(folder)) as server, sync_playwright() as playwright:
        browser, game = launch(playwright), server.create("dico", NAMES)
        phone, weight = _first_load(browser, server, path_of(game, "watch"), 390, referee=False)
        yield "A phone's first load", weight, "kB", 33.5
        tablet, weight = _first_load(browser, server, path_of(game, "referee"), 1024, referee=True)
        yield "The referee's first load", weight, "kB", 60

        for seat in range(1, len(NAMES) + 1):
            tablet.click(f'[data-field="vote.p{seat}"][value=p{seat % len(NAMES) + 1}]')
        delays = []
        for _ in range(ROUNDS):
            # Pawns finish sliding, as they would between two real rounds.
            tablet.wait_for_timeout(800)
            phone.evaluate(_WATCH)
            confirmed = tablet.evaluate(_CONFIRM)
            tablet.wait_for_timeout(100)
            delays.append(phone.evaluate("changed") - confirmed)
            tablet.click("#undo")
        yield "Confirm to the change on a phone, median", median(delays), "ms", 15
        browser.close()
