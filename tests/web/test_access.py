import re
from types import SimpleNamespace

import pytest

from bench.server import KEY
from gm.web.http import access, addresses
from gm.web.pages import watch
from tests.laptop import ROUND, Laptop, words

PUBLIC = {
    "GET /static/<path:filename>",
    "GET /c/<token>",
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
            yield f"{method} {rule.rule}", method, re.sub(r"<([^>]*)>", filled, rule.rule)


def paired(laptop):
    browser = laptop.visitor()
    browser.get(f"/?key={laptop.meneur.key}")
    return browser


def token_of(browser):
    return re.search(r'name="form_token" value="(\w+)"', browser.get("/data").text)[1]


@pytest.mark.parametrize("credential", ["none", "wrong key", "watch token", "seat"])
def test_every_route_needs_the_key_unless_it_is_on_the_public_list(laptop, credential):
    game = laptop.create("dico", actions=[ROUND])
    game.do("phones", on=True)
    visitor = game.phone("p1").web if credential == "seat" else laptop.visitor()
    guess = {"wrong key": "nope", "watch token": game.watch[3:]}.get(credential)
    before, reachable = laptop.dump(), set()
    for name, method, path in routes(laptop, game):
        headers = {"Authorization": f"Bearer {guess}"} if guess else {}
        with visitor.open(path, method=method, headers=headers) as response:
            if response.status_code != 401:
                reachable.add(name)
            else:
                assert "Léa" not in response.text
    assert reachable == PUBLIC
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
    def adapter(name, *ips):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])

    found = [
        adapter("lo", "127.0.0.1", ("::1", 0, 0)),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.3", "10.0.0.7"),
        adapter("wlan0", "192.168.1.20"),
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
    laptop.site.host = "0.0.0.0"
    return found


def test_a_referee_on_localhost_gets_a_lan_address_and_can_choose_another(laptop, networks):
    game = laptop.create("dico")
    assert addresses.candidates("0.0.0.0") == ["192.168.1.20", "10.0.0.7", "172.17.0.1", "169.254.3.3"]
    assert f"http://192.168.1.20:8765{game.watch}" in words(laptop.web.get(f"{game.page}/share"))
    laptop.web.post(f"{game.page}/share", data={"address": "10.0.0.7"})
    laptop.restart()
    assert game.get()["urls"]["watch"] == f"http://10.0.0.7:8765{game.watch}"
    del networks[2]
    assert game.get()["urls"]["watch"] == f"http://192.168.1.20:8765{game.watch}"


def test_the_address_that_the_tablet_used_is_preferred(laptop, networks):
    game = laptop.create("dico")
    urls = laptop.web.get(game.api, base_url="http://10.0.0.7:8765").json["urls"]
    assert urls["watch"] == f"http://10.0.0.7:8765{game.watch}"


def test_with_no_lan_address_the_page_says_why(laptop, networks):
    game = laptop.create("dico")
    del networks[1:]
    assert "on no network" in laptop.web.get(f"{game.page}/share").text
    laptop.site.host = "127.0.0.1"
    assert "started with --host" in laptop.web.get(f"{game.page}/share").text
