"""The preview of a word list or a class list. Each change sends the list again, so nothing is kept here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic

from flask import Response, make_response, render_template, request
from werkzeug.datastructures import MultiDict

from gm.errors import Refusal, bad_record
from gm.i18n.phrases import say
from gm.lists.rows import Grid, Item, Row
from gm.service.games import fingerprint
from gm.web.http.failures import refused

FIRST_ROWS = 5
MOST_FAULTS = 30
# Over all the sheets, since each row shown is a field of the form.
MOST_SHOWN = 400

_SWAPPED = {"word": "definition", "definition": "word"}


@dataclass
class Preview(Generic[Item]):
    source: str
    grids: list[Grid]
    items: Sequence[Item] = field(default_factory=list)
    refusal: Refusal | None = None

    @property
    def choices(self) -> MultiDict[str, str]:
        """The posted form, or an empty one if its choices were made for another list."""
        return request.form if request.form.get("source") == self.source else MultiDict()

    def reading(self) -> str:
        """Returns a fingerprint of the list and of how it is read."""
        layout = [(sorted(grid.roles.items()), [row.number for row in grid.kept()]) for grid in self.grids]
        return fingerprint(self.source, layout)

    def passed_over(self) -> list[Row]:
        """Returns the skipped rows of the sheets that are read, but for their headings."""
        grids = [grid for grid in self.grids if not grid.skipped]
        return [row for grid in grids for row in grid.rows if row.skipped and row is not grid.header]

    def shown(self, index: int) -> list[Row]:
        """Returns the rows to show: the first, and those that are skipped, faulty or already on the page."""
        rows = self.grids[index].rows
        first = [row for row in rows if not row.skipped][:FIRST_ROWS]
        faulty = [row for row in rows if row.fault][:MOST_FAULTS]
        others = [row for row in rows if row.skipped] + self._on_page(index)
        numbers = list(dict.fromkeys(row.number for row in first + faulty + others))
        wanted = set(numbers[: MOST_SHOWN // len(self.grids)])
        return [row for row in rows if row.number in wanted]

    def _on_page(self, index: int) -> list[Row]:
        numbers = set(self.choices.get(f"shown-{index}", "").split())
        return [row for row in self.grids[index].rows if str(row.number) in numbers]

    def follow_choices(self, roles: Sequence[str]) -> None:
        form = self.choices
        for index, grid in enumerate(self.grids if form else ()):
            grid.skipped = str(index) not in form.getlist("read")
            kept = form.getlist(f"keep-{index}")
            for row in self._on_page(index):
                row.skipped = str(row.number) not in kept
            chosen = {column: form.get(f"role-{index}-{column}", "") for column in grid.filled_columns()}
            swap = _SWAPPED if "swap" in form else {}
            grid.roles = {column: swap.get(role, role) for column, role in chosen.items() if role in roles}
            for number, reading in enumerate(grid.readings):
                if form.get("reading") == f"{index}-{number}":
                    grid.roles = reading

    def answer(self, template: str, **values: object) -> Response:
        if self.refusal:
            return refused(template, self.refusal, preview=self, **values)
        return make_response(render_template(template, preview=self, **values))


def previewed(
    survey: Callable[[bytes | str], list[Grid]],
    roles: Sequence[str],
    read: Callable[[list[Grid]], list[Item]],
) -> Preview[Item]:
    """Returns the preview of the posted file or text, read as the form's choices say."""
    file, text = request.files.get("file"), request.form.get("text", "")
    if file and text.strip():
        raise bad_record(say("Give a file or a pasted list, not both."))
    if not file and not text.strip():
        return Preview("", [])
    source = file.read() if file else text
    preview: Preview[Item] = Preview(fingerprint(source), survey(source))
    preview.follow_choices(roles)
    try:
        preview.items = read(preview.grids)
    except Refusal as refusal:
        preview.refusal = refusal
    return preview
