"""Starts a Chromium for tests and benchmarks. Run as a module, it fails if there is none."""

import os
import shutil

from playwright.sync_api import Browser, Playwright, sync_playwright

# Under this name a page is not a secure context, just as on a home network; 127.0.0.1 would hide that.
HOST = "gm.test"

FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def executable() -> str | None:
    """Returns the path in `CHROMIUM`, or else the system's Chromium. None stands for Playwright's own."""
    # The headless shell opens a page for a third of the work.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    installed = map(shutil.which, names)
    return os.environ.get("CHROMIUM") or next(filter(None, installed), None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=executable(), args=FLAGS)


if __name__ == "__main__":
    with sync_playwright() as driver:
        launch(driver).close()
