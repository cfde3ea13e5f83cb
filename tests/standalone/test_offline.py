"""With the host stopped: everything but the games themselves."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bench.server import ROOT, record
from tests.browser.gestures import press, sees
from tests.laptop import FULL_MOVES, NAMES, ROUND

TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".woff2": "font/woff2"}

# Follows every link and image from the home page. It gives each address with its status.
CRAWL = """async (home) => {
  const seen = new Map([[home, null]]);
  for (const [url] of seen) {
    const response = await fetch(url);
    seen.set(url, response.status);
    const { headers } = response;
    if (!headers.get("Content-Type").includes("html") || headers.has("Content-Disposition")) continue;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const { name, value } of [...page.querySelectorAll("*")].flatMap((tag) => [...tag.attributes])) {
      if (!["href", "src", "hx-get"].includes(name)) continue;
      const [next] = new URL(value, url).href.split("#");
      if (!seen.has(next) && !/lang=|page=|^data:/.test(next)) seen.set(next, null);
    }
  }
  return Object.fromEntries(seen);
}"""


def test_every_link_works_stays_in_the_folder_and_needs_no_server(tablet):
    for kind, move in FULL_MOVES.items():
        tablet.api("POST", "", record(kind, NAMES))
        tablet.api("POST", "", record(kind, NAMES, actions=[move, {"type": "end"}]))
    statuses = tablet.page.evaluate(CRAWL, tablet.url)
    assert {url: status for url, status in statuses.items() if status != 200 or tablet.url not in url} == {}
    for part in ("/recap", "/journal", "/edit/", "/print", "/results", "backup.zip", ".csv", "qr.svg"):
        assert any(part in url for url in statuses), part
    assert not any("/pair" in url for url in statuses)
    assert Axe().run(tablet.open()).violations_count == 0


@pytest.mark.parametrize("name", ["workbook.xlsx", "excel-fr-1252.csv"])
def test_a_word_list_is_imported(tablet, name):
    page = tablet.open("decks")
    page.get_by_label("Name", exact=True).fill(name)
    page.locator("[type=file]").set_input_files(ROOT / "tests" / "lists" / "one-list" / name)
    press(page, "Save the list")
    expect(page.locator("h1")).to_have_text(name)
    expected = (ROOT / "tests" / "lists" / "one-list" / "expected.json").read_text("utf-8")
    for word in re.findall(r'"word": "([^"]+)"', expected):
        sees(page, word)


def test_every_static_file_is_served_whole_with_its_type(tablet):
    folder = tablet.page.get_attribute('link[href$="css/system.css"]', "href").removesuffix("css/system.css")
    static = ROOT / "static"
    files = [file for file in static.rglob("*.*") if file.suffix in TYPES and "standalone" not in file.parts]
    fetch = """(urls) => Promise.all(urls.map(async (url) => {
      const { type, size } = await (await fetch(url)).blob();
      return [type.split(";")[0], size];
    }))"""
    served = tablet.page.evaluate(fetch, [folder + file.relative_to(static).as_posix() for file in files])
    assert dict(zip(files, served, strict=True)) == {
        file: [TYPES[file.suffix], file.stat().st_size] for file in files
    }
    assert {file.suffix for file in files} == TYPES.keys()


def test_the_language_is_kept(tablet):
    tablet.open("./?lang=fr")
    tablet.stop_worker()
    sees(tablet.open(), "Meneur est prêt à fonctionner hors connexion")
    tablet.open("./?lang=en")


def test_scripts_get_an_event_on_connecting_and_one_for_each_change(tablet):
    game = tablet.api("POST", "", record("dico", NAMES))
    listen = """(url) => {
      window.ids = [];
      new EventSource(url).onmessage = (event) => ids.push(event.lastEventId);
    }"""
    tablet.page.evaluate(listen, game["urls"]["events"])
    tablet.page.wait_for_function("() => ids.length")
    for version in (1, 2):
        tablet.api(
            "POST", f"/{game['id']}/actions", {"key": str(version), "version": version, "action": ROUND}
        )
    tablet.page.wait_for_function("() => ids.includes('3')")
    assert tablet.page.evaluate("ids") == ["1", "2", "3"]


def test_settings_lead_to_the_licences_of_all_that_is_shipped(tablet):
    page = tablet.open("data")
    page.get_by_role("link", name="Licences").click()
    page.locator("summary", has_text="babel 2").click()
    sees(page, "UNICODE LICENSE")
    titles = {title.split()[0].replace("_", "-") for title in page.locator("summary").all_inner_texts()}
    wheels = re.findall(r"(?m)^([\w-]+)==", (ROOT / "requirements-standalone.txt").read_text())
    assert {*wheels, "Pyodide", "Python", "pictures"} <= titles


def test_losing_the_network_in_mid_game_raises_no_alarm(tablet):
    page = tablet.open(tablet.api("POST", "", record("maudit", NAMES))["urls"]["referee"])
    page.locator("body.online").wait_for()
    assert page.evaluate("dispatchEvent(new Event('offline')), document.getElementById('offline').hidden")
