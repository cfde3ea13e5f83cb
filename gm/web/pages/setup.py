"""The home page, and setting up a game."""

import secrets
from itertools import zip_longest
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
from gm.rules import seating
from gm.rules.game_type import GameType
from gm.service.games import fingerprint
from gm.text import name_key, tidy
from gm.web.http.context import meneur, whole_number
from gm.web.http.failures import refused
from gm.web.http.language import message, said

pages = Blueprint("setup", __name__)

Typed = MultiDict[str, str]

GROUPS_OFFERED = 5
REGULARS_OFFERED = 16
MOST_TEAMS = 12


@pages.get("/")
def home() -> str:
    return render_template("home.html", page=meneur().archive.page(6, in_progress=True))


def _kind(key: str) -> GameType:
    return GAME_TYPES.get(key) or abort(404)


def _offers(game_type: GameType, typed: Typed) -> dict[str, Any]:
    groups = meneur().archive.groups()
    most = limits.CLASS_SIZE if game_type.for_children else game_type.rules.most
    regulars = {name_key(name): name for names in groups if len(names) <= 12 for name in names}
    return {
        "game_type": game_type,
        "typed": typed,
        "once": typed.get("once") or secrets.token_hex(8),
        "groups": [names for names in groups if game_type.rules.fewest <= len(names) <= most][
            :GROUPS_OFFERED
        ],
        "regulars": list(regulars.values())[:REGULARS_OFFERED],
        **_class(typed),
    }


def _class(typed: Typed) -> dict[str, Any]:
    """What a class list, a head count and teams amount to so far."""
    rows = zip_longest(typed.getlist("team"), typed.getlist("members"), fillvalue="")
    teams = list(rows)[:MOST_TEAMS]
    children = len(seating.split_names(typed.get("names", ""))) or whole_number(typed.get("count"))
    return {"children": children, "teams": teams, "most_teams": MOST_TEAMS}


@pages.route("/new/<key>", methods=["GET", "POST"])
def new(key: str) -> str | Response:
    game_type, typed = _kind(key), request.form
    if request.method != "POST":
        return render_template("setup/page.html", **_offers(game_type, MultiDict()))
    try:
        players = _class_players(typed) if game_type.for_children else _table_players(typed)
        numbered = [{"id": f"p{seat}", **player} for seat, player in enumerate(players, 1)]
        value = {
            "format": record.FORMAT,
            "game": key,
            "players": numbered,
            "options": _options(game_type, typed),
        }
        # The same form sent twice makes one game.
        origin = fingerprint(typed.get("once") or secrets.token_hex(8), value)
        game = meneur().games.create(record.read(value), origin)
    except Refusal as refusal:
        return refused("setup/page.html", refusal, **_offers(game_type, typed))
    return redirect(url_for("panels.reference", game=game.id, page="layout"), 303)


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


def _table_players(typed: Typed) -> list[dict[str, Any]]:
    rows = list(zip_longest(typed.getlist("name"), typed.getlist("colour"), fillvalue=""))
    # Whoever starts is seated first, and the others keep their order round the table.
    first = whole_number(typed.get("first"))
    return [
        {"name": tidy(name), "pawn_colour": colour or None}
        for name, colour in rows[first:] + rows[:first]
        if name.strip()
    ]


def _class_players(typed: Typed) -> list[dict[str, Any]]:
    children = seating.class_list(typed.get("names", ""))
    if teams := [(tidy(name), seating.split_names(members)) for name, members in _class(typed)["teams"]]:
        seating.check_teams(children, [members for _, members in teams])
        return [{"name": name, "team_members": members, "anonymous": True} for name, members in teams]
    if children:
        return [{"name": name} for name in children]
    count = whole_number(typed.get("count"))
    seating.check_class_size(count)
    return [{"name": said(say("Child %(number)s", number=n + 1)), "anonymous": True} for n in range(count)]


@pages.post("/new/<key>/class")
def class_panel(key: str) -> str:
    """The advice for this many children and, when asked, teams drawn afresh."""
    typed, error = request.form, None
    values = _class(typed)
    if "draw" in request.args:
        count = min(whole_number(typed.get("team_count")), MOST_TEAMS)
        try:
            drawn = seating.draw_teams(seating.class_list(typed.get("names", "")), count)
            kept = [name for name, _ in values["teams"]]
            names = kept + [said(say("Team %(number)s", number=n + 1)) for n in range(len(kept), count)]
            values["teams"] = [
                (name, ", ".join(members)) for name, members in zip(names, drawn, strict=False)
            ]
        except Refusal as refusal:
            error = message(refusal)
    template = "setup/teams.html" if "draw" in request.args else "setup/advice.html"
    return render_template(template, game_type=_kind(key), typed=typed, team_error=error, **values)


@pages.post("/games/<game>/rematch")
def rematch(game: str) -> Response:
    return redirect(url_for("panels.reference", game=meneur().games.rematch(game).id, page="layout"), 303)
