"""What the reader of each format yields, and Excel's numbers, which may be dates."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.lists.refusals import bad_deck

_BUILT_IN_DATES = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_NOT_A_CODE = re.compile(r'"[^"]*"|\[[^\[\]]*\]|[\\_*].')


class Cell(NamedTuple):
    # Both count from 0.
    row: int
    column: int
    text: str
    # A date or a true/false value.
    converted: bool = False


class Merge(NamedTuple):
    top: int
    bottom: int
    column: int


Sheet = tuple[str, Iterator[Cell | Merge]]


class Numbers:
    """Writes out an Excel workbook's numbers, given its format codes by id and each style's format id."""

    def __init__(self, codes: dict[int, str], styles: list[int], from_1904: bool) -> None:
        dates = _BUILT_IN_DATES - codes.keys()
        dates |= {key for key, code in codes.items() if re.search("(?i)[dmyhs]", _NOT_A_CODE.sub("", code))}
        self._date_styles = {style for style, key in enumerate(styles) if key in dates}
        self._epoch = date(1904, 1, 1) if from_1904 else date(1899, 12, 30)

    def cell(self, row: int, column: int, style: int, number: float) -> Cell:
        if style in self._date_styles and 0 <= number < 1_000_000:
            return Cell(row, column, str(self._epoch + timedelta(number)), converted=True)
        return Cell(row, column, f"{number:.15g}")


def boolean(row: int, column: int, value: bool) -> Cell:
    return Cell(row, column, "TRUE" if value else "FALSE", converted=True)


def has_password() -> Refusal:
    return bad_deck(say("This workbook has a password. Save a copy without one."))
