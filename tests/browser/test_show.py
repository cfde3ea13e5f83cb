"""The show on real pages."""

import re

from playwright.sync_api import expect

from bench.server import ROOT, path_of
from tests.browser.conftest import PHONE, TABLET, TV
from tests.browser.test_old_tv import as_read_by_68
from tests.browser.watched import show
from tests.laptop import NAMES

SLIPS = [{"authors": ["p1"], "votes": 2, "text": "un oiseau"}, {"authors": [], "votes": 1, "true": True}]
CARD = {"face": "word", "word": "falot", "definition": "Une lanterne."}
ROUND = {"type": "round", "slips": SLIPS, "card": CARD}
# What a screen reader is told, and which tones are played.
LISTEN = """() => {
  Object.assign(window, { heard: [], tones: 0 });
  const region = document.getElementById("announce");
  new MutationObserver(() => heard.push(region.textContent)).observe(region, { childList: true });
  OscillatorNode.prototype.start = () => tones++;
  OscillatorNode.prototype.stop = () => {};
}"""


def staged(server, **options):
    game = server.create("kids", NAMES, options=options)
    server.do(game, "staging", on=True)
    return game


def test_the_last_card_is_played_in_order_before_the_finish_and_sounds_on_one_screen(server, device):
    game = staged(server, target=2)
    tv, tablet = device(TV, reduced_motion="reduce"), device(TABLET, referee=True)
    for page, link in ((tv, "screen"), (tablet, "referee")):
        show(page, path_of(game, link))
        page.evaluate(LISTEN)
    tablet.click("#more summary")
    tablet.click("#show_sound")
    expect(tablet.locator("#show_sound")).to_have_attribute("aria-pressed", "true")
    server.act(game, ROUND)
    for page in (tv, tablet):
        expect(page.locator(".beat:visible")).to_have_count(1)
        expect(page.locator(".finish")).to_be_hidden()
    for page in (tv, tablet):
        expect(page.locator(".finish")).to_be_visible(timeout=30_000)
    heard = tv.evaluate("heard")
    for said, words in zip(
        heard, ("un oiseau 2 votes", "Signed Léa", "Une lanterne.", "Léa +2 2"), strict=False
    ):
        assert words in said
    assert len(heard) >= 4 and tablet.evaluate("tones") > 0 == tv.evaluate("tones")


def test_the_referee_steps_a_late_phone_keeps_up_and_a_skip_needs_no_network(server, device):
    game = staged(server)
    phone, tablet = device(PHONE), device(TABLET, referee=True)
    show(phone, path_of(game, "watch"))
    show(tablet, path_of(game, "referee"))
    server.act(game, ROUND)
    tablet.locator("#next-beat").click()
    tablet.locator(".beat:visible .stamp").wait_for()
    tablet.locator("#next-beat").click()
    tablet.locator(".beat:visible .truth").wait_for()
    phone.reload()
    expect(phone.locator(".paper:visible")).to_have_count(0)
    phone.locator("body.online").wait_for()
    expect(phone.locator(".paper:visible")).to_have_count(0)

    server.do(game, "replay_show")
    tablet.locator(".beat:visible .paper").wait_for()
    expect(tablet.locator("#work")).to_be_hidden()
    tablet.route("**/commands*", lambda route: route.abort())
    tablet.click("#skip-show")
    assert tablet.locator("#work").is_visible()


def test_an_old_tv_reads_all_of_the_show_s_styles():
    styles = re.sub(r"(?s)/\*.*?\*/", "", (ROOT / "static/css/show.css").read_text("utf-8"))
    assert as_read_by_68(styles) == styles and "gap:" not in styles
