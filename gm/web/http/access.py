"""Who may ask what. Every route needs the referee's key unless it is listed here.

An admitted request has either `g.referee`, or `g.table`: the token of the one table that it may referee.
"""

import hashlib
import hmac
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NoReturn
from urllib.parse import unquote_plus

from flask import (
    Flask,
    abort,
    current_app,
    g,
    redirect,
    request,
    url_for,
)
from werkzeug import Response as AnyResponse

from gm import limits
from gm.errors import Refusal
from gm.games import GAME_TYPES
from gm.i18n.phrases import say
from gm.service import table_links
from gm.web.http import once
from gm.web.http.context import meneur
from gm.web.http.language import A_YEAR

PUBLIC_ENDPOINTS = ("static", "tv.wait", "learn.show", "table.enter")
# The watch link's token is the key to these.
PUBLIC_BLUEPRINTS = ("watch", "club")

# All that a table's link opens besides a game type's own pages, and only for that table's games.
TABLE_ENDPOINTS = (
    *("referee.play", "referee.layout", "referee.live", "referee.command"),
    *("panels.rules", "panels.journal", "panels.players", "panels.latecomer"),
    *("share.show", "share.switch_phones", "share.switch_code", "tv.connect"),
    *("share.seats", "share.free_seat"),
    *("setup.rematch", "history.recap"),
)

COOKIE, TABLE_COOKIE = "referee", "table"


class Brake:
    """Delays each wrong key in a minute more than the last. Few wait at once, so the table keeps threads."""

    def __init__(self) -> None:
        self._failures: deque[float] = deque(maxlen=10)
        self._waiting = threading.BoundedSemaphore(20)

    def apply(self) -> None:
        now = time.monotonic()
        self._failures.append(now)
        if not self._waiting.acquire(blocking=False):
            raise Refusal("too_many_attempts", say("Too many wrong keys. Wait a moment."))
        try:
            time.sleep(0.1 * sum(now - moment < 60 for moment in tuple(self._failures)))
        finally:
            self._waiting.release()


def _derived(purpose: str) -> str:
    """Returns a token that a cookie or a form carries instead of the key. Renewing the key voids it."""
    return hmac.new(meneur().key.encode(), purpose.encode(), hashlib.sha256).hexdigest()[:32]


def form_token() -> str:
    return _derived(f"form at {g.table}" if g.get("table") else "form")


def _matches(offered: str | None, expected: str) -> bool:
    return hmac.compare_digest((offered or "").encode(errors="replace"), expected.encode())


def _key_in(typed: str) -> str:
    """Returns the key in what was typed, which may be the whole link."""
    return unquote_plus(typed.partition("?key=")[2]) if "/?key=" in typed else typed


def _turn_away(guessed: bool) -> NoReturn:
    # The server would otherwise read a stranger's whole upload before answering.
    if (request.content_length or 0) > limits.REQUEST_BYTES:
        abort(413)
    if guessed:
        current_app.extensions["brake"].apply()
    raise Refusal("unauthorized", say("This needs the referee’s key."))


def keep_cookie(response: AnyResponse, name: str, value: str) -> None:
    response.set_cookie(name, value, A_YEAR, httponly=True, samesite="Lax", secure=request.is_secure)


def paired(destination: str) -> AnyResponse:
    response = redirect(destination, 303)
    keep_cookie(response, COOKIE, _derived("cookie"))
    return response


def games_at_table(token: str) -> list[str]:
    """Returns the ids of the games that a table's token opens, or turns the request away."""
    game_ids = table_links.games_of(meneur(), token)
    if not game_ids:
        g.withdrawn = True
        _turn_away(guessed=True)
    return game_ids


def admission() -> Callable[[], bool]:
    """Returns a test of whether this request would still be admitted, for a stream that outlasts it."""
    service, key, table = meneur(), meneur().key, g.get("table")
    return lambda: service.key == key and (not table or bool(table_links.games_of(service, table)))


def _admit_table(token: str) -> None:
    game_ids = games_at_table(token)
    g.table = token
    listed = request.endpoint in TABLE_ENDPOINTS or request.blueprint in GAME_TYPES
    if not listed or (request.view_args or {}).get("game_id") not in game_ids:
        _turn_away(guessed=False)


def check_form() -> None:
    if request.method not in ("GET", "HEAD", "OPTIONS"):
        token = request.headers.get("X-Form-Token") or request.form.get("form_token")
        if not _matches(token, form_token()):
            raise Refusal(
                "forbidden", say("This form did not come from Meneur’s own page. Reload, then retry.")
            )


def _guard() -> AnyResponse | None:
    if request.endpoint in PUBLIC_ENDPOINTS or request.blueprint in PUBLIC_BLUEPRINTS:
        return None
    api = request.path.startswith("/api")
    if request.endpoint is None and not api:
        return None
    if request.path == "/" and "key" in request.args:
        if not _matches(_key_in(request.args["key"].strip()), meneur().key):
            _turn_away(guessed=True)
        return paired(url_for("setup.home"))

    scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        if not _matches(bearer.strip(), meneur().key):
            _turn_away(guessed=True)
        g.referee = True
        return None
    # No cookie under /api, so that another site cannot ride on one.
    cookie = None if api else request.cookies.get(COOKIE)
    if cookie and (request.content_length or 0) <= limits.REQUEST_BYTES and (answer := once.first_answer()):
        return answer
    if _matches(cookie, _derived("cookie")):
        g.referee = True
    elif not api and (table := request.cookies.get(TABLE_COOKIE)):
        _admit_table(table)
    else:
        _turn_away(guessed=cookie is not None)
    check_form()
    return None


def install(app: Flask) -> None:
    app.extensions["brake"] = Brake()
    app.before_request(_guard)
