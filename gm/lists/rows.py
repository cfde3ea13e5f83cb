"""Rows of cells, and what is made of them: Meneur proposes, and the preview lets the user change it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say
from gm.lists.budget import COLUMNS, FILLED, ROWS, Budget
from gm.lists.refusals import bad_deck, excerpt
from gm.text import tidy

Item = TypeVar("Item")
# What each column holds.
Roles = dict[int, str]

# How far down titles and headings are looked for.
TOP_ROWS = 50

# Soft hyphens, zero-width spaces, direction marks and BOMs come along with text copied from the web.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# The replacement character, or UTF-8 or another alphabet that was once read as Windows-1252 or Mac Roman.
_GARBLED = re.compile("\ufffd|Ã[©¨ª§¢®´«¯¹»‰]|â€|Å“|√[©®™†ß´]|[À-ÿ]{5}")
_CELL_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,12}[!?])")


@dataclass(slots=True)
class Row:
    # As a spreadsheet numbers it.
    number: int
    # Filled cells only, by column.
    cells: dict[int, str]
    # Text: the number of cells, empty ones included, and those that follow a separator and a space.
    width: int = 0
    spaced: frozenset[int] = frozenset()
    # Workbooks: the cells that hold a date or a true/false value.
    converted: frozenset[int] = frozenset()
    skipped: bool = False
    fault: Phrase | None = None
    # Something that was left out of a row that is read all the same.
    notice: Phrase | None = None

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))


@dataclass(slots=True)
class Grid:
    """The rows of a text or of one worksheet."""

    rows: list[Row]
    name: str = ""
    # Written as `word : definition`, and not in columns.
    typed: bool = False
    header: Row | None = None
    roles: Roles = field(default_factory=dict)
    # Where the roles are unclear: those to choose from, and those to take if nobody can be asked.
    readings: list[Roles] = field(default_factory=list)
    usual: Roles = field(default_factory=dict)
    skipped: bool = False

    def kept(self) -> list[Row]:
        return [] if self.skipped else [row for row in self.rows if not row.skipped]

    def columns(self) -> dict[int, list[str]]:
        """Returns each column's filled cells, in the rows that are kept."""
        columns = defaultdict(list)
        for row in self.kept():
            for column, text in row.cells.items():
                columns[column].append(text)
        return dict(sorted(columns.items()))

    def filled_columns(self) -> list[int]:
        return sorted({column for row in self.rows for column in row.cells} | self.roles.keys())

    def having(self, role: str) -> list[int]:
        return sorted(column for column, given in self.roles.items() if given == role)

    def at_row(self, number: int, cause: Phrase) -> Phrase:
        if not self.name:
            return say("Row %(row)s: %(cause)s", row=number, cause=cause)
        name = excerpt(self.name)
        return say("Sheet “%(sheet)s”, row %(row)s: %(cause)s", sheet=name, row=number, cause=cause)

    def refuse(self, number: int, cause: Phrase) -> Refusal:
        return bad_deck(self.at_row(number, cause))


def gather(rows: Iterable[Row], budget: Budget) -> list[Row]:
    """Returns the rows that hold something. Refuses as soon as a limit is passed."""
    filled, columns = [], set[int]()
    for row in rows:
        if row.cells:
            columns.update(row.cells)
            COLUMNS.check(len(columns))
            budget.spend(ROWS)
            budget.spend(FILLED, len(row.cells))
            filled.append(row)
    return filled


def read_each(grids: list[Grid], reader: Callable[[Grid], Callable[[Row], Item]]) -> list[Item]:
    """Returns an item for each kept row. If any is faulty, marks them all and raises the first fault."""
    items, refusals = [], []
    for grid in grids:
        if rows := grid.kept():
            read = reader(grid)
            for row in rows:
                try:
                    items.append(read(row))
                except Refusal as refusal:
                    row.fault = refusal.phrase
                    refusals.append(grid.refuse(row.number, refusal.phrase))
    if refusals:
        raise refusals[0]
    return items


def clean(text: str) -> str:
    return tidy(_INVISIBLE.sub("", text))


def check_text(text: str, limit: int) -> None:
    if len(text) > limit:
        cause = say("“%(text)s” is longer than %(limit)s characters.", text=excerpt(text), limit=limit)
    elif _CELL_ERROR.fullmatch(text):
        cause = say("A cell shows the error %(text)s.", text=text)
    elif _CONTROL.search(text):
        cause = say("“%(text)s” holds an unreadable character. Type it again.", text=excerpt(text))
    elif _GARBLED.search(text):
        cause = say(
            "The accents in “%(text)s” are damaged. Type them again, or save the original as UTF-8.",
            text=excerpt(text),
        )
    else:
        return
    raise bad_deck(cause)
