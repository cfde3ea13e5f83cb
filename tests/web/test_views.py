"""Only what changes is sent, and nothing that was drawn ahead leaves before it is true."""

import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from html.parser import HTMLParser
from queue import Empty

import pytest
from flask import template_rendered

from bench.server import command
from gm.service.hub import Hub
from gm.service.recent import UNFOLLOWED_GAMES, Recent
from gm.web.http import parts, streams
from tests.laptop import FULL_MOVES, NAMES, ROUND, VOTES, words


def rebuilt(view, former):
    had = former.split(parts.CUT)
    return parts.CUT.join(had[piece] if isinstance(piece, int) else piece for piece in view["patch"])


def tap_quoting(game, digest, fields):
    body = {**command(game.state(), "tap"), "fields": fields}
    return game.laptop.web.post(f"{game.page}/commands", json=body, headers={"X-Shown": digest})


class Stream:
    """A phone's, read by a thread of its own as the server would."""

    def __init__(self, game, query):
        self.thread = ThreadPoolExecutor(1)
        self.response = self.thread.submit(
            game.laptop.visitor().get, f"{game.watch}/live/phone?{query}"
        ).result()
        self.chunks = iter(self.response.response)

    def next_view(self):
        """None if the stream's next chunk has none."""
        found = re.search(rb"data: (\{.*)", self.thread.submit(next, self.chunks).result(30))
        return found and json.loads(found[1])

    def close(self):
        self.thread.submit(self.response.close).result()
        self.thread.shutdown()


@pytest.fixture
def quick_pings(monkeypatch):
    monkeypatch.setattr(streams, "PING_SECONDS", 0.05)


def phone_view(game):
    return game.laptop.visitor().get(f"{game.watch}/live/phone?poll").json["html"]


def test_a_tap_is_answered_with_what_differs_from_the_view_that_it_quotes(laptop):
    game = laptop.create("dico")
    for name, value in VOTES.items():
        before = game.view()
        answer = tap_quoting(game, before["digest"], {name: value})
        assert rebuilt(answer.json, before["html"]) == game.view()["html"]
        assert len(answer.data) < len(before["html"]) / 4


def test_a_page_whose_view_is_unknown_gets_the_whole_of_the_new_one(laptop):
    game = laptop.create("dico")
    stale = game.view()["digest"]
    game.tap({"vote.p1": "p2"})
    for digest in (stale, "", "nonsense"):
        assert tap_quoting(game, digest, {"vote.p2": "p3"}).json["html"] == game.view()["html"]


def test_a_stream_patches_the_view_that_its_page_came_with(laptop):
    game = laptop.create("dico")
    held = phone_view(game)
    with closing(Stream(game, f"patches&shown={streams.digest(held)}")) as stream:
        assert stream.next_view() is None
        game.act(ROUND)
        held = rebuilt(stream.next_view(), held)
        assert held == phone_view(game)
        game.do("undo")
        assert rebuilt(stream.next_view(), held) == phone_view(game)


@pytest.mark.parametrize("query", ["patches&shown=another", "patches", ""])
def test_a_stream_starts_with_a_whole_view_and_patches_only_when_asked(laptop, query):
    game = laptop.create("dico")
    with closing(Stream(game, query)) as stream:
        assert stream.next_view() == {"html": phone_view(game)}
        game.act(ROUND)
        assert list(stream.next_view()) == ["patch" if query else "html"]


class Depth(HTMLParser):
    def __init__(self, piece):
        super().__init__()
        self.depth, self.loose = 0, ""
        self.feed(piece)

    def handle_starttag(self, tag, attrs):
        self.depth += tag not in ("input", "img", "br")

    def handle_endtag(self, tag):
        self.depth -= 1
        assert self.depth >= 0

    def handle_data(self, data):
        self.loose += "" if self.depth else data.strip()


@pytest.mark.parametrize("kind", FULL_MOVES)
def test_every_part_is_whole_elements_and_a_name_cannot_cut_one(laptop, kind):
    plain, game = laptop.create(kind), laptop.create(kind, [parts.CUT, *NAMES[1:]])
    for action in (FULL_MOVES[kind], {"type": "end"}, None):
        for view in (lambda one: one.view()["html"], phone_view):
            pieces = view(game).split(parts.CUT)
            assert len(pieces) == len(view(plain).split(parts.CUT)) > 1
            assert {(Depth(part).depth, Depth(part).loose) for part in pieces[1::2]} == {(0, "")}
        for one in (plain, game) if action else ():
            one.act(action)


def test_a_part_cannot_hold_another():
    with pytest.raises(ValueError, match="another"):
        parts.part(parts.part("<p></p>"))


def test_the_next_view_is_drawn_during_the_preview_and_sent_only_after_the_confirm(laptop, quick_pings):
    game, drawn = laptop.create("dico"), []

    def note(app, template, context):
        if template.name == "dico/phone.html":
            drawn.append(context["scene"].rounds)

    with closing(Stream(game, "")) as stream, template_rendered.connected_to(note, laptop.app):
        stream.next_view()
        game.order("tap", fields={**VOTES, "holder": "p2"}).close()
        assert [stream.next_view() for _ in range(3)] == [None] * 3
        assert drawn == [1] and "Round 2" not in words(phone_view(game))
        game.do("confirm")
        assert "Round 2" in words(stream.next_view()["html"])
        assert drawn == [1]


def test_a_change_whose_commit_fails_never_reaches_a_phone(laptop, quick_pings):
    game = laptop.create("dico")
    game.tap(VOTES)

    def refuse_commits(action, detail, *_):
        return sqlite3.SQLITE_DENY if detail == "COMMIT" else sqlite3.SQLITE_OK

    with laptop.meneur.games.database.reading() as sql:
        authorize = sql.set_authorizer
    with closing(Stream(game, "")) as stream:
        before = stream.next_view()["html"]
        authorize(refuse_commits)
        assert game.order("confirm").status_code >= 500
        authorize(None)
        assert [stream.next_view() for _ in range(3)] == [None] * 3
        assert phone_view(game) == before and game.actions == []


def test_a_foreseen_change_does_not_make_a_stream_skip_a_real_one(laptop):
    old = laptop.meneur.games.get(laptop.create("dico").id)
    real, possible = (replace(old, timeline=replace(old.timeline)) for _ in range(2))
    hub, prepared = Hub(), []
    follower = hub.follow(old.id, referee=False)
    hub.publish(old.id, real, old)
    hub.foresee(real, possible)
    assert follower.next_change(0, prepared.append) is real
    assert not follower.behind and not follower.served.is_set()
    with pytest.raises(Empty):
        follower.next_change(0, prepared.append)
    assert prepared == [possible] and follower.served.is_set()


def test_memory_keeps_followed_games_and_only_the_last_few_others():
    hub = Hub()
    recent = Recent(hub)
    hub.follow("0", referee=False)
    for number in range(100):
        recent.keep(str(number), number)
    kept = [number for number in range(100) if recent.get(str(number)) is not None]
    assert kept == [0, *range(100 - UNFOLLOWED_GAMES, 100)]
