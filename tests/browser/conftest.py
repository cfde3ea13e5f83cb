import pytest
from playwright.sync_api import expect, sync_playwright

from bench.chromium import HOST, launch
from bench.server import KEY
from bench.wifi import Wifi
from tests.browser.gestures import PATIENT_FINGER

TABLET, PHONE, TV = (1024, 768), (360, 740), (1280, 720)

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def device(browser, server):
    """Opens a device of its own. A script error or a breach of the content policy fails the test."""
    contexts, faults = [], []

    def opened(size, path=None, referee=False, locale="en-GB", through=None, **options):
        viewport = {"width": size[0], "height": size[1]}
        base = f"http://{HOST}:{(through or server).port}"
        contexts.append(browser.new_context(viewport=viewport, locale=locale, base_url=base, **options))
        contexts[-1].add_init_script(PATIENT_FINGER)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        if referee:
            page.goto(f"/?key={KEY}")
        if path:
            page.goto(path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def tablet(device):
    return device(TABLET, referee=True)


@pytest.fixture
def wifi(server):
    proxy = Wifi(server.port)
    yield proxy
    proxy.close()
