from playwright.sync_api import expect

from bench.server import path_of
from tests.laptop import NAMES

# WebKit's rule: a page's first request is granted only inside a tap. Hiding the page releases the lock.
SAFARI = """(() => {
  let allowed = false;
  window.locks = [];
  const request = async () => {
    allowed ||= window.event?.type === "click";
    if (!allowed) throw new DOMException("Permission was denied", "NotAllowedError");
    locks.push({ released: false });
    return locks.at(-1);
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
  window.hide = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    if (hidden) Object.assign(locks.at(-1), { released: true }).onrelease?.();
    document.dispatchEvent(new Event("visibilitychange"));
  };
})()"""


def test_the_advice_on_auto_lock_shows_whenever_the_lock_is_not_held(server, tablet):
    page, advice = path_of(server.create("dico", NAMES), "referee"), tablet.get_by_text("turn off auto-lock")
    # Plain http has no lock to ask for.
    tablet.goto(page)
    tablet.click("#more > summary")
    expect(advice).to_be_visible()

    tablet.add_init_script(SAFARI)
    tablet.goto(f"{page}/layout")
    expect(advice).to_be_visible()
    tablet.click("h1")
    expect(advice).to_be_hidden()
    tablet.evaluate("hide(true)")
    expect(advice).to_be_visible()
    tablet.evaluate("hide(false)")
    expect(advice).to_be_hidden()
    tablet.click("h1")
    assert tablet.evaluate("locks.map((lock) => lock.released)") == [True, False]

    tablet.add_init_script("navigator.standalone = true")
    tablet.reload()
    tablet.click("h1")
    assert tablet.evaluate("locks.length") == 1
    expect(advice).to_be_visible()
