"""Playing the dictionary game on a referee's page, in any language. Players are given by id."""

from collections.abc import Iterator
from typing import Any

from playwright.sync_api import Page

from tests.browser.gestures import settled

LONG_WORD = "anticonstitutionnellement"


def vote(page: Page, **votes: str | None) -> None:
    """Lands each vote pawn, picking it up first unless it is that voter's turn. None abstains."""
    for voter, target in votes.items():
        if not page.locator(f'#voters .voter[value="{voter}"][aria-pressed=true]').is_visible():
            page.click(f'.voter[value="{voter}"]:visible')
        page.click(f'.target[value="{target or ""}"]')


def had_the_card(page: Page, holder: str | None = None) -> None:
    page.click(f'[data-field="holder"][value="{holder}"]' if holder else '[data-field="nobody"]')


def press_main_button(page: Page) -> None:
    page.click("#action .confirm:visible")


def play_round(page: Page, holder: str | None = None, **votes: str | None) -> None:
    """Enters and confirms a round played with the box."""
    vote(page, **votes)
    had_the_card(page, holder)
    press_main_button(page)
    settled(page)


def open_panel(page: Page, panel: str) -> None:
    page.locator(f""".link[data-also*='"{panel}"']:visible""").first.click()


def create(server: Any, names: list[str]) -> Any:
    game = server.create("dico", names)
    server.do(game, "coach", on=True)
    return game


def steps(page: Page) -> Iterator[str]:
    players = [voter.get_attribute("value") or "" for voter in page.locator("#voters .voter").all()]
    first, second, *others = players

    def panel(name: str) -> Iterator[str]:
        open_panel(page, name)
        settled(page)
        yield name
        press_main_button(page)

    yield "vote"
    open_panel(page, "notes")
    page.fill("#pane-notes .card textarea.word", LONG_WORD)
    settled(page)
    yield "notes"
    press_main_button(page)
    yield from panel("twins")
    vote(page, **{first: second, second: first}, **dict.fromkeys(others[:-1], second))
    settled(page)
    yield "last vote"
    vote(page, **{others[-1]: first})
    settled(page)
    yield "card"
    had_the_card(page, first)
    settled(page)
    yield "moves"
    yield from panel("finds")
    yield from panel("why")
    press_main_button(page)
    settled(page)
    press_main_button(page)
    settled(page)
    yield "next round"
