"""The rows of an .xlsx workbook.

This drives openpyxl's sheet parser directly. Its worksheets trust the declared dimensions, fill in
every gap of a sparse sheet, and show a formula that was never calculated as an empty cell.
"""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say
from gm.lists.archive import unzipped
from gm.lists.cards import clean
from gm.lists.kinds import find_kind
from gm.lists.refusals import Place, bad_deck, excerpt, too_large
from gm.lists.rows import LAST_ROW, Row

# They are about styles and extensions that would be lost on saving, and nothing is saved.
warnings.filterwarnings("ignore", module=r"openpyxl\.")

_ESCAPED_SPACE = re.compile("_x000[9ABD]_", re.IGNORECASE)


class _Parser(WorkSheetParser):  # type: ignore[misc]
    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        if cell["value"] is None and element.find(FORMULA_TAG) is not None:
            empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
            if not empty_text:
                cell.update(value="=" + (element.findtext(FORMULA_TAG) or ""), data_type="f")
        return cell


def load_sheets(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets by name."""
    try:
        return dict(_Workbook(data).sheets())
    except Refusal:
        raise
    except Exception as error:
        # A damaged file makes zipfile, the XML parser and openpyxl raise nearly anything.
        raise bad_deck(say("This workbook is damaged. Open it and save it again as .xlsx or CSV.")) from error


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self.reader = ExcelReader(unzipped(data), read_only=True, data_only=True, keep_links=False)
        self.reader.read_manifest()
        self.reader.read_strings()
        self.reader.read_workbook()
        # Only its style tells a date from a number.
        apply_stylesheet(self.reader.archive, self.reader.wb)
        # Cells can share one long string, so the size of the file does not bound the text.
        self.room = limits.DECK_BYTES

    def sheets(self) -> Iterator[tuple[str, list[Row]]]:
        seen: set[str] = set()
        for sheet, link in self.reader.parser.find_sheets():
            if sheet.state == "visible" and link.Type.endswith("/worksheet") and link.target not in seen:
                seen.add(link.target)
                yield sheet.name, self._rows(excerpt(sheet.name), link.target)

    def _rows(self, name: str, path: str) -> list[Row]:
        rows: dict[int, Row] = {}
        with self.reader.archive.open(path) as source:
            dates = self.reader.wb._date_formats
            parser = _Parser(source, self.reader.shared_strings, data_only=True, date_formats=dates)
            for _, cells in parser.parse():
                for cell in cells:
                    if cell["value"] is not None and (text := self._text(cell["value"])):
                        number = cell["row"]
                        if not 0 < number <= LAST_ROW:
                            raise ValueError(number)
                        row = rows.setdefault(number, Row(Place(number, sheet=name), {}))
                        row.cells[cell["column"]] = text
                        if fault := _fault(cell["data_type"], text):
                            row.faults[cell["column"]] = fault
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            self._share_kind(rows, merged)
        for row in rows.values():
            row.cells = dict(sorted(row.cells.items()))
        return [rows[number] for number in sorted(rows)]

    def _text(self, value: object) -> str:
        text = f"{value:.15g}" if isinstance(value, float) else str(value)
        self._spend(len(text))
        return clean(_ESCAPED_SPACE.sub(" ", text))

    def _share_kind(self, rows: dict[int, Row], merged: Any) -> None:
        """A kind merged down a column belongs to every card beside it."""
        top = rows.get(merged.min_row)
        text = top.cells.get(merged.min_col, "") if top else ""
        if find_kind(text):
            self._spend(merged.max_row - merged.min_row)
            for number in range(merged.min_row + 1, merged.max_row + 1):
                if number in rows:
                    rows[number].cells.setdefault(merged.min_col, text)

    def _spend(self, amount: int) -> None:
        self.room -= amount
        if self.room < 0:
            raise too_large()


def _fault(data_type: str, text: str) -> Phrase | None:
    if data_type == "f":
        return say(
            "The formula “%(text)s” has no saved result. Open the workbook and save it again.",
            text=excerpt(text),
        )
    if data_type in ("d", "b"):
        return say("A cell was turned into a date or a true/false value. Type it again after an apostrophe.")
    return None
