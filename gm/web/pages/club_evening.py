"""A club's evening: who came, the plan of the tables, then each table and its code."""

from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from msgspec import structs
from werkzeug import Response

from gm.errors import Refusal, bad_record, stale
from gm.i18n.phrases import say
from gm.play import seating
from gm.play.game import Game
from gm.rules.game_type import GameType
from gm.service import club, rematch, table_links
from gm.service.games import fingerprint
from gm.service.groups import Group, Member
from gm.service.history import Filter, Summary
from gm.text import person_key, sort_key, tidy
from gm.web.answers import Answers, Row
from gm.web.game_pages import pages_of
from gm.web.http.context import htmx, meneur, whole_number
from gm.web.http.failures import refused
from gm.web.pages.history import DEFAULT_GROUP
from gm.web.pages.setup import record_of, settings_of
from gm.web.table_plan import Plan, Table, table_games

pages = Blueprint("club_evening", __name__, url_prefix="/evening")

# The questions of set-up that the plan asks again, once for all its tables.
ASKED = ("cards", "phones")
# Beside a group's answers for each game type: how many tables can play each.
BOXES = "evening"
MOST_BOXES = 99
# The fields of the plan's form that its address holds too, up to any dot in their names.
IN_ADDRESS = ("group", "new", "boxes", "name", "table", "game", "twice", *ASKED)


def _group() -> Group:
    """Returns the group that the request names, or else the last to have played."""
    groups = meneur().groups
    if "group" in request.values:
        return groups.get(tidy(request.values["group"]) or None)
    return next(iter(groups.listing()), groups.get(None))


def _check_is_new(group: Group) -> None:
    """Refuses a name typed for a new group if it is in use, which would merge the two."""
    if "new" not in request.args:
        return
    meneur().groups.check_is_new(group.name)
    if group.name is None and group.members:
        raise bad_record(say("Give the group a name, such as that of the class."))


def _saved_answers(group: Group, game_type: GameType) -> dict[str, str]:
    return {**pages_of(game_type).usual_answers, **group.answers.get(game_type.key, {})}


def _boxes(group: Group) -> dict[str, int]:
    """Returns how many tables can play each game: as the request says, or else as last time, or else one."""
    saved = group.answers.get(BOXES, {})
    typed = {key: request.values.get(f"boxes.{key}", saved.get(key, "1")) for key in table_games()}
    return {key: min(whole_number(count), MOST_BOXES) for key, count in typed.items()}


@pages.app_template_global()
def latest_tables() -> list[Summary]:
    return club.latest_tables(meneur())


@pages.get("")
def show() -> str | Response:
    group = _group()
    evening = club.tonight(meneur(), group.name)
    if not evening.in_use:
        return redirect(url_for(".people", group=group.name or ""))
    return render_template(
        "club/evening.html",
        group=group,
        tables=evening.in_use,
        with_room=club.open_to_latecomers(meneur(), evening),
        results=url_for("history.games", group=group.name or DEFAULT_GROUP, period="tonight"),
        ranking=meneur().groups.token(group.name),
    )


@pages.post("/withdraw/<game_id>")
def withdraw(game_id: str) -> Response:
    table_links.withdraw(meneur(), game_id)
    summary = meneur().history.summary(game_id)
    return redirect(url_for(".show", group=summary.group or "", withdrawn=summary.table), 303)


def _people_values(group: Group) -> dict[str, Any]:
    typed: dict[str, str] = {}
    if "new" in request.values:
        group = Group(None, (), {})
        # If its name is refused, this goes along to the group that is chosen instead.
        typed = {
            name: value for name, value in request.args.items() if name.startswith(("newcomers", "boxes."))
        }
    evening = club.tonight(meneur(), group.name)
    if "newcomers" in request.args:
        ticked = set(map(person_key, request.args.getlist("name")))
    else:
        came = [name for game in evening.games for name in game.names]
        ticked = set(map(person_key, came)) - evening.seating(came).playing.keys()
    names = sorted((member.name for member in group.members), key=sort_key)
    return {
        "group": group,
        "groups": meneur().groups.listing(),
        "typed": typed,
        "under_way": bool(evening.tables),
        "people": [(n, person_key(n) in ticked, evening.playing.get(person_key(n))) for n in names],
        "offered": table_games(),
        "untouched": evening.untouched,
        "boxes": _boxes(group),
        "most_boxes": MOST_BOXES,
    }


@pages.get("/people")
def people() -> str:
    return render_template("club/people.html", **_people_values(_group()))


def _fingerprints(group: Group) -> list[str]:
    return [fingerprint(person_key(member.name)) for member in group.members]


def _plan_values(group: Group, evening: club.Evening, plan: Plan) -> dict[str, Any]:
    saved = [_saved_answers(group, table.game_type) for table in plan.tables]
    stopped, evening = evening.giving_way(plan.seated), evening.seating(plan.seated)
    return {
        "stopped": [number for number, game in evening.tables.items() if game.id in stopped],
        "boxes": _boxes(group),
        "group": group,
        "plan": plan,
        "members": _fingerprints(group),
        "spare": plan.spare_table(evening),
        "playing": {
            name: evening.playing.get(person_key(name)) for name in (*plan.seated, *plan.sitting_out)
        },
        "offered": table_games(),
        "asked": {n: request.values.get(n, answers[n]) for answers in saved for n in ASKED if n in answers},
        "with_house_rules": [
            table.number
            for table, typed in zip(plan.tables, saved, strict=True)
            if Answers(table.game_type, group.name, (), typed).house_rules_in_use
        ],
        "decks": [deck for deck in meneur().decks.listing() if deck.size],
    }


def _address_of_plan() -> str:
    """Returns the address that shows the plan in the form, so that a reload keeps it."""
    form, members = request.form, request.form.getlist("member")
    kept = [(name, value) for name, value in form.items(multi=True) if name.partition(".")[0] in IN_ADDRESS]
    newcomers = (name for name in form.getlist("name") if fingerprint(person_key(name)) not in members)
    return f"{url_for('.propose')}?{urlencode([*kept, ('newcomers', ', '.join(newcomers))])}"


def _plan_in_address(group: Group, evening: club.Evening) -> Plan:
    """Returns the plan that the address holds, or else one proposed for its people."""
    asked, known = request.args, {person_key(m.name): m.name for m in group.members}
    newcomers = seating.split_names(asked.get("newcomers", ""))
    # Any other name has been erased since.
    allowed = {*known, *map(person_key, newcomers)}
    names = list(map(tidy, asked.getlist("name")))
    if "table" in asked:
        return Plan.from_form(evening, asked, without={n for n in names if person_key(n) not in allowed})
    typed = (*(name for name in names if person_key(name) in known), *newcomers)
    return Plan.proposed(evening, [known.get(person_key(name), name) for name in typed], _boxes(group))


@pages.get("/tables")
def propose() -> str | Response:
    group = _group()
    evening = club.tonight(meneur(), group.name)
    try:
        _check_is_new(group)
        plan = _plan_in_address(group, evening)
    except Refusal as refusal:
        return refused("club/people.html", refusal, **_people_values(group))
    return render_template("club/plan.html", **_plan_values(group, evening, plan))


@pages.post("/tables")
def start() -> str | Response:
    """Starts every table, or none. To htmx, it only renders the plan as it has been changed."""
    service, group = meneur(), _group()
    if not htmx and not set(request.form.getlist("member")) <= set(_fingerprints(group)):
        # Someone on the page was erased or renamed since, and must not be stored again as a newcomer.
        return refused("club/people.html", stale(), **_people_values(group))
    evening = club.tonight(service, group.name)
    plan = Plan.from_form(evening, request.form)
    if htmx:
        changed = render_template("club/plan_form.html", **_plan_values(group, evening, plan))
        return Response(changed, headers={"HX-Replace-Url": _address_of_plan()}, mimetype="text/html")
    try:
        with service.games.database.writing():
            if "new" in request.form and service.groups.existing(group.name):
                # Another screen has made it meanwhile. That page refuses the name, and asks for another.
                return redirect(_address_of_plan(), 303)
            # Read again, since another screen may have started tables meanwhile.
            evening = club.tonight(service, group.name)
            plan = Plan.from_form(evening, request.form)
            plan.check(evening.seating(plan.seated), request.form.getlist("twice"))
            phones = club.phones_tonight(service, evening)
            # Until the commit, asking for these games again would give them as they were.
            stopped = {each: club.give_way(service, each) for each in evening.giving_way(plan.seated)}
            for table in plan.tables:
                last = evening.tables.get(table.number)
                earlier = (stopped.get(last.id) or service.games.get(last.id)) if last else None
                _start_table(service.groups.get(group.name), table, plan, earlier, phones)
            boxes = {key: str(count) for key, count in _boxes(group).items()}
            service.groups.save_setup(group.name, service.groups.get(group.name).members, BOXES, boxes)
    except Refusal as refusal:
        return refused("club/plan.html", refusal, **_plan_values(group, evening, plan))
    return redirect(url_for(".show", group=group.name or ""), 303)


def _rows(group: Group, table: Table) -> tuple[Row, ...]:
    """Returns the table's people, each with their usual colour unless an earlier one has it."""
    usual = {person_key(member.name): member.colour or "" for member in group.members}
    colours = [usual.get(person_key(name), "") for name in table.names]
    return tuple(
        Row(index, name, "" if colours[index] in colours[:index] else colours[index], absent=False)
        for index, name in enumerate(table.names)
    )


def _has_a_beginner(group: Group, table: Table) -> bool:
    played = meneur().history.statistics(Filter(group.name or "", table.game_type.key))
    return not set(map(person_key, table.names)) <= {row.person for row in played}


def _start_table(
    group: Group, table: Table, plan: Plan, earlier: Game | None, phones: dict[str, str]
) -> None:
    service, game_type = meneur(), table.game_type
    typed = _saved_answers(group, game_type)
    typed |= {name: request.form[name][:40] for name in ASKED if name in typed and name in request.form}
    answers = Answers(game_type, group.name, _rows(group, table), typed)
    settings = structs.replace(
        settings_of(answers), table_number=table.number, coach=_has_a_beginner(group, table)
    )
    known = {person_key(member.name) for member in group.members}
    newcomers = [Member(n) for n in (*plan.seated, *plan.sitting_out) if person_key(n) not in known]
    with service.games.database.writing() as sql:
        game = service.games.create(record_of(answers), settings=settings)
        service.groups.save_setup(group.name, [*group.members, *newcomers], game_type.key, typed)
        if earlier:
            rematch.lead_on(service.games, sql, earlier, game)
        service.games.save(sql, game, pages_of(game_type).start(service, rematch.with_phones(game, phones)))
