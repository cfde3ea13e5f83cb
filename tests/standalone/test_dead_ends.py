"""An installed app has no Back button, so every page has a way out."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

from bench.server import record
from tests.browser.gestures import follow, press, sees
from tests.laptop import FULL_MOVES, NAMES, ROUND
from tests.standalone.faults import CRASH_ONCE, ON_IOS_HOME_SCREEN, in_worker
from tests.standalone.test_offline import CRAWL
from tests.web.test_dealt import board

# The addresses whose answer is a file, and those that the pages take for one.
FILES = """async (urls) => {
  const { src } = document.querySelector("[src$='standalone/main.js']");
  const { isFile } = await import(new URL("files.js", src));
  const files = [];
  for (const url of urls) if ((await fetch(url)).headers.has("Content-Disposition")) files.push(url);
  return [files, urls.filter(isFile)];
}"""


@pytest.fixture
def ipad(tablet):
    page = tablet.context.new_page()
    page.add_init_script(ON_IOS_HOME_SCREEN)
    page.on("download", lambda download: tablet.faults.append(download.url))
    return page


def finished(tablet):
    return tablet.api("POST", "", record("dico", NAMES, actions=[ROUND, {"type": "end"}]))


def saved(page):
    press(page, "Save the file")
    expect(page.locator("#file")).to_be_hidden()
    name, content = page.evaluate(
        "async () => [shared.name, [...new Uint8Array(await shared.arrayBuffer())]]"
    )
    return name, bytes(content)


def test_every_file_is_known_by_its_address(tablet):
    for kind, move in FULL_MOVES.items():
        tablet.api("POST", "", record(kind, NAMES, actions=[move, {"type": "end"}]))
    files, known = tablet.page.evaluate(FILES, list(tablet.page.evaluate(CRAWL, tablet.url)))
    assert files and files == known


def test_on_ios_a_file_goes_to_the_share_sheet_and_the_page_stays(tablet, ipad):
    tablet.open(finished(tablet)["urls"]["referee"] + "/recap", ipad)
    follow(ipad, "Download this page")
    name, content = saved(ipad)
    assert name.endswith(".html") and NAMES[0].encode() in content

    tablet.api("POST", "", record("dico", NAMES, cards=board()))
    follow(tablet.open("data", ipad), "Download the backup")
    sees(ipad, "This file shows the dealt cards")
    ipad.wait_for_load_state()
    press(ipad, "Download and tell the players")
    name, content = saved(ipad)
    assert name.endswith(".zip") and zipfile.ZipFile(io.BytesIO(content)).testzip() is None

    follow(tablet.open("data", ipad), "Download the backup")
    ipad.evaluate("() => { navigator.share = () => Promise.reject(new TypeError()); }")
    press(ipad, "Save the file")
    sees(ipad, "The file was not saved.")


def test_on_ios_the_tv_opens_in_place_and_pages_for_players_lead_home(tablet, ipad):
    game = tablet.api("POST", "", record("dico", NAMES))
    follow(tablet.open(game["urls"]["referee"] + "/share", ipad), "Open the TV screen here")
    ipad.wait_for_url("**/screen")
    tv = ipad.url
    ranking = tablet.open("results").locator("a[href*='/c/']").get_attribute("href")
    for address in (tv, tv.replace("/screen", "/rules"), tv.replace("/screen", "x/screen"), ranking):
        follow(tablet.open(address, ipad), "Home")
        ipad.wait_for_url(tablet.url)
    ipad.goto(game["urls"]["watch"])
    follow(ipad, "Meneur")
    ipad.wait_for_url(tablet.url)
    expect(tablet.open(tv).locator("#exit")).to_have_count(0)
    expect(tablet.open("./", ipad).locator("#exit")).to_have_count(0)
    expect(ipad.locator("#note-install")).to_be_hidden()


def test_a_crash_gives_a_page_with_its_cause_and_python_starts_again(tablet):
    game = finished(tablet)
    in_worker(tablet, CRASH_ONCE)
    tablet.page.goto("data")
    sees(tablet.page, "Python <crashed>")
    press(tablet.page, "Home")
    tablet.page.wait_for_selector("#device")
    assert tablet.api("GET", f"/{game['id']}")["record"] == game["record"]


def test_a_start_that_never_ends_can_be_tried_again(tablet):
    in_worker(
        tablet,
        """() => {
          const [{ instantiateStreaming }, wait] = [WebAssembly, setTimeout];
          let giveUp;
          self.setTimeout = (then, ms, ...rest) =>
            ms > 60_000 ? (giveUp = () => then(...rest)) : wait(then, ms, ...rest);
          WebAssembly.instantiateStreaming = () => new Promise(() => {
            [WebAssembly.instantiateStreaming, self.setTimeout] = [instantiateStreaming, wait];
            giveUp();
          });
        }""",
    )
    in_worker(tablet, CRASH_ONCE)
    tablet.page.evaluate("fetch('data').catch(() => {})")
    tablet.page.goto("./")
    sees(tablet.page, "Python took too long to start")
    press(tablet.page, "Try again")
    tablet.page.wait_for_selector("#device")


def test_a_recap_downloads_just_after_the_worker_has_stopped(tablet):
    page = tablet.open(finished(tablet)["urls"]["referee"] + "/recap")
    tablet.stop_worker()
    with page.expect_download():
        follow(page, "Download this page")
    sees(page, "Rematch")


def test_the_host_s_404_leads_to_the_page_that_was_asked_for(newcomer):
    page = newcomer.open("games/none")
    sees(page, "Nothing here")
    newcomer.open(newcomer.api("POST", "", record("dico", NAMES))["urls"]["referee"])
    with page.expect_response(lambda response: response.status == 404 and response.url == page.url):
        newcomer.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    page.wait_for_selector("body.referee.online")
