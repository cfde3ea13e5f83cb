"""Past games and their figures."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from gm.errors import Refusal
from gm.games import GAME_TYPES
from gm.service.history import PERIODS, Filter, ranking, start_of
from gm.text import person_key, sort_key, tidy
from gm.web.http.context import meneur, page_number
from gm.web.http.failures import refused
from gm.web.http.transport import json_answer
from gm.web.pages.recap import recap_page

pages = Blueprint("history", __name__)

GAMES_A_PAGE = 20
LINES_A_PAGE = 40
# In a filter, where an empty value means every group. No group can have this name.
DEFAULT_GROUP = " "


def period_and_game_type() -> tuple[str, str]:
    """Returns the address's two filters, each empty unless its menu offers it."""
    period, kind = request.args.get("period", ""), request.args.get("kind", "")
    return period if period in PERIODS else "", kind if kind in GAME_TYPES else ""


def _choices(offered: list[str], asked: str) -> tuple[list[str], str]:
    """Returns a menu's entries, with the one that the address asks for among them, and that entry."""
    chosen = next((name for name in offered if asked and person_key(name) == person_key(asked)), asked)
    return offered if chosen in ("", *offered) else [*offered, chosen], chosen


def _filters(one_group: bool) -> dict[str, Any]:
    known = [name or DEFAULT_GROUP for name in meneur().groups.names()]
    latest = (known or [DEFAULT_GROUP])[0] if one_group else ""
    groups, group = _choices(sorted(known, key=sort_key), request.args.get("group") or latest)
    names, name = _choices(meneur().history.names(group or None), request.args.get("player", "").strip())
    period, kind = period_and_game_type()
    wanted = Filter(group or None, kind, name, start_of(period, datetime.now()))
    return {"wanted": wanted, "period": period, "groups": groups, "names": names, "number": page_number()}


@pages.get("/history")
def games() -> str:
    values = _filters(one_group=False)
    page = meneur().history.page(GAMES_A_PAGE, values["number"], values["wanted"])
    return render_template("history/games.html", page=page, **values)


@pages.get("/statistics")
def statistics() -> str:
    history, values = meneur().history, _filters(one_group=True)
    wanted, end = values["wanted"], values["number"] * LINES_A_PAGE
    # A rank is among the whole group, even when one person is shown.
    totals = history.statistics(replace(wanted, name=""))
    person = person_key(wanted.name)
    standings = [line for line in ranking(totals) if person in ("", person_key(line.name))]
    shown = standings[end - LINES_A_PAGE : end]
    people = {person_key(line.name) for line in shown}
    return render_template(
        "history/statistics.html",
        standings=shown,
        rows=[(row, history.counts(row, wanted.since)) for row in totals if row.person in people],
        more=len(standings) > end,
        ranking_token=meneur().groups.token(wanted.group),
        **values,
    )


@pages.get("/api/statistics")
def statistics_for_scripts() -> Response:
    return json_answer(
        [
            {
                "group": row.group,
                "name": row.name,
                "game": row.game_type,
                "games": row.games,
                "wins": row.wins,
            }
            for row in meneur().history.statistics(Filter(request.args.get("group")))
        ]
    )


@pages.get("/games/<game_id>/recap")
def recap(game_id: str) -> str:
    return recap_page(meneur().games.get(game_id), for_referee=True)


@pages.route("/games/<game_id>/delete", methods=["GET", "POST"])
def delete(game_id: str) -> str | Response:
    if request.method != "POST":
        return render_template("history/delete.html", summary=meneur().history.summary(game_id))
    meneur().history.delete(game_id)
    return redirect(url_for(".games"), 303)


@pages.route("/games/<game_id>/move", methods=["GET", "POST"])
def move(game_id: str) -> str | Response:
    groups = sorted(filter(None, meneur().groups.names()), key=sort_key)
    values: dict[str, Any] = {"summary": meneur().history.summary(game_id), "groups": groups}
    if request.method != "POST":
        return render_template("history/move.html", **values)
    group = tidy(request.form.get("group", "")) or None
    try:
        meneur().groups.move(game_id, group)
    except Refusal as refusal:
        return refused("history/move.html", refusal, **values)
    return redirect(url_for(".games", group=group or DEFAULT_GROUP), 303)


@pages.route("/games/<game_id>/copy", methods=["GET", "POST"])
def copy(game_id: str) -> str | Response:
    history = meneur().history
    summary = history.summary(game_id)
    if request.method == "POST":
        history.count_separately(game_id)
    elif summary.copy_of:
        return render_template(
            "history/copy.html", summary=summary, original=history.summary(summary.copy_of)
        )
    return redirect(url_for(".games"), 303)
