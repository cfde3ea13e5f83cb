"""The referee's page, which serves the round in progress, the other actions and corrections."""

from functools import partial
from typing import Any

from flask import Blueprint, Response, after_this_request, redirect, render_template, request, url_for
from markupsafe import Markup
from msgspec import structs
from werkzeug import Response as AnyResponse

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.play import lobby, record, undo
from gm.play.drafts import Draft, live_draft, open_draft
from gm.play.game import Game, new_id
from gm.play.news import step_news
from gm.play.preview import preview
from gm.play.replay import Play
from gm.play.scene import scene_of
from gm.play.scope import Addition, address_of, scope_at
from gm.play.seating import seats_of
from gm.play.show import Show, replayable
from gm.rules.model import Join, Return
from gm.service import club
from gm.service.commands import Command, carry_out
from gm.web.game_pages import pages_of
from gm.web.http import renderings
from gm.web.http.access import form_token
from gm.web.http.assets import outdated_page
from gm.web.http.context import htmx, meneur, watch_link
from gm.web.http.language import A_YEAR, said
from gm.web.http.streams import live_view
from gm.web.http.transport import json_answer, json_body
from gm.web.self_running import caught_up
from gm.web.show import show_now

pages = Blueprint("referee", __name__, url_prefix="/games/<game_id>")

DEVICE_COOKIE = "tablet"
_GONE = say(
    "The game was changed from another screen, so what you were entering no longer applies. "
    "Look at the journal."
)


def device() -> str:
    """Returns the id of the referee's browser, to which its corrections and side forms belong."""
    return request.cookies.get(DEVICE_COOKIE, "")[: limits.ID_LENGTH]


def way_into(game: Game) -> str:
    """Returns a game's address. At a club's table a new one is first announced, unless its lobby does so."""
    in_lobby = lobby.is_open(game) and game.play.dealt
    announced = game.settings.table_number and not game.timeline.length and not in_lobby
    return url_for("referee.layout" if announced else "referee.play", game_id=game.id)


def _next_game(game: Game) -> str:
    """Returns the address of the game that the table has gone on to, if it has."""
    following = meneur().games.rematch_to_follow(game)
    return way_into(following) if following else ""


def _state(draft: Draft, problem: str) -> dict[str, object]:
    """Returns what the page's script needs of a view: `State` in static/js/referee/state.js."""
    form, game = None if draft.mode == "remove" else draft.form, draft.game
    return {
        "scope": address_of(draft.scope),
        "log": game.timeline.length,
        "revision": game.revision,
        "author": game.authorship(draft.scope),
        "receipts": game.settings.receipts,
        "fields": draft.visible,
        "reshaping": form.reshaping if form else (),
        "revealed": bool(form and draft.live and form.revealed),
        "needs": form.needs if form else (),
        "problem": problem,
        "next": _next_game(game),
    }


def _at_the_door(draft: Draft) -> list[str]:
    """Returns the names of those whom this view offers to seat."""
    game, table = draft.game, draft.game.play.position.table
    if draft.live:
        return list(game.settings.newcomers.values())
    if draft.tag == Return.tag():
        return [player.name for player in table.players if player.id in table.left]
    return [draft.fields.get("name", "")] if draft.tag == Join.tag() else []


def _render(
    draft: Draft, connected: frozenset[str], show: Show | None, speaker: bool, elsewhere: dict[str, int]
) -> str:
    game, play = draft.game, draft.game.play
    ahead, played = preview(draft), play.steps[draft.number - 1 : draft.number]
    past = None if draft.mode == "add" else play.with_actions(play.record.actions[: draft.number - 1])
    everyone = (*ahead.play.position.table.players, *play.position.table.players)
    problem = said(ahead.problem.phrase, {p.id: p.name for p in everyone}) if ahead.problem else ""
    in_lobby = draft.live and lobby.is_open(game)
    return render_template(
        "referee/lobby.html" if in_lobby else [f"{game.game_type.key}/referee.html", "referee/live.html"],
        address=watch_link(game) if in_lobby else None,
        game=game,
        draft=draft,
        form=None if draft.mode == "remove" else draft.form,
        state=_state(draft, problem),
        scene=scene_of(game, past) if past else renderings.scene(game),
        preview=ahead,
        alternatives={
            choice: scene_of(game, result) if isinstance(result, Play) else None
            for choice, result in draft.alternatives.items()
        },
        # A correction can speak of a player who arrives later, or who no longer arrives.
        everyone=seats_of(tuple({player.id: player for player in everyone}.values()), game.game_type.animals),
        original=step_news(game, played[0]) if played else None,
        connected=connected,
        elsewhere=elsewhere,
        show=show and show.at_the_referees(),
        speaker=speaker,
        reopenable=lobby.can_reopen(game),
        undoable=bool(game.timeline.done or undo.step_back(game)),
        replayable=replayable(game),
        **pages_of(game.game_type).referee_values(meneur(), draft),
    )


def _draft(game: Game, scope: str | None) -> Draft | None:
    try:
        draft = open_draft(game, scope_at(scope, device())) if scope else live_draft(game)
    except Refusal:
        return None
    return None if scope and draft.mode == "add" and game.over else draft


def _alike(game: Game, scope: str | None) -> int | None:
    """Returns how many actions of a side form's kind are recorded; None for any other form."""
    if scope and isinstance(form := scope_at(scope, ""), Addition):
        return sum(action.tag() == form.tag for action in game.timeline.actions)
    return None


def _view(game: Game, scope: str | None, alike: int | None = None) -> dict[str, Any]:
    """Returns a page's view. A side form that opened at `alike` closes once another screen records one."""
    draft = _draft(game, scope)
    if draft is None or alike not in (None, _alike(game, scope)):
        return {
            "go": url_for("referee.play", game_id=game.id),
            "why": said(_GONE),
            "receipts": game.settings.receipts,
        }
    connected = meneur().games.hub.connected(game)
    show, speaker = show_now(game) if draft.live else None, game.settings.speaker == device()
    elsewhere = club.playing_elsewhere(meneur(), game, _at_the_door(draft))
    key = ("referee", draft.scope, connected, form_token(), bool(show), speaker, *elsewhere.items())
    return {
        "html": renderings.shared(game, key, lambda: _render(draft, connected, show, speaker, elsewhere)),
        "revision": game.revision,
    }


def _name_the_device(response: Response) -> Response:
    response.set_cookie(DEVICE_COOKIE, new_id(), A_YEAR, httponly=True, samesite="Lax")
    return response


def referee_page(game: Game, scope: str | None = None, panel: str = "") -> str:
    # A page load shows what lies outside the game too, such as a word list made a moment ago.
    renderings.forget(game)
    if not device():
        after_this_request(_name_the_device)
    live = Markup(_view(game, scope)["html"])
    return render_template(
        "referee/page.html", game=game, scope=scope, alike=_alike(game, scope), live=live, panel=Markup(panel)
    )


@pages.get("")
@pages.get("/edit/<scope>")
def play(game_id: str, scope: str | None = None) -> str | AnyResponse:
    game = meneur().games.get(game_id)
    if htmx:
        # A panel's form has led back to the game: the panel has nothing more to show.
        return ""
    if game.gave_way and (following := _next_game(game)):
        return redirect(following)
    if _draft(game, scope) is None:
        return redirect(url_for(".play", game_id=game_id))
    return referee_page(game, scope)


@pages.get("/layout")
def layout(game_id: str) -> str | AnyResponse:
    game = meneur().games.get(game_id)
    if game.gave_way:
        return redirect(url_for(".play", game_id=game_id))
    return render_template("referee/layout.html", game=game, scene=renderings.scene(game))


@pages.get("/live")
def live(game_id: str) -> Response:
    scope, alike = request.args.get("scope"), request.args.get("alike", type=int)
    return live_view(meneur().games.get(game_id), lambda game: _view(game, scope, alike), referee=True)


@pages.post("/commands")
def command(game_id: str) -> Response:
    """Carries out a command. The page learns what came of it from its stream."""
    # A page keeps its commands after this status, and reloads.
    if outdated_page():
        raise Refusal("forbidden", say("Meneur has been updated. Reload this page."))
    game = meneur().games.get(game_id)
    own = pages_of(game.game_type)
    asked: Command = record.convert(json_body(), own.any_command)
    try:
        carry_out(meneur(), game_id, structs.replace(asked, device=device()), partial(own.prepare, meneur()))
    except Refusal as refusal:
        refusal.names = {**game.play.position.table.names, **refusal.names}
        raise
    caught_up(meneur().games.get(game_id))
    return json_answer({})
