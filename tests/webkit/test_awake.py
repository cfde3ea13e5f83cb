from selenium.webdriver.common.by import By

from bench.server import KEY
from tests.laptop import NAMES
from tests.webkit.test_rounds import wait

ADVISED = "document.getElementById('auto-lock').offsetHeight > 0"


def test_a_tap_gets_the_wake_lock_and_ends_the_advice(webkit, server):
    webkit.get(f"http://127.0.0.1:{server.port}/?key={KEY}")
    webkit.get(server.create("dico", NAMES)["urls"]["referee"] + "/layout")
    wait(webkit, ADVISED)
    webkit.find_element(By.TAG_NAME, "h1").click()
    assert wait(webkit, f"!({ADVISED})")
