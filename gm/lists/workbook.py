"""The rows of an xlsx, xls or ods workbook."""

import io
import re
from collections.abc import Iterator, Sequence
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.lists.refusals import bad_deck, too_large
from gm.lists.rows import Grid, Row, clean, gather

_MOST_CELLS = 2_000_000
_XLSX_CELL = re.compile(rb"""\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d+)""")


def worksheets(data: bytes) -> list[Grid]:
    """Returns a grid for each sheet that is visible and holds something."""
    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [found.name for found in book.sheets_metadata if found.visible == SheetVisibleEnum.Visible]
        return [Grid(rows, name) for name in names if (rows := _rows(book.get_sheet_by_name(name)))]
    except (Refusal, KeyboardInterrupt):
        raise
    except PasswordError:
        raise bad_deck(say("This workbook has a password. Save a copy without one.")) from None
    # A damaged file makes zipfile raise nearly anything, and a panic in calamine is no `Exception`.
    except BaseException as error:
        cause = say("This file is damaged, or is not a spreadsheet. Copy the list and paste it instead.")
        raise bad_deck(cause) from error


def _check_size(data: bytes) -> None:
    """Refuses a workbook that is too large once read.

    calamine allocates the whole rectangle up to the last cell, and ends the process if it cannot.
    """
    if not data.startswith(b"PK"):
        return
    with ZipFile(io.BytesIO(data)) as zipped:
        if sum(part.file_size for part in zipped.infolist()) > limits.DECK_BYTES:
            raise too_large()
        area = longest = 0
        for part in zipped.infolist():
            with zipped.open(part) as stream:
                xml = stream.read(part.file_size + 1) if part.filename.endswith(".xml") else b""
            if filled := list(_filled_cells(xml)):
                area = max(area, max(row for row, _ in filled) * max(column for _, column in filled))
            longest = max([longest, *map(len, re.findall(rb">[^<]{200,}", xml))])
    if area > _MOST_CELLS:
        raise bad_deck(say("A cell is filled very far from the list. Copy the list and paste it."))
    # Many cells can share one long text, which calamine copies into each.
    if area * longest > 50 * limits.DECK_BYTES:
        raise too_large()


def _filled_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    for letters, number in _XLSX_CELL.findall(xml):
        yield int(number), sum((letter - 64) * 26**rank for rank, letter in enumerate(letters[::-1]))
    row = column = 0
    for tag, attributes in _ODS_TAG.findall(xml):
        times = int(found[1]) if (found := _ODS_REPEAT.search(attributes)) else 1
        if tag.endswith(b"cell"):
            column += times
            if b"value-type" in attributes:
                yield row, column
        else:
            row, column = row + times if tag == b"table-row" else 0, 0


def _rows(worksheet: CalamineSheet) -> list[Row]:
    if worksheet.start is None:
        return []
    left = worksheet.start[1]
    rows = gather(_row(number, left, values) for number, values in enumerate(worksheet.iter_rows(), 1))
    # A cell merged down a column belongs to every row beside it.
    numbered = {row.number: row for row in rows}
    for (top, column), (bottom, _) in worksheet.merged_cell_ranges or ():
        if top + 1 in numbered and (text := numbered[top + 1].cells.get(column)):
            for row in filter(None, map(numbered.get, range(top + 2, min(bottom + 1, rows[-1].number) + 1))):
                row.cells = dict(sorted({column: text, **row.cells}.items()))
    return rows


def _row(number: int, left: int, values: Sequence[object]) -> Row:
    filled = {column: value for column, value in enumerate(values, left) if value != ""}
    texts = {c: clean(f"{v:.15g}" if isinstance(v, float) else str(v)) for c, v in filled.items()}
    converted = frozenset(column for column, value in filled.items() if type(value) not in (str, int, float))
    return Row(number, {column: text for column, text in texts.items() if text}, converted=converted)
