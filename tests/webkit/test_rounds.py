import json
from contextlib import closing

from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from bench.server import KEY, record
from bench.tablet import Host
from tests.laptop import NAMES
from tests.standalone.rounds import ROUNDS

FETCH = """const [url, body, done] = arguments;
fetch(url, body ? { method: "POST", body } : {}).then((response) => response.json()).then(done);"""


def wait(webkit, script, *values):
    patient = WebDriverWait(webkit, 180, 0.2, ignored_exceptions=[WebDriverException])
    return patient.until(lambda _: webkit.execute_script(f"return {script}", *values))


def play_a_round(webkit, kind, game):
    webkit.get(game["urls"]["referee"])
    wait(webkit, "document.body.matches('.online')")
    for selector in ROUNDS[kind]:
        button = wait(webkit, "document.querySelector(arguments[0])", selector)
        webkit.execute_script("arguments[0].scrollIntoView({ block: 'center' })", button)
        # The page forgets the last tap, so this one is never taken for a bounce.
        webkit.execute_script("sessionStorage.clear()")
        button.click()
        wait(webkit, "!Object.keys(localStorage).some((key) => key.startsWith('outbox'))")


def test_a_round_of_each_game_reaches_a_phone(webkit, server):
    webkit.get(f"http://127.0.0.1:{server.port}/?key={KEY}")
    for kind in ROUNDS:
        game = server.create(kind, NAMES[:3])
        play_a_round(webkit, kind, game)
        game = server.api("GET", f"/{game['id']}")
        assert len(game["record"]["actions"]) == 1
        webkit.get(game["urls"]["watch"])
        wait(webkit, "document.body.matches('.online')")
        before = wait(webkit, "document.getElementById('live').innerText")
        server.act(game, {"type": "end"})
        wait(webkit, "document.getElementById('live').innerText !== arguments[0]", before)


def test_the_standalone_edition_starts_and_plays_with_its_host_stopped(webkit, site):
    with closing(Host(site)) as host:
        webkit.get(host.url)
        wait(webkit, "document.querySelector('#device')")
    for kind in ROUNDS:
        game = webkit.execute_async_script(FETCH, f"{host.url}api/games", json.dumps(record(kind, NAMES[:3])))
        play_a_round(webkit, kind, game)
        game = webkit.execute_async_script(FETCH, f"{host.url}api/games/{game['id']}", None)
        assert len(game["record"]["actions"]) == 1
    webkit.get(game["urls"]["watch"])
    assert wait(webkit, "document.querySelectorAll('th').length") == 3
