"""Cutting CSV and TSV text into rows."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import count, islice

from gm.i18n.phrases import say
from gm.lists.budget import COLUMNS, Budget
from gm.lists.rows import TOP_ROWS, Grid, Row, clean, gather

# By Anki's names for them.
_SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ","}
_EXCEL_HINT = re.compile(r'"?sep=([^\w\s"]|\t)"?[;,\t ]*\n', re.IGNORECASE)
_ANKI_HINT = re.compile(r"#separator:(\w+)")
_SHORT = re.compile(r"[^\s;|,:]{1,40}(?: [^\s;|,:]{1,40}){0,3}")


def declared_separator(text: str) -> str | None:
    if excel := _EXCEL_HINT.match(text):
        return excel[1]
    return _SEPARATORS.get(anki[1].lower()) if (anki := _ANKI_HINT.match(text)) else None


def top_lines(text: str) -> list[str]:
    return [line[:2000] for line in islice(filter(str.strip, io.StringIO(text)), TOP_ROWS)]


def likeliest_separator(text: str) -> str | None:
    """Returns the declared separator, or else the one that best fits the first lines.

    Counting separators would not do: definitions are full of commas and semicolons.
    """
    # Quoted text is masked instead of parsed, so that a broken row still has its say.
    sample = re.sub(r'"[^"]*"', lambda found: re.sub(r"[\t;|,:\n]", "", found[0]), "".join(top_lines(text)))
    lines = re.sub(r"&#?\w+;", " ", sample).split("\n")
    scores = {mark: sum(_score(line, mark) for line in lines) for mark in _SEPARATORS.values()}
    best = max(scores, key=scores.__getitem__)
    return declared_separator(text) or (best if scores[best] else None)


def _score(line: str, separator: str) -> int:
    short = [bool(_SHORT.fullmatch(cell.strip())) for cell in line.split(separator) if cell.strip()]
    # Punctuation is followed by a space, and a separator seldom is.
    deliberate = separator in "\t|" or re.search(rf"{separator}[^\s\d]|\D{separator}\d", line) is not None
    return 1 + short[0] + any(short) + 3 * deliberate if len(short) > 1 else 0


def split(text: str, separator: str, budget: Budget) -> Grid:
    if excel := _EXCEL_HINT.match(text):
        text = text[excel.end() :]
    if separator == "," and text.partition("\n")[0].endswith(";"):
        # A spreadsheet that did not split the lines pads them with its own separator.
        text = "\n".join(line.rstrip(";") for line in text.split("\n"))
    rows = gather(_rows(text, separator), budget)
    # People line a second column up with several tabs. A spreadsheet would fill every row to one width.
    pairs = [row for row in rows if len(row.cells) > 1]
    if separator == "\t" and all(list(row.cells) == [0, row.width - 1] for row in pairs):
        for row in pairs:
            row.cells, row.width = dict(enumerate(row.cells.values())), 2
    return Grid(rows)


def _rows(text: str, separator: str) -> Iterator[Row]:
    record: list[str] = []
    mark = re.escape(separator)
    padding = re.compile(rf'(?<=[^"{mark}])(?<!{mark} )" +(?={mark}|$)')

    def lines() -> Iterator[str]:
        for line in io.StringIO(text):
            record.append(line)
            # CSV allows no space after a closing quote.
            yield padding.sub('"', line)

    # Without `strict`, a quote left open would swallow the following rows.
    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    for number in count(1):
        record.clear()
        try:
            fields = next(reader, None)
        except csv.Error:
            if len(record[0]) > csv.field_size_limit():
                raise Grid([]).refuse(number, say("This row is too long.")) from None
            # Copied cells and Markdown never quote.
            if len(record) > 1 or record[0].count('"') % 2 or separator not in "\t|":
                cause = say("A double quote is not closed, or is closed before the end of its cell.")
                raise Grid([]).refuse(number, cause) from None
            fields = record[0].split(separator)
        if fields is None:
            return
        if any(fields):
            COLUMNS.check(len(fields) - fields.count(""))
            cells = {column: cell for column, raw in enumerate(fields) if raw and (cell := clean(raw))}
            source = "".join(record) if separator in ";," else ""
            spaced = frozenset(c for c in cells if c and f"{separator} {fields[c]}" in source)
            yield Row(number, cells, len(fields), spaced)
