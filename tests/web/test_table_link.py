import html
import re
from urllib.parse import urljoin, urlsplit

import pytest

from bench.server import RELEASE, command
from gm.games import GAME_TYPES
from gm.service import table_links
from gm.web.http import access, streams
from tests.laptop import FULL_MOVES, ROUND, Laptop, words

END = {"type": "end"}


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(access.Brake, "apply", lambda _: None)
    monkeypatch.setattr(streams, "PING_SECONDS", 0.01)


def token(browser, game):
    return re.search(r'name="form_token" value="(\w+)"', browser.get(f"{game.page}/share").text)[1]


def rematch(browser, game, **form):
    return browser.post(f"{game.page}/rematch", data={"form_token": token(browser, game), **form})


def test_a_table_referees_its_game(laptop):
    game = laptop.create("dico", actions=[ROUND])
    browser = laptop.visitor()
    response = browser.get(game.table)
    assert response.location == game.page and "HttpOnly" in response.headers["Set-Cookie"]
    browser.post(
        f"{game.page}/commands?release={RELEASE}",
        json=command(game.state(), "undo"),
        headers={"X-Form-Token": token(browser, game)},
    )
    assert game.actions == []


def test_the_link_opens_the_games_that_follow_and_not_those_before(laptop):
    first = laptop.create("dico", actions=[ROUND, END])
    browser = first.at_table()
    second = laptop.game(rematch(browser, first).location.split("/")[2])
    second.act(END)
    third = laptop.game(rematch(browser, second).location.split("/")[2])
    laptop.restart()
    browser = first.at_table()
    assert browser.get(first.table).location == third.page
    assert [browser.get(game.page).status_code for game in (first, second, third)] == [200, 200, 200]
    assert [second.at_table().get(game.page).status_code for game in (first, second, third)] == [
        401,
        200,
        200,
    ]


def test_a_table_left_with_too_few_cannot_set_up_a_game(laptop):
    leaving = [{"type": "leave", "player": player} for player in ("p1", "p2")]
    game = laptop.create("dico", actions=leaving)
    if not game.get()["report"]["over"]:
        game.act(END)
    browser = game.at_table()
    assert "The rest is for the organiser" in words(browser.get(rematch(browser, game).location))


@pytest.mark.parametrize("withdrawn", [0, 1])
def test_withdrawing_voids_every_link_of_that_table_and_no_other(laptop, withdrawn):
    first, other = laptop.create("dico", actions=[END]), laptop.create("dico")
    games = [first, laptop.game(rematch(first.at_table(), first).location.split("/")[2])]
    links, browsers, elsewhere = [g.table for g in games], [g.at_table() for g in games], other.at_table()
    page = laptop.web.post(f"{games[withdrawn].page}/table/withdraw", follow_redirects=True)
    assert games[withdrawn].table in page.text
    games[1].tap({"nobody": "1"})
    for link, browser in zip(links, browsers, strict=True):
        for refused in (laptop.visitor().get(link), browser.get(games[1].page)):
            assert refused.status_code == 401 and "Ask the organiser for the new one" in refused.text
    assert elsewhere.get(other.page).status_code == first.at_table().get(games[1].page).status_code == 200


@pytest.mark.parametrize("ending", ["withdrawn", "new key"])
def test_an_open_stream_ends_with_the_link(tmp_path, monkeypatch, ending):
    monkeypatch.delenv("GM_REFEREE_KEY", raising=False)
    laptop = Laptop(tmp_path)
    game = laptop.create("dico")
    browser, link = game.at_table(), game.table
    with browser.get(f"{game.page}/live?release={RELEASE}") as stream:
        chunks = iter(stream.response)
        view = next(chunks)
        assert b"Journal" in view and b"Home" not in view
        assert next(chunks, None) is not None
        if ending == "withdrawn":
            table_links.withdraw(laptop.meneur, game.id)
        else:
            laptop.meneur.renew_key()
        assert next(chunks, None) is None
    assert browser.get(game.page).status_code == laptop.visitor().get(link).status_code == 401
    laptop.meneur.close()


@pytest.mark.parametrize("kind", FULL_MOVES)
@pytest.mark.parametrize("over", [False, True])
def test_a_tables_pages_link_to_nothing_that_it_may_not_open(laptop, kind, over):
    game = laptop.create(kind, actions=[FULL_MOVES[kind], *[END] * over], group="Club")
    laptop.create("dico", names=["Zoé", "Yann", "Xavier"])
    laptop.web.get(game.page)
    browser, routes = game.at_table(), laptop.app.url_map.bind("")
    waiting, seen = [game.page, f"{game.page}/hands/99"], set()
    while waiting:
        page = browser.get(path := waiting.pop(), follow_redirects=True)
        assert page.status_code != 401 and "Zoé" not in page.text, path
        for attribute, address in re.findall(r'\b(href|src|action|hx-get|hx-post)="([^"#]+)"', page.text):
            target = urlsplit(urljoin(path, html.unescape(address))).path
            if attribute in ("action", "hx-post"):
                endpoint = routes.match(target, "POST")[0]
                assert endpoint in access.TABLE_ENDPOINTS or endpoint.split(".")[0] in GAME_TYPES, (
                    path,
                    target,
                )
            elif target not in seen and not target.startswith(("/static", "/w/")):
                seen.add(target)
                waiting.append(target)
    assert f"{game.page}/journal" in seen


def test_a_paired_device_that_scans_a_table_keeps_everything(laptop):
    game, browser = laptop.create("dico"), laptop.visitor()
    browser.get(f"/?key={laptop.meneur.key}")
    browser.get(game.table)
    assert browser.get("/data").status_code == 200


def test_a_table_that_strays_is_led_back(laptop):
    game = laptop.create("dico")
    page = game.at_table().get("/")
    assert page.status_code == 401 and f'href="{game.table}"' in page.text


@pytest.mark.parametrize("token", ["x", ".", "é.é", "a" * 500])
def test_a_mistyped_link_is_refused(laptop, token):
    assert laptop.visitor().get(f"/t/{token}").status_code == 401
