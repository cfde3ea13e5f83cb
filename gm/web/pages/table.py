"""A table's link: handing it out, opening it and withdrawing it."""

from flask import Blueprint, Response, redirect, url_for
from werkzeug import Response as AnyResponse

from gm.service import table_links
from gm.web.http import access
from gm.web.http.context import edition, meneur, qr_code
from gm.web.pages.referee import way_into

pages = Blueprint("table", __name__)


@pages.get("/t/<token>")
def enter(token: str) -> AnyResponse:
    """Admits this browser to the table, and sends it to the table's latest game."""
    game = meneur().games.get(access.games_at_table(token)[-1])
    response = redirect(way_into(game), 303)
    access.keep_cookie(response, access.TABLE_COOKIE, token)
    return response


@pages.get("/games/<game_id>/table.svg")
def code(game_id: str) -> Response:
    return qr_code(edition().table_link(meneur().games.get(game_id)) or "")


@pages.post("/games/<game_id>/table/withdraw")
def withdraw(game_id: str) -> AnyResponse:
    table_links.withdraw(meneur(), game_id)
    return redirect(url_for("share.show", game_id=game_id, withdrawn=1), 303)
