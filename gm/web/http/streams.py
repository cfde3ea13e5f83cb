"""Server-sent events: a game's changes, turned into whatever each follower shows."""

import math
import time
from collections.abc import Callable, Iterator
from hashlib import blake2s
from queue import Empty
from typing import Any

import msgspec
from flask import Response, request, stream_with_context

from gm.play import phones
from gm.play.game import Game
from gm.service import clock
from gm.service.hub import Follower
from gm.web.http import parts
from gm.web.http.context import meneur
from gm.web.http.transport import json_answer

# What a page shows: `html`, or `go` to send it elsewhere.
View = Callable[[Game], dict[str, Any]]

PING_SECONDS = 3
# When a class votes at once, the referee and the TV are redrawn this often, not once a child.
ENTRIES_SECONDS = 0.4
# A sleeping phone never closes its stream.
LIFE_SECONDS = 600


def digest(html: str) -> str:
    """A page quotes it to its stream, which then need not send the view that the page came with."""
    return blake2s(html.encode(), digest_size=6).hexdigest()


def _event(game: Game, data: object) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (game.version, msgspec.json.encode(data))


def _now() -> int:
    return round(clock.now() * 1000)


def _changes(
    follower: Follower, life: float = math.inf, prepare: Callable[[Game], object] = lambda _: None
) -> Iterator[tuple[Game, bool]]:
    """The game at once, then at each change (True) or after a silence (False)."""
    game: Game | None = meneur().games.get(follower.game_id)
    changed, deadline = True, time.monotonic() + life
    while game is not None:
        yield game, changed
        if time.monotonic() > deadline and not follower.behind:
            return
        try:
            shown, game, changed = game, follower.next_change(PING_SECONDS, prepare), True
        except Empty:
            changed = False
            continue
        # A change made between following and the first read is queued although already sent.
        if game is not None and game.revision <= shown.revision:
            game, changed = shown, False


def _stream(
    game: Game, referee: bool, events: Callable[[Follower], Iterator[bytes]], device: str | None = None
) -> Response:
    hub = meneur().games.hub
    follower = hub.follow(game.id, referee, device)
    if follower is None:
        return Response(status=503, headers={"Retry-After": "5"})
    response = Response(stream_with_context(events(follower)), mimetype="text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(lambda: hub.leave(follower))
    return response


def facts(game: Game) -> dict[str, object]:
    return {"version": game.version, "report": game.report}


def event_stream(game: Game) -> Response:
    """For scripts: an event for every change, none skipped."""

    def events(follower: Follower) -> Iterator[bytes]:
        for current, changed in _changes(follower):
            yield _event(current, facts(current)) if changed else b":\n\n"

    return _stream(game, False, events)


def live_view(game: Game, view: View, referee: bool = False, device: str | None = None) -> Response:
    """For pages: a stream of the view whenever it differs, or with `?poll` the view just once."""
    if "poll" in request.args:
        return json_answer({**view(game), "now": _now()})
    # A page that was loaded before an upgrade may know nothing of patches.
    hub, key, patches = meneur().games.hub, meneur().key, "patches" in request.args

    def events(follower: Follower) -> Iterator[bytes]:
        sent, pinged, drawn, drawn_at = None, -math.inf, game, -math.inf
        for current, _ in _changes(follower, LIFE_SECONDS, view):
            if referee and meneur().key != key:
                return
            if device is None and not follower.behind and phones.senders(drawn, current):
                time.sleep(max(drawn_at + ENTRIES_SECONDS - time.monotonic(), 0))
            if follower.served.is_set():
                hub.give_way(game.id)
            if follower.behind:
                continue
            shown = view(current)
            if current is not drawn:
                drawn, drawn_at = current, time.monotonic()
            if sent is None and request.args.get("shown") == digest(shown.get("html", "")):
                sent = shown
            held = sent.get("html") if sent and patches else None
            chunk = _event(current, parts.patched(shown, held)) if shown != sent else b""
            # A ping sets the page's clock, and its absence tells the page that it is cut off.
            if time.monotonic() - pinged > PING_SECONDS / 2:
                chunk, pinged = b"event: ping\ndata: %d\n\n%s" % (_now(), chunk), time.monotonic()
            sent = shown
            yield chunk

    return _stream(game, referee, events, device)
