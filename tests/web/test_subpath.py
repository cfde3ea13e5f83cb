import re

import pytest

from bench.server import KEY, record
from gm.web.site import Site
from tests.laptop import NAMES, ROUND, Laptop


@pytest.fixture
def behind(laptop, tmp_path):
    opened = []

    def start(public_url):
        opened.append(Laptop(tmp_path / "proxied", Site("127.0.0.1", 8765, public_url)))
        return opened[-1]

    yield start
    opened[0].meneur.close()


@pytest.mark.parametrize("prefix", ["/club/meneur", "/games", "/w"])
@pytest.mark.parametrize("stripped", [True, False])
@pytest.mark.parametrize("told_by", ["option", "header"])
def test_links_redirects_and_cookies_keep_to_the_sub_path(behind, prefix, stripped, told_by):
    base = f"https://example.org{prefix}"
    web = behind(base if told_by == "option" else None).web
    headers = {
        "X-Forwarded-Proto": "https",
        **({"X-Forwarded-Prefix": prefix} if told_by == "header" else {}),
    }

    def ask(link, **options):
        path = link.removeprefix("https://example.org")
        assert path.startswith(f"{prefix}/")
        path = path.removeprefix(prefix) if stripped else path
        return web.open(path, base_url="http://example.org", headers=headers, **options)

    pairing = ask(f"{base}/?key={KEY}")
    assert pairing.location == f"{prefix}/"
    assert f"Secure; HttpOnly; Path={prefix};" in pairing.headers["Set-Cookie"]
    urls = ask(f"{base}/api/games", method="POST", json=record("dico", NAMES, actions=[ROUND])).json["urls"]
    assert all(url.startswith(f"{base}/") for url in urls.values())
    assert f"Path={prefix}/w;" in ask(urls["watch"]).headers["Set-Cookie"]
    assert f"Path={prefix};" in ask(f"{base}/?lang=fr").headers["Set-Cookie"]
    for url in (f"{base}/", urls["referee"], urls["watch"], urls["screen"]):
        page = ask(url)
        links = re.findall(r'="(/[^"]*)"', page.text)
        assert page.status_code == 200 and all(link.startswith(f"{prefix}/") for link in links)
        with ask(next(link for link in links if ".css" in link)) as styles:
            assert styles.status_code == 200


@pytest.mark.parametrize(
    "prefix", ["//example.org", "/\\example.org", "/a/../..", '/"x', "x", "/a;b", "/%2Fexample.org"]
)
def test_a_prefix_that_is_not_a_plain_path_is_ignored(laptop, prefix):
    assert laptop.visitor().get(f"/?key={KEY}", headers={"X-Forwarded-Prefix": prefix}).location == "/"


def test_one_visitor_s_prefix_never_reaches_another_s_page(laptop):
    game = laptop.create("dico", actions=[ROUND, {"type": "end"}])
    for path in (game.watch, game.screen):
        assert "/elsewhere/" in laptop.visitor().get(path, headers={"X-Forwarded-Prefix": "/elsewhere"}).text
        assert "/elsewhere/" not in laptop.visitor().get(path).text
