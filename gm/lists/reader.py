"""From a file or a pasted text to its rows."""

import re
from collections.abc import Callable
from dataclasses import replace

from gm import limits
from gm.lists.refusals import other_format, too_large
from gm.lists.rows import Grid
from gm.text import loose_key

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# A zip (xlsx and ods), or an xls file.
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MARKUP = re.compile(r'\s*(?:\{\\rtf|<(?:\?xml|!doctype|html|table)|(?:\[\s*)?\{\s*"|\[\s*\[)', re.IGNORECASE)
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_MOST_LINES = 1_048_576
_NOTES = re.compile(
    "note|lisezmoi|alire|readme|info|consigne|instruction|aide|help|apropos|about|legend|modedemploi|"
    # Numbers adds this sheet to the workbooks that it exports.
    "resumedelexport|exportsummary"
)


def read_grids(source: bytes | str, encodings: tuple[str, ...], split: Callable[[str], Grid]) -> list[Grid]:
    """Returns the grid of a text, or one for each sheet of a workbook.

    `encodings` are those to consider besides Unicode's, and `split` cuts a text into rows.
    """
    if len(source if isinstance(source, bytes) else source.encode(errors="replace")) > limits.DECK_BYTES:
        raise too_large()
    if isinstance(source, bytes) and source.startswith(_WORKBOOK):
        from gm.lists.workbook import worksheets

        return [_split_lone_column(grid, split) for grid in worksheets(source)]
    text = source if isinstance(source, str) else _decode(source, encodings)
    text = _LINE_END.sub("\n", text.lstrip("\ufeff"))
    if _MARKUP.match(text):
        raise other_format()
    if text.count("\n") > _MOST_LINES:
        raise too_large()
    return [split(text)]


def named_like_notes(grid: Grid) -> bool:
    return bool(_NOTES.match(loose_key(grid.name)))


def _decode(data: bytes, encodings: tuple[str, ...]) -> str:
    import chardet

    encoding = chardet.detect(data, include_encodings=_UNICODE + encodings)["encoding"]
    if encoding is None:
        raise other_format()
    # Bad bytes become U+FFFD, so that `check_text` can name their row.
    return data.decode(encoding, "replace")


def _split_lone_column(grid: Grid, split: Callable[[str], Grid]) -> Grid:
    """Splits a one-column sheet as a text: it is a typed list, or a CSV file left unsplit."""
    if any(len(row.cells) > 1 for row in grid.rows):
        return grid
    lines = {row.number: row.first for row in grid.rows}
    return replace(split("\n".join(lines.get(n + 1, "") for n in range(max(lines)))), name=grid.name)
