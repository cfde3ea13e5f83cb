"""From a file or a pasted text to its rows."""

import re
from collections.abc import Callable
from dataclasses import replace

from gm.lists.budget import BYTES, SEEN, Budget
from gm.lists.refusals import other_format
from gm.lists.rows import Grid, Row, gather
from gm.text import loose_key

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# A zip (xlsx and ods), or an xls file.
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MARKUP = re.compile(r'\s*(?:\{\\rtf|<(?:\?xml|!doctype|html|table)|(?:\[\s*)?\{\s*"|\[\s*\[)', re.IGNORECASE)
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_NOTES = re.compile(
    "note|lisezmoi|alire|readme|info|consigne|instruction|aide|help|apropos|about|legend|modedemploi|"
    # Numbers adds this sheet to the workbooks that it exports.
    "resumedelexport|exportsummary"
)


Split = Callable[[str, Budget], Grid]


def read_grids(source: bytes | str, encodings: tuple[str, ...], split: Split) -> list[Grid]:
    """Returns the grid of a text, or one for each sheet of a workbook.

    `encodings` are those to consider besides Unicode's, and `split` cuts a text into rows.
    """
    budget = Budget()
    budget.spend(BYTES, len(source if isinstance(source, bytes) else source.encode(errors="replace")))
    if isinstance(source, bytes) and source.startswith(_WORKBOOK):
        from gm.lists.workbooks import worksheets

        return [_sheet(name, rows, split, budget) for name, rows in worksheets(source, budget)]
    text = source if isinstance(source, str) else _decode(source, encodings)
    text = _LINE_END.sub("\n", text.lstrip("\ufeff"))
    if _MARKUP.match(text):
        raise other_format()
    # A spreadsheet may save a million empty rows below the list.
    end = text.find("\n", len(text.rstrip("\n\t ;,")))
    budget.spend(SEEN, text.count("\n", 0, end))
    return [split(text[: end + 1] or text, budget)]


def named_like_notes(grid: Grid) -> bool:
    return bool(_NOTES.match(loose_key(grid.name)))


def _decode(data: bytes, encodings: tuple[str, ...]) -> str:
    import chardet

    encoding = chardet.detect(data, include_encodings=_UNICODE + encodings)["encoding"]
    if encoding is None:
        raise other_format()
    # Bad bytes become U+FFFD, so that `check_text` can name their row.
    return data.decode(encoding, "replace")


def _sheet(name: str, rows: list[Row], split: Split, budget: Budget) -> Grid:
    """Returns a sheet's grid. A lone column is split as a text: it is a typed list, or unsplit CSV."""
    if any(len(row.cells) > 1 for row in rows):
        return Grid(gather(rows, budget), name)
    budget.spend(SEEN, rows[-1].number - len(rows))
    lines = {row.number: row.first for row in rows}
    return replace(split("\n".join(lines.get(n + 1, "") for n in range(max(lines))), budget), name=name)
