"""Results: past games, and their figures."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from gm.errors import Refusal
from gm.games import GAME_TYPES
from gm.service.history import PERIODS, Filter, Standing, ranking, start_of
from gm.service.results import LATEST_GAMES, Figures, Lessons
from gm.text import person_key, sort_key, tidy
from gm.web.http.context import meneur, page_number, whole_number
from gm.web.http.failures import refused
from gm.web.http.transport import json_answer
from gm.web.pages.recap import recap_page

pages = Blueprint("history", __name__)

GAMES_A_PAGE = 20
PEOPLE_A_PAGE = 40
FILTERS = ("group", "period", "kind", "player")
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


@pages.app_template_global()
def chosen_filters() -> dict[str, Any]:
    """Returns the filters in the address, for links that must keep them."""
    return {name: request.args[name] for name in FILTERS if request.args.get(name)}


@dataclass(frozen=True, slots=True)
class GroupFigures:
    group: str
    filters: dict[str, str]
    # Both by game type.
    lessons: dict[str, Lessons]
    figures: dict[str, Figures]
    standings: list[Standing]
    with_ranking: bool
    token: str | None
    # Which page of people this is, and whether another follows.
    number: int
    more: bool


def _group_figures(wanted: Filter) -> GroupFigures:
    """Returns the figures of the filter's group or, if it names none, of the last to finish a game."""
    service, number = meneur(), max(whole_number(request.args.get("people")), 1)
    group = wanted.group or service.results.latest_group(wanted)
    if group is None:
        group = next(iter(service.groups.names()), None)
    wanted = replace(wanted, group=group or DEFAULT_GROUP)
    # A rank is among the whole group, even when one person is shown.
    totals, person = service.history.statistics(replace(wanted, name="")), person_key(wanted.name)
    standings = [line for line in ranking(totals) if person in ("", person_key(line.name))]
    part = slice((number - 1) * PEOPLE_A_PAGE, number * PEOPLE_A_PAGE)
    ranked, more = {person_key(line.name) for line in standings[part]}, len(standings) > part.stop
    keys = [key for key in GAME_TYPES if wanted.game_type in ("", key)]
    lessons, figures = {}, {}
    for key in keys:
        rows = [row for row in totals if row.game_type == key and person in ("", row.person)]
        if GAME_TYPES[key].story.for_children:
            more = more or len(rows) > part.stop
            rows = sorted(rows, key=lambda row: sort_key(row.name))[part]
            if taught := service.results.lessons(replace(wanted, game_type=key)):
                lessons[key] = taught
        else:
            rows = [row for row in rows if row.person in ranked]
        if rows:
            figures[key] = service.results.figures(key, rows, wanted.since)
    # An empty ranking stays, so that a club can put it on its TV before the first game ends.
    awaited = not lessons and not all(GAME_TYPES[key].story.for_children for key in keys)
    return GroupFigures(
        group=group or DEFAULT_GROUP,
        filters={**chosen_filters(), "group": group or DEFAULT_GROUP},
        lessons=lessons,
        figures=figures,
        standings=standings[part],
        with_ranking=bool(ranked) or awaited,
        token=service.groups.token(wanted.group),
        number=number,
        more=more,
    )


@pages.get("/history")
@pages.get("/statistics")
@pages.get("/results")
def games() -> str:
    known = [name or DEFAULT_GROUP for name in meneur().groups.names()]
    groups, group = _choices(sorted(known, key=sort_key), request.args.get("group", ""))
    names, name = _choices(meneur().history.names(group or None), request.args.get("player", "").strip())
    (period, kind), number = period_and_game_type(), page_number()
    wanted = Filter(group or None, kind, name, start_of(period, datetime.now()))
    shown = _group_figures(wanted) if known and number == 1 else None
    return render_template(
        "results/page.html",
        wanted=wanted,
        period=period,
        groups=groups,
        names=names,
        filters=chosen_filters(),
        number=number,
        page=meneur().history.page(GAMES_A_PAGE, number, wanted),
        shown=shown,
        limit=LATEST_GAMES,
        list_language=next((one.language for one in shown.lessons.values()), "fr") if shown else "fr",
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
    return redirect(url_for(".games", **chosen_filters()), 303)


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
    return redirect(url_for(".games", **{**chosen_filters(), "group": group or DEFAULT_GROUP}), 303)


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
    return redirect(url_for(".games", **chosen_filters()), 303)
