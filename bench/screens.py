"""All that the benchmarks know of the pages: their selectors, and the taps that make a round."""

from playwright.sync_api import Page

CONFIRM = ".confirm"
PRESSED = "[aria-pressed=true]"
# The text that a tap changes once the server has worked out what follows from it.
DICO_PREVIEW = ".story"
KIDS_PREVIEW = ".vote-title [role=status]"
# The text that a confirm changes on a phone.
PHONE_HEADING = "#now h2"


def wait_until_live(page: Page) -> None:
    page.locator("body.online").wait_for()


def dico_vote(voter: int, target: int) -> str:
    """The button for a vote. Seats count from 1."""
    return f'[data-field="vote.p{voter}"][value=p{target}]'


def dico_go_to_vote(tablet: Page) -> None:
    """From the start of a round, until the votes can be tapped."""
    tablet.locator(dico_vote(1, 2)).wait_for()


def dico_votes(players: int, shift: int) -> list[str]:
    """The buttons by which everyone votes for the player `shift` seats on. The last brings the preview."""
    return [dico_vote(seat + 1, (seat + shift) % players + 1) for seat in range(players)]


def kids_hands(author: int, hands: int) -> str:
    """The button that counts so many hands for a child's slip."""
    return f'[data-field="hands.of.p{author}"][value="{hands}"]'


def kids_go_to_vote(tablet: Page) -> None:
    """From the start of a round, until hands can be counted."""
    tablet.locator(kids_hands(1, 1)).wait_for()
