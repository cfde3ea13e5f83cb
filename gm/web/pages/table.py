"""A table's link: handing it out, opening it and withdrawing it."""

from flask import Blueprint, Response, redirect, url_for
from werkzeug import Response as AnyResponse

from gm.service import table_links
from gm.web.http import access
from gm.web.http.context import edition, meneur, qr_code
from gm.web.pages.setup import open_game

pages = Blueprint("table", __name__)


@pages.get("/t/<token>")
def enter(token: str) -> AnyResponse:
    """Admits this browser to the table, and sends it to the table's latest game."""
    game = meneur().games.get(access.games_at_table(token)[-1])
    # Nobody has yet been shown how to lay out a game that the evening's page started.
    fresh = game.settings.table_number and not game.timeline.length
    response = open_game(game) if fresh else redirect(url_for("referee.play", game_id=game.id), 303)
    access.keep_cookie(response, access.TABLE_COOKIE, token)
    return response


@pages.get("/games/<game_id>/table.svg")
def code(game_id: str) -> Response:
    return qr_code(edition().table_link(meneur().games.get(game_id)) or "")


@pages.post("/games/<game_id>/table/withdraw")
def withdraw(game_id: str) -> AnyResponse:
    table_links.withdraw(meneur(), game_id)
    return redirect(url_for("share.show", game_id=game_id, withdrawn=1), 303)
