"""Gestures that start a game from the home page, in either language."""

from collections.abc import Sequence

from playwright.sync_api import Locator, Page, expect


def choose_game(page: Page, kind: str) -> None:
    page.locator(f'a[href$="/new/{kind}"]').first.click()
    expect(page.locator("#status > p:visible")).to_have_count(1)


def chip(page: Page, name: str) -> Locator:
    return page.locator("#roster").get_by_role("button", name=name, exact=True)


def add_names(page: Page, names: Sequence[str]) -> None:
    """Type each name, which seats that player. A name already on the roster seats its chip."""
    for name in names:
        page.fill("[name=newcomer]", name)
        page.press("[name=newcomer]", "Enter")


def answer(page: Page, **answers: str) -> None:
    """Answer by field name, such as cards="built-in", phones="1", length="4", teams="6" or first="Léa"."""
    for name, value in answers.items():
        field = page.locator(f'#setup [name="{name}"]')
        kind = field.first.evaluate("(field) => field.type")
        if kind in ("radio", "checkbox"):
            field.and_(page.locator(f'[value="{value}"]')).check()
        elif kind == "select-one":
            field.select_option(value)
        else:
            field.fill(value)


def start(page: Page) -> None:
    """Press Start, and go past "Getting ready" to the referee's page."""
    page.click("#start")
    page.wait_for_url("**/games/**")
    if page.url.endswith("/layout"):
        page.click(".ready > .large")
        page.wait_for_url(lambda url: not url.endswith("/layout"))


def start_game(page: Page, kind: str, names: Sequence[str] = (), **answers: str) -> None:
    """Go from the home page to the first move."""
    choose_game(page, kind)
    add_names(page, names)
    answer(page, **answers)
    start(page)
