"""The referee's page. One page serves the round in progress, mending actions and corrections."""

from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response as AnyResponse

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.play import record
from gm.play.game import Game
from gm.rules.form import reserved
from gm.service import forms
from gm.service.orders import Order, carry_out
from gm.service.preview import preview
from gm.web.http.access import form_token
from gm.web.http.context import meneur
from gm.web.http.failures import status_of
from gm.web.http.language import language, said
from gm.web.http.streams import live_view, once
from gm.web.http.transport import json_answer, json_body
from gm.web.scene import Scene, seats_of, step_news

pages = Blueprint("referee", __name__, url_prefix="/games/<game>")


def _render(game: Game, scope: str | None, connected: frozenset[str]) -> str:
    meneur().games.hub.let_phones_go_first(game.id)
    form = forms.form(game, scope or forms.live_scope(game))
    ahead, played = preview(form), game.play.steps[form.number - 1 : form.number]
    everyone = (*ahead.play.position.table.players, *game.play.position.table.players)
    return render_template(
        "referee/live.html",
        game=game,
        draft=form,
        form=None if form.mode == "remove" else form.sheet,
        scene=Scene.of(game) if form.mode == "add" else Scene(game, game.play.before(form.number)),
        fields={name: value for name, value in form.draft.items() if value and not reserved(name)},
        preview=ahead,
        # A correction can speak of a player who arrives later, or who no longer arrives.
        everyone=seats_of(tuple({player.id: player for player in everyone}.values())),
        original=step_news(game, played[0]) if played else None,
        connected=connected,
        decks=meneur().decks.listing,
    )


def _view(game: Game, scope: str | None) -> dict[str, Any]:
    try:
        if scope and forms.form(game, scope).mode == "add" and game.over:
            raise forms.closed()
    except Refusal:
        return {"go": url_for("referee.play", game=game.id)}
    connected = meneur().games.hub.connected(game)
    key = ("referee", scope, language(), connected, form_token())
    return {"html": once(game, key, lambda: _render(game, scope, connected))}


@pages.get("")
@pages.get("/edit/<scope>")
def play(game: str, scope: str | None = None) -> str | AnyResponse:
    current = meneur().games.get(game)
    # A page load shows what lies outside the game too, such as a deck made a moment ago.
    current.renderings.clear()
    view = _view(current, scope)
    if "go" in view:
        return redirect(view["go"])
    return render_template("referee/page.html", game=current, scope=scope, live=Markup(view["html"]))


@pages.get("/live")
def live(game: str) -> Response:
    scope = request.args.get("scope")
    return live_view(meneur().games.get(game), lambda current: _view(current, scope), referee=True)


@pages.post("/orders")
def order(game: str) -> Response:
    """Answers with the page as it now stands, whether the order was carried out or not."""
    scope, asked = request.args.get("scope"), record.convert(json_body(), Order)
    try:
        done = carry_out(meneur(), game, asked)
    except Refusal as refusal:
        current = meneur().games.get(game)
        cause = said(refusal.phrase, {**current.play.position.table.names, **refusal.names})
        return json_answer({**_view(current, scope), "message": cause}, status_of(refusal))
    if scope and asked.verb in ("confirm", "discard"):
        return json_answer({"go": url_for(".play", game=game)})
    answer = {**_view(done.game, scope), "version": done.game.version}
    if done.overwrote:
        answer["message"] = said(say("Your entry replaced one just made on another screen."))
    return json_answer(answer)
