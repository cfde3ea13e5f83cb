"""Views travel whole and compressed, and only once they are true."""

import json
import re
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from flask import template_rendered

from bench.server import RELEASE
from gm.service.hub import Hub
from gm.service.recent import UNFOLLOWED_GAMES, Recent
from gm.web.http import streams
from tests.laptop import VOTES, hands, words


class Stream:
    """A page's, read by a thread of its own as the server would."""

    def __init__(self, client, path):
        self.thread, self.inflater, self.bytes_read = ThreadPoolExecutor(1), zlib.decompressobj(31), 0
        opening = self.thread.submit(
            client.get, f"{path}?release={RELEASE}", headers={"Accept-Encoding": "gzip"}
        )
        self.response = opening.result()
        self.chunks = iter(self.response.response)

    def next_view(self):
        """None if the stream's next chunk has none."""
        chunk = self.thread.submit(next, self.chunks).result(30)
        self.bytes_read += len(chunk)
        found = re.search(rb"data: (\{.*)", self.inflater.decompress(chunk))
        return found and json.loads(found[1])

    def close(self):
        self.thread.submit(self.response.close).result()
        self.thread.shutdown()


@pytest.fixture
def quick_pings(monkeypatch):
    monkeypatch.setattr(streams, "PING_SECONDS", 0.05)


def phone_stream(game):
    return closing(Stream(game.laptop.visitor(), f"{game.watch}/live/phone"))


def test_a_tap_in_a_class_brings_the_whole_view_for_little_more_than_what_changed(laptop):
    game = laptop.create("kids", [f"Child {number}" for number in range(30)])
    with closing(Stream(laptop.web, f"{game.page}/live")) as stream:
        stream.next_view()
        first = stream.bytes_read
        view = game.tap({"hands.of.p7": "3"})
        assert stream.next_view()["html"] == view["html"]
        assert stream.bytes_read - first < first / 3


def test_screens_that_share_a_view_have_it_rendered_once(laptop):
    game, rendered = laptop.create("kids"), []
    game.act(hands(p1=1))
    with template_rendered.connected_to(lambda _, template, **__: rendered.append(template.name), laptop.app):
        views = [game.public_view("phone")["html"] for _ in range(3)]
    assert len(rendered) == 1 and len(set(views)) == 1 and "Card 2" in words(views[0])


@pytest.mark.parametrize("release", ["", "&release=0ld"])
def test_a_page_from_before_an_upgrade_is_made_to_reload_and_keeps_its_commands(laptop, release):
    game = laptop.create("kids")
    for live in (f"{game.page}/live", f"{game.watch}/live/phone", f"{game.watch}/live/screen"):
        assert laptop.web.get(f"{live}?poll{release}").status_code == 404
    before = laptop.dump()
    tap = {"verb": "tap", "fields": {"hands.of.p1": "1"}}
    assert laptop.web.post(f"{game.page}/commands?{release}", json=tap).status_code == 403
    assert laptop.dump() == before


def test_a_change_whose_commit_fails_never_reaches_a_phone(laptop, quick_pings):
    game = laptop.create("dico")
    game.tap(VOTES)

    def refuse_commits(action, detail, *_):
        return sqlite3.SQLITE_DENY if detail == "COMMIT" else sqlite3.SQLITE_OK

    with laptop.meneur.games.database.reading() as sql:
        authorize = sql.set_authorizer
    with phone_stream(game) as stream:
        before = stream.next_view()["html"]
        authorize(refuse_commits)
        assert game.order("confirm").status_code >= 500
        authorize(None)
        assert [stream.next_view() for _ in range(3)] == [None] * 3
        assert game.public_view("phone")["html"] == before and game.actions == []


def test_memory_keeps_followed_games_and_only_the_last_few_others():
    hub = Hub()
    recent = Recent(hub)
    hub.follow("0", referee=False)
    for number in range(100):
        recent.keep(str(number), number)
    kept = [number for number in range(100) if recent.get(str(number)) is not None]
    assert kept == [0, *range(100 - UNFOLLOWED_GAMES, 100)]
