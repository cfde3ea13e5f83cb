"""The filled cells of xlsx, ods and xls workbooks.

Spreadsheet libraries lay out the whole rectangle up to a sheet's last cell, so a file of 1 kB can take
gigabytes. These readers yield only what is filled, and pay for each step from the list's budget.
"""

from collections import defaultdict
from collections.abc import Iterator

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.lists.budget import SEEN, SHEETS, TEXT, Budget
from gm.lists.refusals import bad_deck
from gm.lists.rows import Row, clean
from gm.lists.workbooks import ods, xls, xlsx
from gm.lists.workbooks.archive import Archive
from gm.lists.workbooks.cells import Cell, Merge, Sheet


def worksheets(data: bytes, budget: Budget) -> list[tuple[str, list[Row]]]:
    """Returns the name and the filled rows of each sheet that is visible and holds something."""
    found = []
    try:
        for name, content in _sheets(data, budget):
            budget.spend(SHEETS)
            if rows := _rows(content, budget):
                found.append((name, rows))
    except Refusal:
        raise
    # A damaged file makes zipfile, expat and struct raise nearly anything.
    except Exception as error:
        cause = say("This file is damaged, or is not a spreadsheet. Copy the list and paste it instead.")
        raise bad_deck(cause) from error
    return found


def _sheets(data: bytes, budget: Budget) -> Iterator[Sheet]:
    if not data.startswith(b"PK"):
        return xls.sheets(data, budget)
    archive = Archive(data, budget)
    return ods.sheets(archive, budget) if ods.MANIFEST in archive else xlsx.sheets(archive)


def _rows(content: Iterator[Cell | Merge], budget: Budget) -> list[Row]:
    filled = defaultdict[int, dict[int, Cell]](dict)
    merges = []
    for item in content:
        if isinstance(item, Merge):
            merges.append(item)
            continue
        budget.spend(TEXT, len(item.text))
        if text := clean(item.text):
            filled[item.row][item.column] = item._replace(text=text)
    # A cell merged down a column belongs to every row beside it.
    last = max(filled, default=0)
    for top, bottom, column in merges:
        if top in filled and (cell := filled[top].get(column)):
            below = range(top + 1, min(bottom, last) + 1)
            budget.spend(SEEN, len(below))
            budget.spend(TEXT, len(below) * len(cell.text))
            for row in filled.keys() & below:
                filled[row].setdefault(column, cell)
    return [_row(row + 1, filled[row]) for row in sorted(filled)]


def _row(number: int, cells: dict[int, Cell]) -> Row:
    converted = frozenset(column for column, cell in cells.items() if cell.converted)
    return Row(number, {column: cells[column].text for column in sorted(cells)}, converted=converted)
