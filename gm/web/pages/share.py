"""The panel that brings phones and a TV into a game."""

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from gm.play import phones
from gm.web.http.context import meneur
from gm.web.pages.panels import panel

pages = Blueprint("share", __name__, url_prefix="/games/<game_id>")


@pages.get("/share")
def show(game_id: str) -> Response:
    return panel("panels/share.html", meneur().games.get(game_id))


@pages.post("/phones")
def switch_phones(game_id: str) -> Response:
    meneur().games.change(game_id, lambda old: phones.switch(old, bool(request.form.get("on"))))
    return redirect(url_for(".show", game_id=game_id), 303)


@pages.get("/seats")
def seats(game_id: str) -> Response:
    game = meneur().games.get(game_id)
    return panel("panels/seats.html", game, connected=meneur().games.hub.connected(game))


@pages.post("/seats")
def free_seat(game_id: str) -> Response:
    meneur().games.change(game_id, lambda old: phones.free(old, request.form.get("player", "")))
    return redirect(url_for(".seats", game_id=game_id), 303)


@pages.post("/code")
def switch_code(game_id: str) -> Response:
    meneur().games.change(game_id, lambda old: old.with_settings(keeps_code=bool(request.form.get("on"))))
    return redirect(url_for(".show", game_id=game_id), 303)
