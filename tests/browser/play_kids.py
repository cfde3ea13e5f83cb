"""Gestures for the children's game, in either language."""

from collections.abc import Iterator, Sequence
from typing import Any

from playwright.sync_api import Page, expect

from bench.server import Server
from tests.browser.gestures import settled

CARD = {
    "card.face": "word",
    "card.colour": "green",
    "card.word": "anticonstitutionnellement",
    "card.definition": "D’une manière contraire à la loi la plus haute du pays.",
}


def count_selector(player: str, hands: int) -> str:
    """Return the selector of a count's button. A phone shows those up to 4, a tablet up to 7."""
    return f'[id="paper-of.{player}"] .counts button:nth-child({hands})'


def go_on(page: Page) -> None:
    """Press the main button, and wait for the server."""
    page.locator(".confirm:visible").click()
    settled(page)


def play_move(page: Page, **hands: int) -> None:
    """Go to the vote, count the hands for these players' slips, and confirm."""
    while not page.locator("#step-vote").is_visible():
        go_on(page)
    for player, count in hands.items():
        page.click(count_selector(player, count))
    go_on(page)


def create(server: Server, names: Sequence[str]) -> Any:
    game = server.create("kids", names, options={"target": 999})
    server.do(game, "coach", on=True)
    return game


def steps(page: Page) -> Iterator[str]:
    """Play a card from the box on paper, then a noted card with typed slips."""
    yield "vote with the box"
    play_move(page, p1=2)
    page.click(".at-vote [data-also*=card]")
    page.click("#card-more summary")
    page.click('#card-more [data-field="card.face"][value=word]')
    page.fill('[data-field="card.word"]', CARD["card.word"])
    page.fill('[data-field="card.definition"]', CARD["card.definition"])
    page.click("#card-more summary")
    settled(page)
    page.locator(".sheet").evaluate("(sheet) => sheet.scrollTo(0, 0)")
    yield "card"
    page.click("#card-more summary")
    page.click("[data-also*=typing]")
    page.fill('[data-field="text.p1"]', "une danse très ancienne")
    page.click("#without-the-blanks button")
    settled(page)
    go_on(page)
    page.click(count_selector("p1", 1))
    settled(page)
    yield "vote with typed slips"
    go_on(page)
    expect(page.locator("#step-between")).to_be_visible()
    yield "between"
