"""Choosing which of the computer's addresses goes into the players' QR code."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from gm.web.http.context import edition, meneur

pages = Blueprint("invitation", __name__, url_prefix="/games/<game_id>")


def take_address() -> None:
    if request.form["address"] not in edition().candidates():
        abort(400)
    meneur().choose_address(request.form["address"])


@pages.post("/share")
def choose_address(game_id: str) -> Response:
    take_address()
    return redirect(url_for("share.show", game_id=game_id), 303)
