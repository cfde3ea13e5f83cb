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
from gm.play import dealt, lobby, phones, record
from gm.play.game import Game
from gm.play.show import Show
from gm.service import club
from gm.service.games import fingerprint
from gm.text import name_key
from gm.web.game_pages import pages_of
from gm.web.http import renderings
from gm.web.http.context import meneur, qr_code, watch_link
from gm.web.http.failures import status_of, wants_json
from gm.web.http.language import A_YEAR, said
from gm.web.http.streams import event_stream, facts, live_view
from gm.web.http.transport import json_answer, json_body
from gm.web.pages.recap import recap_page
from gm.web.self_running import caught_up
from gm.web.show import show_now

pages = Blueprint("watch", __name__, url_prefix="/w/<token>")

COOKIE = "device"
WATCHER_COOKIE = "me"


class Entry(Struct):
    field: Literal["seat", "name", "text", "vote"]
    value: str
    round: Annotated[str, Meta(max_length=limits.KEY_LENGTH)] = ""


def _device() -> str:
    """Returns the fingerprint of this phone's cookie. A backup holds it, and cannot take a seat with it."""
    cookie = request.cookies.get(COOKIE)
    return fingerprint(cookie) if cookie else ""


def _visited(token: str) -> Game:
    """Returns the game, and notes that this phone is there: its stream can outlive it by minutes."""
    game = meneur().games.watched(token)
    if player := phones.seat_of(game, _device()):
        meneur().games.hub.hear(game, player)
    return game


def _watcher(name: str) -> str:
    """Returns what a watching phone keeps of the player it follows: a name holds in the next game."""
    return fingerprint(name_key(name))


def _followed(game: Game, page: str) -> str | None:
    """Returns a phone's player: the one whose seat it has, even in a game on paper, or whom it chose."""
    if page != "phone":
        return None
    table, device, chosen = game.play.position.table, _device(), request.cookies.get(WATCHER_COOKIE)
    held = (player for player in (*table.present, *table.left) if game.seats.get(player) == device)
    watched = (player for player, name in table.names.items() if chosen and _watcher(name) == chosen)
    return next(held, None) or next(watched, None)


def _render_phone(
    game: Game, player: str | None, followed: str | None, show: Show | None, newcomer: str
) -> str:
    scene = renderings.scene(game)
    seat = scene.seats.get(followed or "")
    ranks = {other.id: scene.facts[other.id]["rank"] for other in scene.present}
    ranked = scene.rounds and seat and seat.id in scene.game_type.story.honoured(ranks)
    entering, prompt = game.settings.phones and not game.over, None
    if entering and player:
        prompt = phones.prompt(game, renderings.live_form(game), player, _device())
    return render_template(
        "watch/lobby.html" if scene.in_lobby else _template(game, "phone"),
        newcomer=newcomer,
        table_number=game.settings.table_number,
        scene=scene,
        show=show,
        seat=seat,
        seated=bool(player),
        claiming=entering and not player,
        taken=frozenset(game.seats),
        nothing_seen=lobby.nothing_seen(game),
        way_in=lobby.way_in(game),
        late=dealt.late_seats(game),
        prompt=prompt,
        rank=ranks[seat.id] if seat and ranked else None,
    )


def _ready(game: Game) -> str:
    if not game.settings.phones:
        return ""
    return renderings.shared(
        game, "ready", lambda: render_template("watch/ready.html", scene=renderings.scene(game))
    )


def _render_screen(game: Game, address: str, show: Show | None) -> str:
    return render_template(
        _template(game, "screen"), scene=renderings.scene(game), show=show, address=address
    )


def _template(game: Game, name: str) -> list[Any]:
    return [f"{game.game_type.key}/{name}.html", f"watch/{name}.html"]


def _view(game: Game, page: str) -> dict[str, Any]:
    followed = _followed(game, page)
    if following := club.game_to_follow(meneur(), game, followed):
        return {"go": url_for(f"watch.{page}", token=following.token)}
    show = show_now(game)
    if page == "screen":
        address = watch_link(game)
        html = renderings.shared(
            game, (page, address, bool(show)), lambda: _render_screen(game, address, show)
        )
    else:
        player = phones.seat_of(game, _device())
        newcomer = game.settings.newcomers.get(_device(), "")
        key = (page, player, followed, bool(show), newcomer)
        html = renderings.shared(game, key, lambda: _render_phone(game, player, followed, show, newcomer))
    return {"html": html}


def _page(token: str, page: str) -> AnyResponse:
    game = _visited(token)
    if wants_json() and not club.game_to_follow(meneur(), game, _followed(game, page)):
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
    if "me" not in request.args:
        return _page(token, "phone")
    seats = renderings.scene(meneur().games.watched(token)).seats.values()
    name = next((seat.name for seat in seats if str(seat.number) == request.args["me"]), "")
    response = redirect(url_for(".phone", token=token), 303)
    response.set_cookie(WATCHER_COOKIE, _watcher(name), A_YEAR, path="/w", httponly=True, samesite="Lax")
    return response


@pages.get("/private")
def private(token: str) -> Response:
    game = _visited(token)
    player = phones.seat_of(game, _device())
    if player is None:
        raise Refusal("forbidden", say("This phone has no seat. Choose your name first."))
    if lobby.is_open(game):
        raise Refusal("closed", say("The game has not begun yet."))
    return json_answer({"part": pages_of(game.game_type).private_part(game, player) or abort(404)})


@pages.get("/screen")
def screen(token: str) -> AnyResponse:
    return _page(token, "screen")


@pages.get("/live/<any(phone, screen):page>")
def live(token: str, page: str) -> Response:
    if page == "screen":
        return live_view(_visited(token), lambda game: _view(game, page), tv=True)
    return live_view(_visited(token), lambda game: _view(game, page), device=_device(), ready=_ready)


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
            return phones.claim(old, device, entry.value) if entry.value else phones.give_up(old, device)
        if entry.field == "name":
            return lobby.ask(old, device, entry.value)
        return phones.enter(old, device, entry.round, entry.field, entry.value)

    try:
        caught_up(games.change(game.id, entered))
    except Refusal as refusal:
        return json_answer(
            refusal.as_json(said(refusal.phrase, game.play.position.table.names)), status_of(refusal)
        )
    _visited(token)
    return json_answer({})
