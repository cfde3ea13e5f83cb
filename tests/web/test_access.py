import re
import socket
from types import SimpleNamespace

import pytest
import zxingcpp
from PIL import Image

from bench.server import KEY, RELEASE
from gm import server
from gm.web.http import access, addresses
from gm.web.pages import watch
from tests.laptop import ROUND, Laptop, words

PUBLIC = {
    "GET /static/<stamp>/<path:filename>",
    "GET /c/<token>",
    "GET /tv",
    "GET /t/<token>",
    "GET /learn/<key>",
    "GET /w/<token>",
    "GET /w/<token>/screen",
    "GET /w/<token>/events",
    "GET /w/<token>/live/<any(phone, screen):page>",
    "GET /w/<token>/qr.svg",
    "GET /w/<token>/rules",
    "GET /w/<token>/recap",
    "GET /w/<token>/private",
    "POST /w/<token>/entries",
}
TABLE = {
    f"{method} /games/<game_id>{path}"
    for method, paths in {
        "GET": (
            *("", "/edit/<scope>", "/layout", "/live", "/rules", "/journal", "/players", "/share", "/recap"),
            *("/cards/<int(max=99):column>/<int(max=99):row>", "/hands/<int:seat>"),
            *("/words", "/scores", "/slips", "/clue", "/seats", "/latecomer"),
        ),
        "POST": (
            *("/commands", "/players", "/phones", "/seats", "/code", "/tv", "/rematch"),
            *("/hands/<int:seat>/cards", "/clue", "/latecomer"),
        ),
    }.items()
    for path in paths
}


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    slept = []
    monkeypatch.setattr(access, "time", SimpleNamespace(sleep=slept.append, monotonic=lambda: 0))
    return slept


def routes(laptop, game):
    """Every route, with its placeholders filled from a real game."""
    values = {
        "game_id": game.id,
        "token": game.watch[3:],
        "deck": "built-in",
        "scope": "add.end",
        "key": "dico",
    }

    def filled(match):
        choices = re.match(r"any\((\w+)", match[1])
        return choices[1] if choices else values.get(match[1], "meneur.css" if "path" in match[1] else "1")

    for rule in laptop.app.url_map.iter_rules():
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            path = game.table if rule.endpoint == "table.enter" else re.sub(r"<([^>]*)>", filled, rule.rule)
            yield f"{method} {rule.rule}", method, path


def paired(laptop):
    browser = laptop.visitor()
    browser.get(f"/?key={laptop.meneur.key}")
    return browser


def token_of(browser, page="/data"):
    return re.search(r'name="form_token" value="(\w+)"', browser.get(page).text)[1]


@pytest.mark.parametrize("credential", ["none", "wrong key", "watch token", "seat"])
def test_every_route_needs_the_key_unless_it_is_on_the_public_list(laptop, credential):
    game = laptop.create("dico", actions=[ROUND])
    game.do("phones", on=True)
    visitor = game.phone("p1").web if credential == "seat" else laptop.visitor()
    guess = {"wrong key": "nope", "watch token": game.watch[3:]}.get(credential)
    before, reachable = laptop.dump(), set()
    for name, method, path in routes(laptop, game):
        headers = {"Authorization": f"Bearer {guess}"} if guess else {}
        visitor.delete_cookie("table")
        with visitor.open(path, method=method, headers=headers) as response:
            if response.status_code != 401:
                reachable.add(name)
            else:
                assert "Léa" not in response.text
    assert reachable == PUBLIC
    assert laptop.dump() == before


def reached(browser, laptop, game, **request):
    """The status of each route that is not public, when it is not 401."""
    statuses = {}
    for name, method, path in routes(laptop, game):
        if name not in PUBLIC:
            with browser.open(path, method=method, **request) as response:
                statuses[name] = response.status_code
    return {name: status for name, status in statuses.items() if status != 401}


def test_a_table_link_opens_its_own_list_of_routes_for_its_own_game(laptop):
    game, other = laptop.create("dico", actions=[ROUND]), laptop.create("dico")
    browser, before = game.at_table(), laptop.dump()
    token = {"X-Form-Token": token_of(browser, f"{game.page}/share")}
    assert reached(browser, laptop, other, headers=token) == {}
    assert laptop.dump() == before
    opened = reached(browser, laptop, game, headers=token, query_string={"release": RELEASE, "poll": ""})
    assert set(opened) == TABLE and 403 not in opened.values()


def test_what_a_table_is_given_serves_nowhere_else(laptop):
    game, other = laptop.create("dico"), laptop.create("dico")
    token, secret = token_of(game.at_table(), f"{game.page}/share"), game.table[3:]
    before = laptop.dump()
    for browser, target in ((paired(laptop), game), (other.at_table(), other)):
        statuses = reached(browser, laptop, target, headers={"X-Form-Token": token})
        assert {status for name, status in statuses.items() if not name.startswith("GET")} == {403}
    for guess in (token, secret):
        stranger = laptop.visitor()
        stranger.set_cookie("referee", guess)
        assert reached(stranger, laptop, game) == {}
        assert reached(laptop.visitor(), laptop, game, headers={"Authorization": f"Bearer {guess}"}) == {}
    assert laptop.visitor().get(game.table.replace(game.id, other.id)).status_code == 401
    assert laptop.dump() == before


def test_every_form_refuses_a_request_from_another_site(laptop):
    game, browser = laptop.create("dico"), paired(laptop)
    before = laptop.dump()
    statuses = {
        name: browser.open(path, method=method, data={"form_token": "guess"}).status_code
        for name, method, path in routes(laptop, game)
        if method != "GET" and name not in PUBLIC
    }
    assert statuses == {name: 401 if "/api" in name else 403 for name in statuses}
    assert laptop.dump() == before
    assert browser.post(f"{game.page}/delete", data={"form_token": token_of(browser)}).status_code == 303


def test_pairing_sets_a_cookie_and_takes_the_key_out_of_the_address(laptop):
    browser = laptop.visitor()
    response = browser.get(f"/?key={KEY}")
    cookie = response.headers["Set-Cookie"]
    assert (response.status_code, response.location) == (303, "/")
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and KEY not in cookie
    assert browser.get("/").status_code == 200


def test_an_unpaired_visitor_learns_how_to_pair_and_nothing_else(laptop):
    laptop.create("dico")
    page = words(laptop.visitor().get("/"))
    assert "Pair this device" in page and "Léa" not in page and KEY not in page
    assert "not the right one" in laptop.visitor().get("/?key=é").text


def test_wrong_keys_wait_longer_and_longer_but_the_right_one_never(laptop, pauses):
    for _ in range(12):
        laptop.visitor().get("/api/games/x", headers={"Authorization": "Bearer nope"})
    laptop.visitor().get("/")
    assert laptop.web.get("/").status_code == 200
    assert [round(pause, 1) for pause in pauses] == [n / 10 for n in range(1, 11)] + [1, 1]


def test_the_key_is_kept_across_starts_and_renewing_it_unpairs_the_others(tmp_path, monkeypatch):
    monkeypatch.delenv("GM_REFEREE_KEY", raising=False)
    laptop = Laptop(tmp_path)
    old = laptop.meneur.key
    laptop.restart()
    assert laptop.meneur.key == old
    mine, other = paired(laptop), paired(laptop)
    mine.post("/pair/renew", data={"form_token": token_of(mine)})
    assert (mine.get("/").status_code, other.get("/").status_code) == (200, 401)
    new = laptop.meneur.key
    laptop.restart()
    laptop.meneur.close()
    assert laptop.meneur.key == new != old


def test_the_key_appears_on_the_pairing_page_alone(laptop):
    game, browser = laptop.create("dico", actions=[ROUND, {"type": "end"}]), paired(laptop)
    showing = set()
    for name, method, path in routes(laptop, game):
        if method == "GET" and not re.search("live|events", name):
            response = browser.get(path)
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]
            assert response.headers["Referrer-Policy"] == "no-referrer"
            if KEY.encode() in response.data:
                showing.add(name)
    assert showing == {"GET /pair"}
    assert KEY not in "".join(laptop.dump())


def test_a_watch_link_leads_to_no_referee_page_and_no_other_game(laptop):
    game, other = laptop.create("dico", actions=[ROUND, {"type": "end"}]), laptop.create("kids")
    public = game.public_bytes()
    assert game.id not in public and other.watch[3:] not in public and "form_token" not in public
    assert laptop.visitor().get("/w/" + "a" * 20).status_code == 404


def test_a_fault_is_logged_without_the_watch_link(laptop, monkeypatch, caplog):
    game = laptop.create("dico")
    laptop.app.testing = False
    monkeypatch.setattr(watch, "qr_code", lambda _: 1 / 0)
    assert laptop.visitor().get(f"{game.watch}/qr.svg").status_code == 500
    assert "GET /w/<token>/qr.svg" in caplog.text and "ZeroDivisionError" in caplog.text
    assert game.watch not in caplog.text


def test_a_host_name_too_long_for_a_qr_code_is_refused(laptop):
    code = f"{laptop.create('dico').watch}/qr.svg"
    for labels, status in ((4, 200), (70, 400)):
        assert (
            laptop.visitor().get(code, headers={"Host": ".".join(["x" * 60] * labels)}).status_code == status
        )


@pytest.fixture
def networks(laptop, monkeypatch):
    """Each adapter's addresses. One whose name says so is unplugged."""
    found = {
        "lo": ["127.0.0.1", "::1"],
        "docker0": ["172.17.0.1"],
        "eth0": ["169.254.3.3", "10.0.0.7"],
        "wlan0": ["192.168.1.20"],
    }

    def entry(address):
        return SimpleNamespace(family=socket.AF_INET6 if ":" in address else socket.AF_INET, address=address)

    system = SimpleNamespace(
        net_if_addrs=lambda: {name: list(map(entry, own)) for name, own in found.items()},
        net_if_stats=lambda: {name: SimpleNamespace(isup="unplugged" not in name) for name in found},
    )
    monkeypatch.setattr(addresses, "psutil", system)
    laptop.site.host = "0.0.0.0"
    return found


def test_a_referee_on_localhost_gets_a_lan_address_and_can_choose_another(laptop, networks):
    game = laptop.create("dico")
    assert addresses.candidates("0.0.0.0") == ["192.168.1.20", "10.0.0.7", "172.17.0.1", "169.254.3.3"]
    assert f"http://192.168.1.20:8765{game.watch}" in words(laptop.web.get(f"{game.page}/share"))
    laptop.web.post(f"{game.page}/share", data={"address": "10.0.0.7"})
    laptop.restart()
    assert game.get()["urls"]["watch"] == f"http://10.0.0.7:8765{game.watch}"
    del networks["eth0"]
    assert game.get()["urls"]["watch"] == f"http://192.168.1.20:8765{game.watch}"


def test_the_address_that_the_tablet_used_is_preferred(laptop, networks):
    game = laptop.create("dico")
    urls = laptop.web.get(game.api, base_url="http://10.0.0.7:8765").json["urls"]
    assert urls["watch"] == f"http://10.0.0.7:8765{game.watch}"


def test_with_no_lan_address_the_page_says_why(laptop, networks):
    game = laptop.create("dico")
    networks.clear()
    assert "on no network" in laptop.web.get(f"{game.page}/share").text
    laptop.site.host = "127.0.0.1"
    assert "started with --host" in laptop.web.get(f"{game.page}/share").text


@pytest.mark.parametrize(
    ("adapters", "ranked"),
    [
        ({"en0": ["192.0.0.2"], "en1": ["172.20.10.4"]}, ["172.20.10.4"]),
        ({"bridge100": ["192.168.64.1"], "en0": ["10.1.2.3"]}, ["10.1.2.3", "192.168.64.1"]),
        ({"Ethernet unplugged": ["192.168.0.9"], "Wi-Fi": ["10.1.2.3"]}, ["10.1.2.3"]),
        ({"Ethernet 2": ["192.168.56.1"], "Wi-Fi": ["10.1.2.3"]}, ["10.1.2.3", "192.168.56.1"]),
    ],
)
def test_an_address_that_phones_cannot_reach_never_comes_first(networks, adapters, ranked):
    networks.clear()
    networks.update(adapters)
    assert addresses.candidates("0.0.0.0") == ranked


def test_the_pairing_page_offers_the_other_addresses(laptop, networks):
    assert 'value="10.0.0.7" aria-pressed="false"' in laptop.web.get("/pair").text
    page = laptop.web.post("/pair/address", data={"address": "10.0.0.7"}, follow_redirects=True)
    assert f"http://10.0.0.7:8765/?key={KEY}" in page.text
    assert laptop.web.post("/pair/address", data={"address": "10.9.9.9"}).status_code == 400


def test_the_terminal_gives_every_address_and_a_code_in_black_on_white(laptop, networks, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    server._announce(laptop.meneur, laptop.site, open_browser=False)
    printed = capsys.readouterr().out
    links = [f"http://{address}:8765/?key={KEY}" for address in addresses.candidates("0.0.0.0")]
    assert re.findall(r"http\S+", printed) == links
    lines = re.findall("\x1b\\[38;5;16m\x1b\\[48;5;231m(.*)\x1b\\[0m", printed)
    rows = [bytes(0 if cell in ("█", half) else 255 for cell in line) for line in lines for half in "▀▄"]
    picture = Image.frombytes("L", (len(rows[0]), len(rows)), b"".join(rows))
    large = picture.resize((picture.width * 6, picture.height * 6), Image.NEAREST)
    assert [code.text for code in zxingcpp.read_barcodes(large, try_invert=False)] == links[:1]


@pytest.mark.parametrize(
    "typed", [f" {KEY} ", f"http://192.168.1.20:8765/?key={KEY}", f"h/club/?key={KEY}\n"]
)
def test_the_key_box_takes_the_key_or_the_whole_link(laptop, typed):
    assert laptop.visitor().get("/", query_string={"key": typed}).status_code == 303
    assert laptop.visitor().get("/", query_string={"key": typed.replace(KEY, "no")}).status_code == 401
