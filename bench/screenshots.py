"""`python -m bench.screenshots` retakes the pictures in docs/images from the running product."""

import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from bench.chromium import HOST, launch
from bench.figures import NAMES
from bench.server import KEY, ROOT, Server, path_of

IMAGES = ROOT / "docs" / "images"
CLASS = (
    "Adam Alice Ambre Arthur Chloé Eden Emma Gabriel Hugo Inès Isaac Jade Jules "
    "Léa Léo Lina Lou Louis Louise Maël Mia Noah Nour Rose Sacha Tom"
)


def _shoot(page: Page, name: str) -> None:
    # Long enough for pawns to stop sliding.
    page.wait_for_timeout(1200)
    page.screenshot(path=IMAGES / f"{name}.png")


def _press(page: Page, *names: str) -> None:
    for name in names:
        page.get_by_role("button", name=name, exact=True).first.click()
        page.wait_for_timeout(450)


def _dico(server: Server, tablet: Page, phone: Page) -> None:
    cards = [
        {"at": [2, 2], "colour": "blue", "face": "word", "word": "Falot"},
        {"at": [1, 3], "colour": "pink", "face": "definition"},
        {"at": [3, 3], "colour": "green", "face": "word"},
        {"at": [4, 2], "colour": "yellow", "face": "definition"},
    ]
    votes = {"p1": "p4", "p2": "p1", "p3": "p2", "p4": "p2"}
    first = {"type": "round", "votes": votes, "holder": "p4", "correct": ["p4"]}
    game = server.create("dico", NAMES[:4], cards=cards, actions=[first])
    phone.goto(path_of(game, "watch"))
    phone.get_by_text("Choisissez votre nom").click()
    phone.get_by_role("link", name="Marc").click()
    _shoot(phone, "phone")
    tablet.goto(path_of(game, "referee"))
    for voter, target in (("p1", "p2"), ("p2", "p3"), ("p3", "p2"), ("p4", "p3")):
        tablet.click(f'[data-field="vote.{voter}"][value={target}]')
    tablet.click("[data-field=holder][value=p2]")
    _shoot(tablet, "dico")
    tablet.click(".confirm")
    tablet.get_by_text("Manche 3").wait_for()
    tablet.goto(path_of(game, "referee") + "/edit/replace.round.1.0")
    tablet.click('[data-field="vote.p2"][value=p3]')
    _shoot(tablet, "correction")


def _kids(server: Server, tablet: Page, tv: Page) -> None:
    tablet.goto("/new/kids?new")
    tablet.fill("[name=group]", "CM1 B")
    tablet.click("[data-import]")
    tablet.fill("#import textarea", CLASS.replace(" ", "\n"))
    tablet.click("[data-names]")
    tablet.select_option("[name=teams]", "6")
    tablet.click("#start")
    tablet.locator("#frame").wait_for()
    page = tablet.url
    tablet.goto("/new/kids")
    _shoot(tablet, "setup")
    tablet.goto(page)
    tv.goto(path_of(server.api("GET", "/" + page.rsplit("/", 1)[1]), "screen"))
    _press(tablet, "Première carte", "Passer au vote")
    for slip, hands in (("of.p1", 6), ("of.p2", 2), ("of.p4", 5), ("truth", 4)):
        tablet.click(f'[data-field="hands.{slip}"][value="{hands}"]')
    _shoot(tablet, "kids")
    tablet.click(".confirm")
    # The bluffs appear one by one.
    tv.wait_for_timeout(6000)
    _shoot(tv, "tv")


def _maudit(server: Server, tablet: Page) -> None:
    first = {"type": "turn", "required": 3, "found_at": 3, "finders": ["p2"], "hex": "p3", "cursed": True}
    tablet.goto(path_of(server.create("maudit", NAMES[:4], actions=[first]), "referee"))
    _press(tablet, "Tom", "pile au 4e")
    _shoot(tablet, "maudit")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Server(Path(data))) as server,
        sync_playwright() as driver,
    ):
        context = launch(driver).new_context(locale="fr", base_url=f"http://{HOST}:{server.port}")
        tablet, phone, tv = (context.new_page() for _ in range(3))
        for page, width, height in ((tablet, 1024, 768), (phone, 390, 844), (tv, 1280, 720)):
            page.set_viewport_size({"width": width, "height": height})
        tablet.goto(f"/?key={KEY}")
        _dico(server, tablet, phone)
        _kids(server, tablet, tv)
        _maudit(server, tablet)


if __name__ == "__main__":
    main()
