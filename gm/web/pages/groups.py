"""Renaming and erasing groups and their people. Names travel in the query, where any character is safe."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.text import person_key, sort_key, tidy
from gm.web.http.context import meneur
from gm.web.http.failures import refused
from gm.web.http.language import said

pages = Blueprint("groups", __name__)


def _group() -> str | None:
    """Returns the name of the group in the address; None for the default one."""
    wanted = person_key(request.args.get("group", ""))
    for name in meneur().groups.names():
        if person_key(name or "") == wanted:
            return name
    raise Refusal("not_found", say("There is no such group. It may have been renamed or erased."))


@pages.get("/people")
def listing() -> str:
    groups = meneur().groups
    names = sorted(groups.names(), key=lambda name: sort_key(name or ""))
    return render_template(
        "history/groups.html", groups=[(groups.get(n), groups.count_games(n)) for n in names]
    )


@pages.route("/people/group", methods=["GET", "POST"])
def group() -> str | Response:
    groups, name = meneur().groups, _group()
    values: dict[str, Any] = {"group": name, "names": groups.people(name), "games": groups.count_games(name)}
    if request.method != "POST":
        return render_template("history/group.html", **values)
    try:
        if "erase" in request.form:
            return redirect(url_for(".listing", erased=groups.erase(name)), 303)
        if "renew" in request.form:
            groups.renew_token(name)
            return redirect(url_for(".group", group=name, renewed=1), 303)
        new = tidy(request.form.get("new", ""))
        groups.rename(name, new)
    except Refusal as refusal:
        return refused("history/group.html", refusal, **values)
    return redirect(url_for(".group", group=new, changed=values["games"]), 303)


@pages.route("/people/one", methods=["GET", "POST"])
def person() -> str | Response:
    groups, group, wanted = meneur().groups, _group(), person_key(request.args.get("name", ""))
    name = next((name for name in groups.people(group) if person_key(name) == wanted), None)
    if name is None:
        raise Refusal("not_found", say("Nobody has this name any more."))
    values: dict[str, Any] = {"group": group, "name": name, "games": groups.count_games(group, name)}
    values["other_groups"] = groups.with_namesake(group, name)
    if request.method != "POST":
        return render_template("history/person.html", **values)
    try:
        if "erase" in request.form:
            changed = groups.erase_person(group, name, said(say("Anonymous")))
        else:
            changed = groups.rename_person(group, name, tidy(request.form.get("new", "")))
    except Refusal as refusal:
        return refused("history/person.html", refusal, **values)
    # A group that never played goes with its last member.
    if group not in groups.names():
        return redirect(url_for(".listing"), 303)
    return redirect(url_for(".group", group=group, changed=changed), 303)
