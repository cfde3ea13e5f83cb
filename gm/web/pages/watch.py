"""What a watch link leads to. Its token opens one game, and only its public side."""

import secrets
from typing import Annotated, Any, Literal

from flask import Blueprint, Response, abort, make_response, redirect, render_template, request, url_for
from markupsafe import Markup
from msgspec import Meta, Struct
from werkzeug import Response as AnyResponse

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.play import phones, record
from gm.play.drafts import live_draft
from gm.play.game import Game
from gm.play.scene import Scene
from gm.service.games import fingerprint
from gm.web.http import renderings
from gm.web.http.context import meneur, qr_code, watch_link
from gm.web.http.failures import status_of, wants_json
from gm.web.http.language import A_YEAR, language, said
from gm.web.http.streams import event_stream, facts, live_view
from gm.web.http.transport import json_answer, json_body
from gm.web.pages.recap import recap_page

pages = Blueprint("watch", __name__, url_prefix="/w/<token>")

COOKIE = "device"


class Entry(Struct):
    field: Literal["seat", "text", "vote"]
    value: str
    round: Annotated[str, Meta(max_length=limits.KEY_LENGTH)] = ""


def _device() -> str:
    """Stored as a fingerprint, so that a backup cannot take anyone's seat."""
    cookie = request.cookies.get(COOKIE)
    return fingerprint(cookie) if cookie else ""


def _visited(token: str) -> Game:
    """Only a request shows that a phone is there: its stream can outlive it by minutes."""
    game = meneur().games.watched(token)
    if player := phones.seat_of(game, _device()):
        meneur().games.hub.hear(game, player)
    return game


def _seat_panel(game: Game) -> str:
    """The one part of a phone's page that differs by phone: its own seat and its own entries."""
    if not game.settings.phones or game.over:
        return ""
    scene, device = renderings.scene(game), _device()
    player = phones.seat_of(game, device)
    if player is None:
        return render_template("watch/claim.html", scene=scene, taken=set(game.seats))
    form = renderings.shared(game, "form", lambda: live_draft(game).form)
    prompt = phones.prompt(game, form, player, device)
    return render_template(_template(scene, "seat"), scene=scene, seat=scene.seats[player], prompt=prompt)


def _template(scene: Scene, name: str) -> list[Any]:
    return [f"{scene.game_type.key}/{name}.html", f"watch/{name}.html"]


def _view(game: Game, page: str) -> dict[str, Any]:
    if sequel := meneur().games.sequel(game):
        return {"go": url_for(f"watch.{page}", token=sequel.token)}
    scene, address = (
        renderings.scene(game),
        watch_link(game) if page == "screen" else None,
    )
    common = renderings.shared(
        game,
        (page, language(), address),
        lambda: render_template(_template(scene, page), scene=scene, address=address),
    )
    return {"html": common if page == "screen" else _seat_panel(game) + common}


def _page(token: str, page: str) -> AnyResponse:
    game = _visited(token)
    if wants_json() and not meneur().games.sequel(game):
        return json_answer(facts(game))
    view = _view(game, page)
    if "go" in view:
        return redirect(view["go"])
    response = make_response(
        render_template("watch/page.html", scene=renderings.scene(game), page=page, live=Markup(view["html"]))
    )
    # Set before any seat is claimed, so that the stream about to open already knows this phone.
    if COOKIE not in request.cookies:
        response.set_cookie(COOKIE, secrets.token_hex(16), A_YEAR, path="/w", httponly=True, samesite="Lax")
    return response


@pages.get("")
def phone(token: str) -> AnyResponse:
    return _page(token, "phone")


@pages.get("/screen")
def screen(token: str) -> AnyResponse:
    return _page(token, "screen")


@pages.get("/live/<any(phone, screen):page>")
def live(token: str, page: str) -> Response:
    return live_view(_visited(token), lambda game: _view(game, page))


@pages.get("/events")
def events(token: str) -> Response:
    return event_stream(meneur().games.watched(token))


@pages.get("/qr.svg")
def code(token: str) -> Response:
    return qr_code(watch_link(meneur().games.watched(token)))


@pages.get("/rules")
def rules(token: str) -> str:
    return render_template("watch/rules.html", scene=renderings.scene(meneur().games.watched(token)))


@pages.get("/recap")
def recap(token: str) -> str:
    return recap_page(meneur().games.watched(token), for_referee=False)


@pages.post("/entries")
def enter(token: str) -> Response:
    games, device = meneur().games, _device()
    game = games.watched(token)
    # Another site cannot send JSON with this phone's cookie.
    if not request.is_json:
        abort(403)
    if not device:
        raise Refusal(
            "forbidden",
            say("This phone has lost its seat. Reload the page, and ask the referee to free your seat."),
        )
    entry = record.convert(json_body(), Entry)

    def entered(old: Game) -> Game:
        if entry.field == "seat":
            return phones.claim(old, device, entry.value)
        return phones.enter(old, device, entry.round, entry.field, entry.value)

    try:
        games.change(game.id, entered)
    except Refusal as refusal:
        return json_answer(
            refusal.as_json(said(refusal.phrase, game.play.position.table.names)), status_of(refusal)
        )
    return json_answer(_view(_visited(token), "phone"))
