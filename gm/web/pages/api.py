"""The JSON routes that scripts use."""

from time import time
from typing import Annotated, Any, Literal

from flask import Blueprint, Response
from msgspec import Meta, Struct

from gm import limits
from gm.play import changes, record
from gm.play.corrections import Edit, LaterCards, Mode
from gm.play.game import Game
from gm.service.games import fingerprint
from gm.web.http.context import edition, link, meneur, watch_link
from gm.web.http.transport import accepts, json_answer, json_body

pages = Blueprint("api", __name__, url_prefix="/api/games")


class Body(Struct, kw_only=True):
    key: Annotated[str, Meta(min_length=1, max_length=limits.KEY_LENGTH)]
    version: int


class RemovalBody(Body, kw_only=True):
    later_cards: LaterCards = "keep"


class ActionBody(RemovalBody, kw_only=True):
    action: Any


def _game(game: Game, status: int = 200) -> Response:
    urls = {
        "referee": link("referee.play", game_id=game.id),
        "watch": watch_link(game),
        "screen": link("watch.screen", token=game.token),
        "events": link("watch.events", token=game.token),
    }
    if table := edition().table_link(game):
        urls["table"] = table
    body = {
        "id": game.id,
        "version": game.version,
        "record": record.write(game.play.record),
        "report": game.report,
        "urls": urls,
    }
    return json_answer(body, status)


@pages.post("")
@accepts(limits.RECORD_BYTES)
def create() -> Response:
    return _game(meneur().games.create(record.read(json_body())), 201)


@pages.get("/<game_id>")
def show(game_id: str) -> Response:
    return _game(meneur().games.get(game_id))


@pages.post("/<game_id>/actions")
def add(game_id: str) -> Response:
    return _edit(game_id, "add", 0)


@pages.put("/<game_id>/actions/<int:number>")
def correct(game_id: str, number: int) -> Response:
    return _edit(game_id, "replace", number)


@pages.post("/<game_id>/actions/<int:number>")
def insert(game_id: str, number: int) -> Response:
    return _edit(game_id, "insert", number)


@pages.delete("/<game_id>/actions/<int:number>")
def remove(game_id: str, number: int) -> Response:
    body = record.convert(json_body(), RemovalBody)
    return _apply(game_id, body, Edit("remove", number, None, body.later_cards), None)


def _edit(game_id: str, mode: Mode, number: int) -> Response:
    body = record.convert(json_body(), ActionBody)
    action = record.read_action(meneur().games.get(game_id).game_type, body.action)
    return _apply(game_id, body, Edit(mode, number, action, body.later_cards), body.action)


def _apply(game_id: str, body: Body, edit: Edit, as_sent: Any) -> Response:
    # Without the default, so that keys stored before `later_cards` existed still match.
    following = ("follow",) if edit.later_cards == "follow" else ()
    request = (body.key, fingerprint(edit.mode, str(edit.number), as_sent, *following))
    games = meneur().games
    return _game(
        games.change_once(game_id, request, body.version, lambda old: changes.edit(old, edit, time()))
    )


@pages.post("/<game_id>/<any(undo, redo):verb>")
def travel(game_id: str, verb: Literal["undo", "redo"]) -> Response:
    body, games = record.convert(json_body(), Body), meneur().games
    return _game(
        games.change_once(
            game_id, (body.key, verb), body.version, lambda old: changes.travel(old, verb, time())
        )
    )
