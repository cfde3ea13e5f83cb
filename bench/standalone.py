"""The standalone edition beside the server: its download, its start and a tap."""

import gzip
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from bench import screens
from bench.browser import timed_tap
from bench.figures import NAMES, Figures
from bench.server import KEY, Server, path_of, record
from bench.tablet import Host, Tablet, build

STARTS, TAPS = 5, 30

_PAINTED = """() => new Promise((done) => {
  const observer = new PerformanceObserver((list) => done(list.getEntries()[0].startTime));
  observer.observe({ type: "paint", buffered: true });
})"""


def _tap(page: Page) -> float:
    """Returns the median milliseconds from changing a count of hands to the view that follows."""
    screens.wait_until_live(page)
    screens.kids_go_to_vote(page)
    buttons = (screens.kids_hands(1, 1 + count % 2) for count in range(TAPS))
    return median(timed_tap(page, button, page, screens.KIDS_PREVIEW).milliseconds for button in buttons)


def measure(folder: Path) -> Figures:
    with (
        closing(Host(build(folder / "site"))) as host,
        closing(Server(folder / "data")) as server,
        sync_playwright() as playwright,
        closing(Tablet(playwright, folder / "profile", host.url, "fr")) as tablet,
    ):
        start = time.perf_counter()
        tablet.open()
        yield "Standalone: first visit to the home page", time.perf_counter() - start, "s", None
        files = (file.read_bytes() for file in host.folder.rglob("*") if file.is_file())
        yield (
            "Standalone: first download, compressed",
            sum(len(gzip.compress(f, 6)) for f in files) / 1e6,
            "MB",
            10,
        )
        yield "  from a host that compresses nothing", host.sent / 1e6, "MB", None
        alone, served = tablet.api("POST", "", record("kids", NAMES)), server.create("kids", NAMES)
        host.close()

        # In turns, so that both meet the same load on the machine.
        starts, reopenings, paints = [], [], []
        for _ in range(STARTS):
            tablet.close()
            server.stop()
            start = time.perf_counter()
            server.start()
            server.page(path_of(served, "referee"), "fr")
            starts.append(time.perf_counter() - start)
            tablet.start()
            time.sleep(1)
            start = time.perf_counter()
            tablet.page.goto(alone["urls"]["referee"], wait_until="commit")
            paints.append(tablet.page.evaluate(_PAINTED))
            screens.wait_until_live(tablet.page)
            reopenings.append(time.perf_counter() - start)
        yield "Server: start to a game's page, median", median(starts), "s", None
        yield "Standalone: reopened offline, to a usable game, median", median(reopenings), "s", None
        yield "  times the server's", median(reopenings) / median(starts), "", 4
        yield "  something on screen after", median(paints), "ms", None

        here = _tap(tablet.page)
        base = f"http://127.0.0.1:{server.port}"
        tablet.page.goto(f"{base}/?key={KEY}")
        tablet.page.goto(base + path_of(served, "referee"))
        there = _tap(tablet.page)
        yield "Server: a tap to its preview, median", there, "ms", None
        yield "Standalone: a tap to its preview, median", here, "ms", None
        yield "  times the server's", here / there, "", 1.5
