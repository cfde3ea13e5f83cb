"""Playing Maudit mot dit on a referee's page, in any language."""

from collections.abc import Iterator

from playwright.sync_api import Page

from tests.browser.gestures import settled


def find(page: Page, *finders: str, at: int) -> None:
    """Says who found the word, by id, and after how many clues."""
    for finder in finders:
        page.click(f'[data-field="finder.{finder}"]')
    page.click(f'[data-field="found_at"][value="{at}"]')


def answer(page: Page, asked: str = "exact") -> None:
    """Confirms the turn with one of its two answers, `exact` or `more`."""
    page.click(f".confirm.{asked}")
    settled(page)


def play_turn(page: Page, finder: str | None = None, at: int = 3, asked: str = "exact") -> None:
    """Enters and confirms a turn. Without a finder, nobody found the word."""
    if finder:
        find(page, finder, at=at)
    else:
        page.click('[data-field="nobody"]')
    answer(page, asked if finder else "unfound")


def open_counter(page: Page) -> None:
    page.click(".links .count")


def next_clue(page: Page) -> None:
    page.click(".clue:visible .secondary")


def steps(page: Page) -> Iterator[str]:
    yield "turn"
    find(page, "p2", at=3)
    settled(page)
    yield "found"
    page.click('[data-field="cursed"]')
    page.click('[data-field="bonus"]')
    page.click('[data-field="hex"][value="p3"]')
    answer(page)
    yield "next turn"
    page.click('[data-field="nobody"]')
    settled(page)
    yield "nobody"
    answer(page, "unfound")
