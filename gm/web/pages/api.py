"""The JSON routes that scripts use."""

from typing import Annotated, Any, Literal

from flask import Blueprint, Response, url_for
from msgspec import Meta, Struct

from gm import limits
from gm.play import record
from gm.play.corrections import Edit, Mode
from gm.play.game import Game
from gm.service import changes
from gm.service.games import fingerprint
from gm.web.http.context import base_url, meneur
from gm.web.http.transport import accepts, json_answer, json_body

pages = Blueprint("api", __name__, url_prefix="/api/games")


class Command(Struct):
    key: Annotated[str, Meta(min_length=1, max_length=limits.KEY_LENGTH)]
    version: int


class ActionCommand(Command):
    action: Any


def _game(game: Game, status: int = 200) -> Response:
    paths = {
        "referee": url_for("referee.play", game=game.id),
        "watch": url_for("watch.phone", token=game.token),
        "screen": url_for("watch.screen", token=game.token),
        "events": url_for("watch.events", token=game.token),
    }
    base = base_url()
    body = {
        "id": game.id,
        "version": game.version,
        "record": record.write(game.play.record),
        "report": game.report,
        "urls": {name: base + path for name, path in paths.items()},
    }
    return json_answer(body, status)


@pages.post("")
@accepts(limits.RECORD_BYTES)
def create() -> Response:
    return _game(meneur().games.create(record.read(json_body())), 201)


@pages.get("/<game>")
def show(game: str) -> Response:
    return _game(meneur().games.get(game))


@pages.post("/<game>/actions")
def add(game: str) -> Response:
    return _edit(game, "add", 0)


@pages.put("/<game>/actions/<int:number>")
def correct(game: str, number: int) -> Response:
    return _edit(game, "replace", number)


def _edit(game: str, mode: Mode, number: int) -> Response:
    games = meneur().games
    body = record.convert(json_body(), ActionCommand)
    edit = Edit(mode, number, record.read_action(games.get(game).game_type, body.action))
    request = (body.key, fingerprint(mode, str(number), body.action))
    return _game(games.command(game, request, body.version, lambda old: changes.edit(old, edit)))


@pages.post("/<game>/<any(undo, redo):verb>")
def travel(game: str, verb: Literal["undo", "redo"]) -> Response:
    body = record.convert(json_body(), Command)
    request = (body.key, verb)
    return _game(meneur().games.command(game, request, body.version, lambda old: changes.travel(old, verb)))
