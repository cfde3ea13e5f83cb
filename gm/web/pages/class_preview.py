"""What the preview of a class list shows: the names to keep, and the questions that decide them."""

from collections import Counter
from dataclasses import dataclass, replace

from flask import Response, request
from werkzeug.datastructures import MultiDict

from gm import limits
from gm.errors import Refusal
from gm.lists import class_list
from gm.lists.comparison import NOBODY, Comparison, compare
from gm.lists.rows import Grid
from gm.service.games import fingerprint
from gm.text import person_key, tidy
from gm.web.http.context import meneur, whole_number
from gm.web.pages.list_preview import previewed


@dataclass(frozen=True)
class Reading:
    value: str
    names: list[str]
    chosen: bool


def class_preview() -> Response:
    preview = previewed(class_list.survey, class_list.ROLES, class_list.pupils_in)
    unclear = {index: grid for index, grid in enumerate(preview.grids) if grid.readings and grid.kept()}
    asking = any(not grid.roles for grid in unclear.values())
    if asking:
        preview.refusal = None
    classes = Counter(pupil.group for pupil in preview.items)
    left_out = set(preview.choices.getlist("offered")) - set(preview.choices.getlist("class"))
    left_out = left_out if len(classes) > 1 else set()
    pupils = [pupil for pupil in preview.items if pupil.group not in left_out]
    try:
        names = class_list.names_of(pupils)
    except Refusal as refusal:
        pupils, names, preview.refusal = [], [], refusal
    # An answer names a pupil by their place, so it holds only for the list that it was given for.
    listed = fingerprint([(pupil.first, pupil.last) for pupil in pupils])
    answers = preview.choices if preview.choices.get("compared") == listed else MultiDict[str, str]()
    comparison = _compared(pupils, names, answers)
    names = [replace(name, text=text) for name, text in zip(names, comparison.names, strict=True)]
    return preview.answer(
        "lists/class_preview.html",
        questions=[(grid, _readings(index, grid)) for index, grid in unclear.items()],
        asking=asking,
        classes=classes,
        left_out=left_out,
        names=names,
        identical=class_list.identical(names),
        pupils=pupils,
        compared=listed,
        comparison=comparison,
        gone=answers.get("gone") or ("remove" if comparison.whole else "keep"),
    )


def _compared(
    pupils: list[class_list.Pupil], names: list[class_list.Name], answers: MultiDict[str, str]
) -> Comparison:
    """Compares the list with the rows of the set-up form, which the page sends with it."""
    typed = [tidy(name) for name in request.form.getlist("name")[: 2 * limits.CLASS_SIZE]]
    roster = {row: name[: limits.NAME_LENGTH] for row, name in enumerate(typed) if name}
    former = dict(enumerate(_former(roster), len(typed)))
    chosen = {row: answers[f"is-{row}"] for row in roster | former if f"is-{row}" in answers}
    said = {row: NOBODY if value == str(NOBODY) else whole_number(value) for row, value in chosen.items()}
    return compare(roster, former, pupils, [name.text for name in names], said)


def _former(roster: dict[int, str]) -> list[str]:
    """Returns those who have played in the form's group, and for whom none of its rows stands."""
    if "new_group" in request.form:
        return []
    members = (member for row, member in enumerate(request.form.getlist("member")) if row in roster)
    shown = set(map(person_key, (*roster.values(), *members)))
    played = meneur().groups.who_played(request.form.get("group"))
    return [name for name in played if person_key(name) not in shown]


def _readings(index: int, grid: Grid) -> list[Reading]:
    """Returns the readings of a grid that give names, each set of names once."""
    readings: dict[tuple[str, ...], Reading] = {}
    for number, roles in enumerate(grid.readings):
        if names := class_list.first_names(grid, roles):
            readings.setdefault(tuple(names), Reading(f"{index}-{number}", names, roles == grid.roles))
    return list(readings.values())
