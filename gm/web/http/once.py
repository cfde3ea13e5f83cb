"""Every form is safe to send twice: the second time gets the first one's answer, and does nothing."""

import secrets
import threading
import time
from dataclasses import dataclass, field

from flask import Flask, Response, current_app, g, request

from gm.service.games import fingerprint

FIELD = "once"
SECONDS_KEPT = 600
MOST_KEPT = 500


@dataclass
class _Sending:
    expires: float = field(default_factory=lambda: time.monotonic() + SECONDS_KEPT)
    # Held while the form is being dealt with, so that a double tap waits for the answer.
    lock: threading.Lock = field(default_factory=threading.Lock)
    answer: tuple[int, list[tuple[str, str]]] | None = None


def _sendings() -> dict[str, _Sending]:
    known: dict[str, _Sending] = current_app.extensions["sendings"]
    return known


def _key() -> str | None:
    """Returns a fingerprint of the form being sent, values included, or None if this is not one."""
    # Reading the form consumes the body, which under /api is JSON whatever its content type says.
    if request.method != "POST" or request.path.startswith("/api") or not request.form.get(FIELD):
        return None
    files = [(name, file.filename) for name, file in request.files.items()]
    return fingerprint(request.full_path, list(request.form.items(multi=True)), files)


def _answer(sending: _Sending) -> Response | None:
    if sending.answer is None or sending.expires < time.monotonic():
        return None
    return Response("", *sending.answer)


def first_answer() -> Response | None:
    """Returns the answer that this form already got, if any.

    The access check asks, since a form that has renewed the key no longer carries a valid one.
    """
    sending = _sendings().get(_key() or "")
    if sending is None:
        return None
    with sending.lock:
        return _answer(sending)


def install(app: Flask) -> None:
    app.extensions["sendings"] = {}
    app.add_template_global(lambda: secrets.token_hex(16), "once")

    @app.before_request
    def claim() -> Response | None:
        if not ((g.get("referee") or g.get("table")) and (key := _key())):
            return None
        sendings = _sendings()
        for oldest in list(sendings)[:-MOST_KEPT]:
            sendings.pop(oldest, None)
        sending = sendings.setdefault(key, _Sending())
        sending.lock.acquire()
        g.sending = sending
        return _answer(sending)

    @app.after_request
    def keep_answer(response: Response) -> Response:
        # A form that has changed something answers by sending the browser on.
        if "sending" in g and (response.location or "HX-Redirect" in response.headers):
            kept = ("Location", "HX-Redirect", "Set-Cookie")
            g.sending.answer = response.status_code, [pair for pair in response.headers if pair[0] in kept]
        return response

    @app.teardown_request
    def release(_: BaseException | None) -> None:
        if sending := g.pop("sending", None):
            sending.lock.release()
