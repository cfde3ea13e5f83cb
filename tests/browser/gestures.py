import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

# A person takes a moment between two taps, and reads what has changed. This spares the tests that wait,
# but for a double click, and after `hurry`.
PATIENT_FINGER = """addEventListener("click", ({ detail }) => {
  if (detail > 1 || sessionStorage.hurried) return;
  sessionStorage.removeItem("last tap");
  sessionStorage.removeItem("changes");
}, true);"""

CLIPPED = """(selector) => [...document.querySelectorAll(selector)].filter((part) => {
  const box = part.getBoundingClientRect();
  const corners = [[box.left + 8, box.top + 8], [box.right - 8, box.bottom - 8]];
  return part.checkVisibility() && !corners.every(([x, y]) => part.contains(document.elementFromPoint(x, y)));
}).map((part) => part.outerHTML.slice(0, 120))"""


def press(within, name, exact=True):
    within.get_by_role("button", name=name, exact=exact).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def menu(page, name):
    """Chooses a link or a switch in the referee's “More” menu."""
    page.click("#more > summary")
    page.locator("#more").get_by_text(name).click()


def finger(page, selector):
    """Lands where the control is, whatever has come in front of it."""
    box = page.locator(selector).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def group(page, name):
    return page.get_by_role("group", name=name, exact=True)


def count(page, slip, hands):
    press(group(page, f"Hands for {slip}"), str(hands))


def refusal(page):
    return page.get_by_role("alertdialog")


def dismiss(page, text):
    """A refusal holds the page until it has been read."""
    expect(refusal(page)).to_contain_text(text)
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
    page.locator("img.qr:visible").evaluate("(image) => image.decode()")
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    return code.text


def overflow(page):
    """Pixels of scrolling, sideways and down."""
    return page.evaluate(
        "(({scrollWidth: w, scrollHeight: h}) => [w - innerWidth, h - innerHeight])(document.documentElement)"
    )
