"""The panels that open over a game being played: its code, rules, journal and players."""

from typing import Any

import msgspec
from flask import Blueprint, g, make_response, redirect, render_template, request, url_for
from msgspec import structs
from werkzeug import Response

from gm.errors import Refusal, bad_record, stale
from gm.i18n.phrases import say
from gm.play import record
from gm.play.drafts import corrections_begun
from gm.play.game import Game
from gm.play.news import step_news
from gm.play.scope import Correction, address_of
from gm.play.seating import Seat, check_class, check_colours, members
from gm.rules.model import Player
from gm.service import people
from gm.text import tidy
from gm.web.http import renderings
from gm.web.http.context import htmx, meneur, page_number
from gm.web.http.failures import status_of
from gm.web.http.language import message
from gm.web.pages.referee import device, referee_page

pages = Blueprint("panels", __name__, url_prefix="/games/<game_id>")

JOURNAL_PAGE = 50


def panel(template: str, game: Game, refusal: Refusal | None = None, **values: object) -> Response:
    """Returns a panel's fragment to htmx, and to a browser the game with that fragment open over it."""
    error = refusal and message(refusal)
    fragment = render_template(template, game=game, scene=renderings.scene(game), error=error, **values)
    return make_response(
        fragment if htmx else referee_page(game, panel=fragment), status_of(refusal) if refusal else 200
    )


def back_to_the_game(game_id: str) -> Response:
    return redirect(url_for("referee.play", game_id=game_id), 303)


@pages.get("/rules")
def rules(game_id: str) -> Response:
    return panel("panels/rules.html", meneur().games.get(game_id))


@pages.get("/journal")
def journal(game_id: str) -> Response:
    game, page = meneur().games.get(game_id), page_number()
    actions, steps = game.timeline.actions, game.play.steps
    newest = len(actions) - (page - 1) * JOURNAL_PAGE
    entries = [
        (number, actions[number - 1], step_news(game, steps[number - 1]) if number <= len(steps) else None)
        for number in range(newest, max(newest - JOURNAL_PAGE, 0), -1)
    ]
    begun = {
        (draft.mode, draft.tag, draft.number): draft.scope for draft in corrections_begun(game, device())
    }

    def editor(mode: Any, tag: str, number: int) -> str:
        scope = begun.get((mode, tag, number)) or Correction(mode, tag, number, game.timeline.renumbered)
        return url_for("referee.play", game_id=game_id, scope=address_of(scope))

    more = newest > JOURNAL_PAGE
    return panel(
        "panels/journal.html", game, entries=entries, editor=editor, begun=begun, page=page, more=more
    )


def _changed(field: str, seat: Seat, now: str) -> str | None:
    """Returns what was typed in a box, or None: an untouched one undoes no other change."""
    name = f"{field}.{seat.number}"
    typed, shown = request.form.get(name, now), request.form.get(f"was.{name}", now)
    if typed in (shown, now):
        return None
    if shown != now:
        raise stale()
    return typed


def _as_typed(player: Player, seat: Seat) -> Player:
    if (name := _changed("name", seat, player.name)) is not None:
        player = structs.replace(
            player, name=tidy(name), anonymous=player.anonymous and bool(player.team_members)
        )
    if (typed := _changed("members", seat, ", ".join(player.team_members))) is not None:
        player = structs.replace(player, team_members=members(typed))
    if (colour := _changed("colour", seat, seat.colour)) is not None:
        player = record.convert({**msgspec.to_builtins(player), "pawn_colour": colour}, Player)
    return player


@pages.route("/players", methods=["GET", "POST"])
def players(game_id: str) -> Response:
    game = meneur().games.get(game_id)
    if request.method != "POST":
        return panel("panels/players.html", game)
    seats = renderings.scene(game).seats
    try:
        pairs = [(player, _as_typed(player, seats[player.id])) for player in game.play.position.table.players]
        if any(old.pawn_colour != new.pawn_colour for old, new in pairs):
            check_colours([new for _, new in pairs])
        people.edit_players(
            meneur(),
            game_id,
            [(old, new) for old, new in pairs if old != new],
            correcting="someone_else" not in request.form,
            # A table's code opens no other game.
            other_games=bool(g.get("referee")),
        )
    except Refusal as refusal:
        return panel("panels/players.html", game, refusal)
    return back_to_the_game(game_id)


@pages.route("/latecomer", methods=["GET", "POST"])
def latecomer(game_id: str) -> Response:
    """Adds a child to the team that was tapped."""
    game = meneur().games.get(game_id)
    if request.method != "POST":
        return panel("panels/latecomer.html", game)
    table = game.play.position.table
    try:
        team = next((player for player in table.here if player.id == request.form.get("team")), None)
        if team is None or not team.team_members:
            raise stale()
        if not (names := members(request.form.get("name", ""))):
            raise bad_record(say("Type the newcomer’s name."))
        for name in names:
            table.check_in_no_team(name)
        check_class([*team.team_members, *names])
        grown = structs.replace(team, team_members=(*team.team_members, *names))
        people.edit_players(meneur(), game_id, [(team, grown)])
    except Refusal as refusal:
        return panel("panels/latecomer.html", game, refusal)
    return back_to_the_game(game_id)
