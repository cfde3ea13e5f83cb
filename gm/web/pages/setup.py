"""The home page, and setting up a game."""

from typing import Any

import msgspec
from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from gm import limits
from gm.errors import Refusal, bad_record
from gm.games import GAME_TYPES
from gm.i18n.phrases import say
from gm.play import record
from gm.rules.game_type import GameType
from gm.service import rematch as rematches
from gm.text import name_key
from gm.web.game_pages import Typed, pages_of
from gm.web.http.context import meneur
from gm.web.http.failures import refused

pages = Blueprint("setup", __name__)


GROUPS_OFFERED = 5
REGULARS_OFFERED = 16


@pages.get("/")
def home() -> str:
    return render_template("home.html", page=meneur().history.page(6, in_progress=True))


def _kind(key: str) -> GameType:
    return GAME_TYPES.get(key) or abort(404)


def _offers(game_type: GameType, typed: Typed) -> dict[str, Any]:
    groups = meneur().history.groups()
    most = limits.CLASS_SIZE if game_type.rules.most > 12 else game_type.rules.most
    regulars = {name_key(name): name for names in groups if len(names) <= 12 for name in names}
    return {
        "game_type": game_type,
        "typed": typed,
        "groups": [names for names in groups if game_type.rules.fewest <= len(names) <= most][
            :GROUPS_OFFERED
        ],
        "regulars": list(regulars.values())[:REGULARS_OFFERED],
        **pages_of(game_type).setup_values(typed),
    }


@pages.route("/new/<key>", methods=["GET", "POST"])
def new(key: str) -> str | Response:
    game_type, typed = _kind(key), request.form
    if request.method != "POST":
        return render_template("setup/page.html", **_offers(game_type, MultiDict()))
    try:
        players = pages_of(game_type).players(typed)
        numbered = [{"id": f"p{seat}", **player} for seat, player in enumerate(players, 1)]
        value = {
            "format": record.FORMAT,
            "game": key,
            "players": numbered,
            "options": _options(game_type, typed),
        }
        game = meneur().games.create(record.read(value))
    except Refusal as refusal:
        return refused("setup/page.html", refusal, **_offers(game_type, typed))
    return redirect(url_for("referee.layout", game_id=game.id), 303)


def _options(game_type: GameType, typed: Typed) -> Any:
    given = {
        name: text
        for name in game_type.rules.options.__struct_fields__
        if (text := typed.get(name, "").strip())
    }
    try:
        return msgspec.to_builtins(msgspec.convert(given, game_type.rules.options, strict=False))
    except msgspec.ValidationError:
        raise bad_record(say("A house rule has a value that it cannot take. Numbers start at 1.")) from None


@pages.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> Response:
    game = rematches.rematch(meneur().games, game_id)
    if game is None:
        return redirect(url_for(".new", key=meneur().games.get(game_id).game_type.key), 303)
    return redirect(url_for("referee.layout", game_id=game.id), 303)
