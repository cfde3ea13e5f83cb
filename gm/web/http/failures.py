"""Every failure as a sentence: JSON for scripts, a fragment for htmx, a page for people."""

from flask import Flask, Response, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say
from gm.play.record import NotJson
from gm.web.http.context import htmx
from gm.web.http.language import message
from gm.web.http.transport import json_answer

_STATUS = {
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    **dict.fromkeys(("stale", "key_reused", "closed", "seat_taken"), 409),
    "too_many_attempts": 429,
    **dict.fromkeys(("damaged", "bad_database"), 500),
    "storage": 507,
}

_PROTOCOL: dict[int | None, tuple[str, Phrase]] = {
    404: ("not_found", say("There is nothing at this address.")),
    405: ("bad_method", say("This address does not take that kind of request.")),
    413: ("too_large", say("This is too large for Meneur. Nothing was saved.")),
    500: ("server_error", say("Meneur ran into an internal error. What was confirmed before is safe.")),
}


def status_of(refusal: Refusal) -> int:
    return 400 if isinstance(refusal, NotJson) else _STATUS.get(refusal.code, 422)


def wants_json() -> bool:
    accepted = request.accept_mimetypes.best_match(("text/html", "application/json"))
    return request.path.startswith("/api") or request.is_json or accepted == "application/json"


def refused(template: str, refusal: Refusal, **values: object) -> Response:
    """The same form again, with the cause above what was entered."""
    return make_response(render_template(template, error=message(refusal), **values), status_of(refusal))


def _answer(refusal: Refusal, status: int) -> Response:
    if wants_json():
        response = json_answer(refusal.as_json(message(refusal)), status)
    else:
        template = "parts/error.html" if htmx else "unpaired.html" if status == 401 else "error.html"
        response = make_response(render_template(template, error=message(refusal), code=refusal.code), status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def install(app: Flask) -> None:
    @app.errorhandler(Refusal)
    def refusal(error: Refusal) -> Response:
        return _answer(error, status_of(error))

    @app.errorhandler(HTTPException)
    def protocol(error: HTTPException) -> Response:
        code, phrase = _PROTOCOL.get(error.code, ("bad_record", say("This request is malformed.")))
        return _answer(Refusal(code, phrase), error.code or 500)
