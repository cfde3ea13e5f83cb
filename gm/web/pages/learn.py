"""A game in four pictures, then its rules. The page shows nothing stored, so anyone may open it."""

from flask import Blueprint, abort, render_template

from gm.games import GAME_TYPES

pages = Blueprint("learn", __name__)


@pages.get("/learn/<key>")
def show(key: str) -> str:
    return render_template("learn/page.html", game_type=GAME_TYPES.get(key) or abort(404))
