"""Server-sent events: a game's changes, turned into whatever each follower shows."""

import math
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile
from queue import Empty
from typing import Any

import msgspec
from flask import Response, abort, request, stream_with_context

from gm.errors import Refusal
from gm.play import phones, self_running
from gm.play.game import Game
from gm.service import clock
from gm.service.hub import Follower
from gm.web.http import access
from gm.web.http.assets import outdated_page
from gm.web.http.context import meneur
from gm.web.http.transport import json_answer
from gm.web.self_running import caught_up

# What a page shows: `html`, or `go` to send it elsewhere.
View = Callable[[Game], dict[str, Any]]
# Renders the one part of a phone's view that other phones' entries change.
Ready = Callable[[Game], str]
Events = Callable[[Follower], Iterator[bytes]]

PING_SECONDS = 3
# When a class votes at once, the referee and the TV get a view this often, not one a child.
ENTRIES_SECONDS = 0.4
# How often a phone's stream looks at who is ready, since other phones' entries do not wake it.
READY_SECONDS = 1
# A sleeping phone never closes its stream.
LIFE_SECONDS = 600
# A view that fits in the window costs little more than what changed. Phones are many, and their views small.
REFEREE_WINDOW_BITS, WATCHER_WINDOW_BITS = 15, 13


def _event(game: Game, data: object) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (game.version, msgspec.json.encode(data))


def _now() -> int:
    return round(clock.now() * 1000)


def _patience(game: Game, follower: Follower) -> float:
    """Returns how long a stream may wait for a change."""
    longest = min(READY_SECONDS, PING_SECONDS) if follower.device and game.settings.phones else PING_SECONDS
    left = (self_running.due_at(game) or 0) - clock.now()
    return min(left, longest) if left > 0 else longest


def _changes(follower: Follower, life: float = math.inf) -> Iterator[tuple[Game, bool]]:
    """Yields the game at once, then at each change (with True) or after a silence (with False)."""
    game: Game | None = meneur().games.get(follower.game_id)
    changed, deadline = True, time.monotonic() + life
    while game is not None:
        yield game, changed
        if time.monotonic() > deadline and follower.changes.empty():
            return
        caught_up(game)
        try:
            shown, game, changed = game, follower.changes.get(timeout=_patience(game, follower)), True
        except Empty:
            changed = False
            continue
        # A change made between following and the first read is queued although already sent.
        if game is not None and game.revision <= shown.revision:
            game, changed = shown, False


def _gzipped(chunks: Iterator[bytes], window_bits: int) -> Iterator[bytes]:
    """Compresses a stream, flushing after each chunk so that none waits for the next."""
    compressor = zlib.compressobj(wbits=16 + window_bits, memLevel=window_bits - 8)
    for chunk in chunks:
        yield compressor.compress(chunk) + compressor.flush(zlib.Z_SYNC_FLUSH)
    yield compressor.flush()


def _stream(
    game: Game, referee: bool, events: Events, device: str | None = None, tv: bool = False
) -> Response:
    hub = meneur().games.hub
    follower = hub.follow(game.id, referee, device, tv)
    if follower is None:
        return Response(status=503, headers={"Retry-After": "5"})
    chunks, headers = events(follower), {"X-Accel-Buffering": "no"}
    if request.accept_encodings["gzip"]:
        chunks = _gzipped(chunks, REFEREE_WINDOW_BITS if referee else WATCHER_WINDOW_BITS)
        headers["Content-Encoding"] = "gzip"
    response = Response(stream_with_context(chunks), headers=headers, mimetype="text/event-stream")
    response.call_on_close(lambda: hub.leave(follower))
    return response


def facts(game: Game) -> dict[str, object]:
    return {"version": game.version, "report": game.report}


def event_stream(game: Game) -> Response:
    """Returns the stream for scripts: an event for every change, none skipped."""

    def events(follower: Follower) -> Iterator[bytes]:
        for current, changed in _changes(follower):
            yield _event(current, facts(current)) if changed else b":\n\n"

    return _stream(game, False, events)


def _latest(follower: Follower) -> Iterator[Game]:
    """Yields the game after each change or silence, unless a newer one is already waiting."""
    shown: Game | None = None
    shown_at = -math.inf
    for game, changed in _changes(follower, LIFE_SECONDS):
        if shown and follower.device is None and follower.changes.empty() and phones.senders(shown, game):
            time.sleep(max(shown_at + ENTRIES_SECONDS - time.monotonic(), 0))
        if follower.changes.empty():
            yield game
            if changed:
                shown, shown_at = game, time.monotonic()


def _views(games: Iterator[Game], view: View, ready: Ready | None) -> Iterator[bytes]:
    """Yields for each game its view if that differs, or else who is ready if that does, or else nothing."""
    sent, sent_ready = None, ""
    for game in games:
        chunk = b""
        if (shown := view(game)) != sent:
            chunk, sent, sent_ready = _event(game, shown), shown, ready(game) if ready else ""
        elif ready:
            with suppress(Refusal):
                if (latest := ready(meneur().games.get(game.id))) != sent_ready:
                    chunk, sent_ready = _event(game, {"ready": latest}), latest
        yield chunk


def _with_pings(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Adds pings. They set the page's clock, and their absence tells it that it is cut off."""
    pinged = -math.inf
    for chunk in chunks:
        if time.monotonic() - pinged > PING_SECONDS / 2:
            chunk, pinged = b"event: ping\ndata: %d\n\n%s" % (_now(), chunk), time.monotonic()
        yield chunk


def live_view(
    game: Game,
    view: View,
    *,
    referee: bool = False,
    tv: bool = False,
    device: str | None = None,
    ready: Ready | None = None,
) -> Response:
    """Returns the stream for a page: its view whenever that differs, or with `?poll` the view just once."""
    # Pages of every release reload on this status.
    if outdated_page():
        abort(404)
    if "poll" in request.args:
        return json_answer({**view(caught_up(game)), "now": _now()})
    admitted = access.admission()

    def events(follower: Follower) -> Iterator[bytes]:
        games = takewhile(lambda _: not referee or admitted(), _latest(follower))
        return _with_pings(_views(games, view, ready))

    return _stream(game, referee, events, device, tv)
