import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

DOUBLE_TAP_MS = 450

CLIPPED = """(selector) => [...document.querySelectorAll(selector)].filter((part) => {
  const box = part.getBoundingClientRect();
  const corners = [[box.left + 8, box.top + 8], [box.right - 8, box.bottom - 8]];
  return part.checkVisibility() && !corners.every(([x, y]) => part.contains(document.elementFromPoint(x, y)));
}).map((part) => part.outerHTML.slice(0, 120))"""


def press(within, name, exact=True):
    within.get_by_role("button", name=name, exact=exact).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def group(page, name):
    return page.get_by_role("group", name=name, exact=True)


def vote(page, **votes):
    for voter, target in votes.items():
        press(group(page, f"Vote of {voter}"), target)


def count(page, slip, hands):
    press(group(page, f"Hands for {slip}"), str(hands))


def refusal(page):
    return page.get_by_role("alertdialog")


def dismiss(page, text):
    """A refusal holds the page until it has been read."""
    expect(refusal(page)).to_contain_text(text)
    page.wait_for_timeout(DOUBLE_TAP_MS)
    press(refusal(page), "OK")
    expect(refusal(page)).to_be_hidden()


def go_on(page, name):
    """Presses a button, and waits until the page has the server's answer."""
    press(page, name)
    settled(page)


def hurry(page):
    """From now on, taps come as fast as the test makes them."""
    page.evaluate("sessionStorage.hurried = 1")


def sees(page, text):
    expect(page.locator("body")).to_contain_text(text, use_inner_text=True)


def settled(page):
    """Until the server has every tap."""
    expect(page.locator("#offline")).to_be_hidden()
    for _ in range(1500):
        if not page.evaluate("Object.keys(localStorage).some((key) => key.startsWith('outbox'))"):
            return
        page.wait_for_timeout(20)
    raise TimeoutError("The server never took the taps.")


def scan(page):
    page.locator("img.qr").evaluate("(image) => image.decode()")
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    return code.text


def overflow(page):
    """Pixels of scrolling, sideways and down."""
    return page.evaluate(
        "(({scrollWidth: w, scrollHeight: h}) => [w - innerWidth, h - innerHeight])(document.documentElement)"
    )
