"""All that the benchmarks know of the pages: their selectors, and the taps that make a round."""

import re
from typing import Any

from playwright.sync_api import Page

from bench.server import Server

CONFIRM = ".confirm:visible"
PRESSED = "[aria-pressed=true]"
# What counts as an element's content, when waiting for it to change.
CONTENT = "(element) => element?.dataset.state ?? element?.textContent"
# What a tap changes once the server has worked out what follows from it.
DICO_PREVIEW = "#moves"
# The page adds up the hands by itself, so this is the server's whole view arriving.
KIDS_PREVIEW = "#state"
# What a confirm changes on a phone.
PHONE_HEADING = "#now h1"


def wait_until_live(page: Page) -> None:
    page.wait_for_function("() => document.body?.classList.contains('online')")


def dico_taps(players: int, shift: int) -> list[str]:
    """Returns the buttons for everyone to vote `shift` seats on, then "Nobody", which brings the preview."""
    votes = [f".target[value=p{(seat + shift) % players + 1}]" for seat in range(players)]
    return [*votes, "[data-field=nobody]"]


def kids_hands(author: int, hands: int) -> str:
    """Returns the button that counts so many hands for a child's slip."""
    return f'[id="paper-of.p{author}"] .counts button:nth-child({hands})'


def kids_go_to_vote(tablet: Page) -> None:
    """Goes from the start of a round to where hands can be counted."""
    tablet.locator(kids_hands(1, 1)).wait_for()


def kids_open_phone_vote(server: Server, game: Any, children: int) -> None:
    """Types a slip for each child, and opens the vote to their phones."""
    server.do(game, "phones", on=True)
    texts = {f"text.p{seat}": f"une idée numéro {seat}" for seat in range(1, children + 1)}
    server.do(game, "tap", fields={"step": "card", "answer": "la vraie", **texts})
    server.do(game, "tap", fields={"step": "vote"})


def first_choice(ballot: str) -> tuple[str, str]:
    """Returns the first value on a phone's ballot, and the round that it is for, from its HTML."""
    return re.findall('"vote" value="([^"]*)"', ballot)[0], re.findall('data-round="([^"]*)"', ballot)[0]
