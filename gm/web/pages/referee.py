"""The referee's page. One page serves the round in progress, the other actions and corrections."""

from functools import partial
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response as AnyResponse

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.play import phones, record
from gm.play.drafts import Draft, live_draft, open_draft
from gm.play.game import Game
from gm.play.news import step_news
from gm.play.preview import preview
from gm.play.replay import Play
from gm.play.scene import scene_of
from gm.play.scope import parse_scope
from gm.play.seating import seats_of
from gm.service.commands import Command, carry_out
from gm.web.game_pages import pages_of
from gm.web.http import renderings
from gm.web.http.access import form_token
from gm.web.http.context import htmx, meneur
from gm.web.http.failures import status_of
from gm.web.http.language import said
from gm.web.http.streams import live_view
from gm.web.http.transport import json_answer, json_body

pages = Blueprint("referee", __name__, url_prefix="/games/<game_id>")

_GONE = say(
    "The game was changed from another screen, so what you were entering no longer applies. "
    "Look at the journal."
)


def _state(draft: Draft) -> dict[str, object]:
    """What static/referee.js needs in order to say exactly what the page shows."""
    form, game = None if draft.mode == "remove" else draft.form, draft.game
    return {
        "scope": str(draft.scope),
        "attempt": draft.attempt,
        "log": game.timeline.length,
        "revision": game.revision,
        "receipts": game.settings.receipts,
        "fields": draft.visible,
        "entries": phones.entries(draft),
        "layout": form.layout if form else (),
        "next": form.habits if form and draft.live and form.repeats else None,
    }


def _render(draft: Draft, connected: frozenset[str]) -> str:
    game, play = draft.game, draft.game.play
    ahead, played = preview(draft), play.steps[draft.number - 1 : draft.number]
    past = None if draft.mode == "add" else play.with_actions(play.record.actions[: draft.number - 1])
    everyone = (*ahead.play.position.table.players, *play.position.table.players)
    return render_template(
        [f"{game.game_type.key}/referee.html", "referee/live.html"],
        game=game,
        draft=draft,
        form=None if draft.mode == "remove" else draft.form,
        state=_state(draft),
        scene=scene_of(game, past) if past else renderings.scene(game),
        preview=ahead,
        alternatives={
            choice: scene_of(game, result) if isinstance(result, Play) else None
            for choice, result in draft.alternatives.items()
        },
        # A correction can speak of a player who arrives later, or who no longer arrives.
        everyone=seats_of(tuple({player.id: player for player in everyone}.values())),
        original=step_news(game, played[0]) if played else None,
        connected=connected,
        **pages_of(game.game_type).referee_values(meneur(), draft),
    )


def _draft(game: Game, scope: str | None) -> Draft | None:
    try:
        draft = open_draft(game, parse_scope(scope)) if scope else live_draft(game)
    except Refusal:
        return None
    return None if scope and draft.mode == "add" and game.over else draft


def _view(game: Game, scope: str | None) -> dict[str, Any]:
    draft = _draft(game, scope)
    if draft is None:
        return {
            "go": url_for("referee.play", game_id=game.id),
            "why": said(_GONE),
            "receipts": game.settings.receipts,
        }
    connected = meneur().games.hub.connected(game)

    key = ("referee", scope, connected, form_token())
    return {
        "html": renderings.shared(game, key, lambda: _render(draft, connected)),
        "revision": game.revision,
    }


def referee_page(game: Game, scope: str | None = None, panel: str = "") -> str:
    # A page load shows what lies outside the game too, such as a word list made a moment ago.
    renderings.forget(game)
    live = Markup(_view(game, scope)["html"])
    return render_template("referee/page.html", game=game, scope=scope, live=live, panel=Markup(panel))


@pages.get("")
@pages.get("/edit/<scope>")
def play(game_id: str, scope: str | None = None) -> str | AnyResponse:
    game = meneur().games.get(game_id)
    if htmx:
        # A panel's form has led back to the game: the panel has nothing more to show.
        return ""
    if _draft(game, scope) is None:
        return redirect(url_for(".play", game_id=game_id))
    return referee_page(game, scope)


@pages.get("/layout")
def layout(game_id: str) -> str:
    game = meneur().games.get(game_id)
    return render_template("referee/layout.html", game=game, scene=renderings.scene(game))


@pages.get("/live")
def live(game_id: str) -> Response:
    scope = request.args.get("scope")
    return live_view(meneur().games.get(game_id), lambda game: _view(game, scope), referee=True)


@pages.post("/commands")
def command(game_id: str) -> Response:
    """Answers with the page as it now stands, whether the command was carried out or not."""
    game, scope = meneur().games.get(game_id), request.args.get("scope")
    own = pages_of(game.game_type)
    asked: Command = record.convert(json_body(), own.any_command)
    try:
        game = carry_out(meneur(), game_id, asked, partial(own.prepare, meneur()))
    except Refusal as refusal:
        game = meneur().games.get(game_id)
        cause = said(refusal.phrase, {**game.play.position.table.names, **refusal.names})
        return json_answer({**_view(game, scope), "message": cause}, status_of(refusal))
    return json_answer(_view(game, scope))
