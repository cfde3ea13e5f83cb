"""Safari's engine, as Linux packages it."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from tests.standalone.conftest import site  # noqa: F401


@pytest.fixture(scope="package")
def display():
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("WebKit needs xvfb, and webkitgtk-webdriver (webkit2gtk-driver on older systems).")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(display, tmp_path):
    folders = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("DATA", "CACHE", "CONFIG")}
    service = Service(shutil.which("WebKitWebDriver"), env={**os.environ, **folders, "DISPLAY": display})
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        driver.set_window_size(1024, 900)
        yield driver
