"""The pages around a game being played: its layout, code, rules, journal, players and cards."""

from typing import Any

import msgspec
from flask import Blueprint, abort, redirect, render_template, request, url_for
from msgspec import structs
from werkzeug import Response

from gm.errors import Refusal
from gm.play import record
from gm.rules.model import CardText, Player
from gm.rules.seating import class_list
from gm.service import changes, people, phones
from gm.service.forms import correction_scope, live_form
from gm.text import tidy
from gm.web.http import addresses
from gm.web.http.context import base_url, is_local, link, meneur, page_number, site, whole_number
from gm.web.http.failures import refused
from gm.web.scene import Scene, step_news

pages = Blueprint("panels", __name__, url_prefix="/games/<game>")

JOURNAL_PAGE = 50


def _stage(game: str) -> dict[str, Any]:
    current = meneur().games.get(game)
    return {"game": current, "scene": Scene.of(current)}


def _back_to(game: str) -> Response:
    return redirect(url_for("referee.play", game=game), 303)


@pages.get("/<any(layout, rules, slips):page>")
def reference(game: str, page: str) -> str:
    return render_template(f"panels/{page}.html", **_stage(game))


@pages.get("/share")
def share(game: str) -> str:
    values = _stage(game)
    token = values["game"].token
    return render_template(
        "panels/share.html",
        **values,
        watch=link("watch.phone", token=token),
        screen=link("watch.screen", token=token),
        unreachable=is_local(base_url()) and not site().public_url,
        loopback_only=site().host not in addresses.EVERYWHERE,
        candidates=[] if site().public_url else addresses.candidates(site().host),
    )


@pages.post("/share")
def choose_address(game: str) -> Response:
    if request.form["address"] not in addresses.candidates(site().host):
        abort(400)
    meneur().choose_address(request.form["address"])
    return redirect(url_for(".share", game=game), 303)


@pages.post("/phones")
def switch_phones(game: str) -> Response:
    meneur().games.change(game, lambda old: phones.switch(old, bool(request.form.get("on"))))
    return redirect(url_for(".share", game=game), 303)


@pages.get("/journal")
def journal(game: str) -> str:
    values = _stage(game)
    current, page = values["game"], page_number()
    actions, steps = current.timeline.actions, current.play.steps
    newest = len(actions) - (page - 1) * JOURNAL_PAGE
    entries = [
        (number, actions[number - 1], step_news(current, steps[number - 1]) if number <= len(steps) else None)
        for number in range(newest, max(newest - JOURNAL_PAGE, 0), -1)
    ]

    def editor(mode: str, tag: str, number: int) -> str:
        return url_for("referee.play", game=game, scope=correction_scope(current, mode, tag, number))

    return render_template(
        "panels/journal.html", **values, entries=entries, editor=editor, page=page, more=newest > JOURNAL_PAGE
    )


def _as_typed(player: Player, seat: int, colour: str) -> Player:
    name = tidy(request.form.get(f"name.{seat}", player.name))
    if name != tidy(player.name):
        player = structs.replace(player, name=name, anonymous=player.anonymous and bool(player.team_members))
    if (members := request.form.get(f"members.{seat}")) not in (None, ", ".join(player.team_members)):
        player = structs.replace(player, team_members=tuple(class_list(members or "")))
    if (chosen := request.form.get(f"colour.{seat}", colour)) != colour:
        player = record.convert({**msgspec.to_builtins(player), "pawn_colour": chosen}, Player)
    return player


@pages.route("/players", methods=["GET", "POST"])
def players(game: str) -> str | Response:
    values = _stage(game)
    if request.method != "POST":
        return render_template("panels/players.html", **values)
    scene = values["scene"]
    try:
        typed = [
            _as_typed(p, seat, scene.seats[p.id].colour) for seat, p in enumerate(scene.table.players, 1)
        ]
        people.edit_players(meneur().games, game, typed, whole_number(request.form.get("version")))
    except Refusal as refusal:
        return refused("panels/players.html", refusal, **values)
    return _back_to(game)


@pages.route("/cards/<int(max=99):column>/<int(max=99):row>", methods=["GET", "POST"])
def card(game: str, column: int, row: int) -> str | Response:
    values, square = _stage(game), (column, row)
    shape = values["game"].game_type.rules.card
    if shape is None or not values["scene"].state.holds(square):
        abort(404)
    cards = values["game"].play.record.cards
    values |= {"square": square, "card": next((card for card in cards if card.at == square), CardText())}
    if request.method != "POST":
        return render_template("panels/card.html", **values)
    typed = {
        name: text for name in CardText.__struct_fields__ if (text := request.form.get(name, "").strip())
    }
    version = whole_number(request.form.get("version"))
    try:
        described = [record.convert({**typed, "at": square}, shape)] if typed else []
        new = tuple(sorted([*(card for card in cards if card.at != square), *described], key=lambda c: c.at))
        meneur().games.change(game, lambda old: changes.describe_cards(old, new, version))
        if "play" in request.form:
            meneur().games.change(game, lambda old: live_form(old).tap({"card": f"{column},{row}"}))
    except Refusal as refusal:
        return refused("panels/card.html", refusal, **values)
    return _back_to(game)
