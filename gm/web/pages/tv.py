"""Bringing a TV in without typing a long link: it shows a short code, which the referee enters."""

import secrets
import time
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, current_app, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from gm.errors import Refusal, bad_record
from gm.i18n.phrases import say
from gm.web.http.context import meneur
from gm.web.http.language import language, message
from gm.web.http.transport import json_answer
from gm.web.pages.history import period_and_game_type
from gm.web.pages.panels import panel

pages = Blueprint("tv", __name__)

SECONDS_VALID = 600
MOST_WAITING = 50
DIGITS = 6


@dataclass
class _Waiting:
    code: str
    expires: float = field(default_factory=lambda: time.monotonic() + SECONDS_VALID)
    destination: str | None = None


def _waiting() -> dict[str, _Waiting]:
    """Returns the waiting TVs, less the expired, by a ticket that only that TV knows."""
    waiting: dict[str, _Waiting] = current_app.extensions.setdefault("tvs", {})
    for age, (ticket, tv) in enumerate(reversed(list(waiting.items()))):
        if age >= MOST_WAITING or tv.expires < time.monotonic():
            waiting.pop(ticket, None)
    return waiting


@pages.get("/tv")
def wait() -> str | Response:
    """Shows a TV its code. Asked with a ticket, says where to go: back here if it has expired."""
    waiting = _waiting()
    if "ticket" in request.args:
        tv = waiting.get(request.args["ticket"])
        return json_answer({"go": tv.destination if tv else url_for(".wait")})
    taken, ticket = {tv.code for tv in list(waiting.values())}, secrets.token_hex(16)
    while (code := f"{secrets.randbelow(10**DIGITS):0{DIGITS}}") in taken:
        pass
    waiting[ticket] = _Waiting(code)
    return render_template("watch/tv.html", code=code, ticket=ticket)


def _send_tv(destination: str) -> None:
    """Sends there the TV that shows the code in the form."""
    code = "".join(request.form.get("code", "").split())
    tv = next((tv for tv in list(_waiting().values()) if tv.code == code and not tv.destination), None)
    if tv is None:
        raise bad_record(say("No TV is showing this code. Check it on the TV."))
    tv.destination = destination


@pages.post("/games/<game_id>/tv")
def connect(game_id: str) -> Response:
    game = meneur().games.get(game_id)
    try:
        _send_tv(url_for("watch.screen", token=game.token, lang=language()))
    except Refusal as refusal:
        return panel("panels/share.html", game, refusal)
    return redirect(url_for("share.show", game_id=game_id, connected=1), 303)


@pages.route("/ranking/<token>/tv", methods=["GET", "POST"])
def connect_ranking(token: str) -> str | Response:
    meneur().groups.with_token(token)
    period, kind = period_and_game_type()
    screen: dict[str, Any] = {"token": token, "period": period or None, "kind": kind or None}
    if request.method != "POST":
        return render_template("club/tv.html", screen=screen, connected="connected" in request.args)
    try:
        _send_tv(url_for("club.screen", lang=language(), **screen))
    except Refusal as refusal:
        return make_response(render_template("club/tv.html", screen=screen, tv_error=message(refusal)), 422)
    return redirect(url_for(".connect_ranking", connected=1, **screen), 303)
