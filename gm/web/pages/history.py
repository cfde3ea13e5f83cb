"""Past games, the people who played them, and their figures."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.service import people
from gm.text import person_key, tidy
from gm.web.http.context import htmx, meneur, page_number
from gm.web.http.failures import refused
from gm.web.http.language import said
from gm.web.pages.recap import recap_page

pages = Blueprint("history", __name__)

GAMES_A_PAGE = 20
LINES_A_PAGE = 100


def _filters() -> tuple[str, str, int]:
    query = request.args
    return query.get("kind", ""), query.get("player", ""), page_number()


@pages.get("/history")
def games() -> str:
    kind, player, number = _filters()
    page = meneur().history.page(GAMES_A_PAGE, number, kind=kind, name=player)
    if htmx:
        return render_template("history/list.html", page=page, number=number)
    return render_template("history/games.html", page=page, number=number, names=meneur().history.names())


@pages.get("/statistics")
def statistics() -> str:
    kind, player, number = _filters()
    rows, end = meneur().history.statistics(kind, player), number * LINES_A_PAGE
    values = {"rows": rows[end - LINES_A_PAGE : end], "number": number, "more": len(rows) > end}
    if htmx:
        return render_template("history/figures.html", **values)
    return render_template("history/statistics.html", **values, names=meneur().history.names())


@pages.get("/games/<game_id>/recap")
def recap(game_id: str) -> str:
    return recap_page(meneur().games.get(game_id), for_referee=True)


@pages.route("/games/<game_id>/delete", methods=["GET", "POST"])
def delete(game_id: str) -> str | Response:
    if request.method != "POST":
        return render_template("history/delete.html", summary=meneur().history.summary(game_id))
    meneur().history.delete(game_id)
    return redirect(url_for(".games"), 303)


@pages.get("/people")
def everyone() -> str:
    return render_template("history/people.html", names=meneur().history.names())


@pages.route("/people/one", methods=["GET", "POST"])
def person() -> str | Response:
    """The name travels in the query, where any character is safe."""
    wanted = person_key(request.args.get("name", ""))
    name = next((name for name in meneur().history.names() if person_key(name) == wanted), None)
    if name is None:
        raise Refusal("not_found", say("Nobody has this name any more."))
    if request.method != "POST":
        return render_template("history/person.html", name=name)
    try:
        if "erase" in request.form:
            changed = people.erase(meneur().games, name, said(say("Anonymous")))
        else:
            changed = people.rename(meneur().games, name, tidy(request.form.get("new", "")))
    except Refusal as refusal:
        return refused("history/person.html", refusal, name=name)
    return redirect(url_for(".everyone", changed=changed), 303)
