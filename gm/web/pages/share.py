"""The panel that brings phones and a TV into a game."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from gm.play import phones
from gm.web.http import addresses
from gm.web.http.context import base_url, is_local, link, meneur, site
from gm.web.pages.panels import panel

pages = Blueprint("share", __name__, url_prefix="/games/<game_id>")


@pages.get("/share")
def show(game_id: str) -> Response:
    game = meneur().games.get(game_id)
    return panel(
        "panels/share.html",
        game,
        watch=link("watch.phone", token=game.token),
        screen=link("watch.screen", token=game.token),
        unreachable=is_local(base_url()) and not site().public_url,
        loopback_only=site().host not in addresses.EVERYWHERE,
        candidates=[] if site().public_url else addresses.candidates(site().host),
    )


@pages.post("/share")
def choose_address(game_id: str) -> Response:
    if request.form["address"] not in addresses.candidates(site().host):
        abort(400)
    meneur().choose_address(request.form["address"])
    return redirect(url_for(".show", game_id=game_id), 303)


@pages.post("/phones")
def switch_phones(game_id: str) -> Response:
    meneur().games.change(game_id, lambda old: phones.switch(old, bool(request.form.get("on"))))
    return redirect(url_for(".show", game_id=game_id), 303)
