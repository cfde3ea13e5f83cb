"""What the preview of a class list shows: the names to keep, and the questions that decide them."""

from collections import Counter
from dataclasses import dataclass

from flask import Response

from gm.errors import Refusal
from gm.lists import class_list
from gm.lists.rows import Grid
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
    try:
        names = class_list.names_of([pupil for pupil in preview.items if pupil.group not in left_out])
    except Refusal as refusal:
        names, preview.refusal = [], refusal
    return preview.answer(
        "lists/class_preview.html",
        questions=[(grid, _readings(index, grid)) for index, grid in unclear.items()],
        asking=asking,
        classes=classes,
        left_out=left_out,
        names=names,
        identical=class_list.identical(names),
    )


def _readings(index: int, grid: Grid) -> list[Reading]:
    """Returns the readings of a grid that give names, each set of names once."""
    readings: dict[tuple[str, ...], Reading] = {}
    for number, roles in enumerate(grid.readings):
        if names := class_list.first_names(grid, roles):
            readings.setdefault(tuple(names), Reading(f"{index}-{number}", names, roles == grid.roles))
    return list(readings.values())
