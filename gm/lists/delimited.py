"""Splitting CSV and TSV text into rows."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.lists.cards import clean
from gm.lists.headings import find_header
from gm.lists.kinds import find_kind
from gm.lists.refusals import Place
from gm.lists.rows import TOP_ROWS, Row

SEPARATORS = "\t;|,"

_MOST_COLUMNS = 200
_WORD = re.compile(r"[^\s;|,:]{1,40}(?: [^\s;|,:]{1,40}){0,3}")


def split_rows(text: str, separator: str, hidden_lines: int = 0) -> Iterator[Row]:
    """The rows that hold something. `hidden_lines` came before `text` and are not shown by a spreadsheet."""
    record: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text):
            record.append(line)
            yield line

    # Without `strict`, a quote left open would swallow the following cards.
    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while True:
        number += 1
        line = hidden_lines + reader.line_num + 1
        record.clear()
        try:
            fields = next(reader, None)
        except csv.Error:
            fields = _loosely_quoted(record, separator, Place(number, line))
        if fields is None:
            return
        if any(fields) and (row := _row(Place(number, line), fields, "".join(record), separator)).cells:
            yield row


def _row(place: Place, fields: list[str], source: str, separator: str) -> Row:
    filled = [(column, text) for column, text in enumerate(fields) if text]
    if len(filled) > _MOST_COLUMNS:
        raise place.refuse(say("There are more than %(limit)s columns.", limit=_MOST_COLUMNS))
    for _, text in filled:
        # A second stray quote closes the first, and the rows between them become one cell.
        if "\n" in text and re.search(rf"\n{_WORD.pattern}{re.escape(separator)}[^\s\d]", text):
            raise _bad_quotes(place)
    cells = {column: cleaned for column, text in filled if (cleaned := clean(text))}
    prose = separator in ";,"
    spaced = frozenset(c for c in cells if prose and c and f"{separator} {fields[c]}" in source)
    return Row(place, cells, len(fields), spaced)


def _loosely_quoted(record: list[str], separator: str, place: Place) -> list[str]:
    """Two harmless departures from CSV: spaces after a closing quote, and TSV that never quotes."""
    source = "".join(record)
    if len(record[0]) > csv.field_size_limit():
        raise place.refuse(say("This row is too long to be a card."))
    if len(record) == 1 and source.count('"') % 2 == 0:
        unpadded = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', source)
        try:
            return next(csv.reader([unpadded], delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            if separator in "\t|":
                return source.split(separator)
    raise _bad_quotes(place)


def _bad_quotes(place: Place) -> Refusal:
    return place.refuse(say("A double quote is not closed, or is closed before the end of its cell."))


def close_tab_gaps(rows: list[Row]) -> None:
    """People line definitions up with several tabs. A spreadsheet would fill every row to one width."""
    pairs = [row for row in rows if len(row.cells) > 1]
    if all(list(row.cells) == [0, (row.width or 0) - 1] for row in pairs):
        for row in pairs:
            row.cells, row.width = dict(enumerate(row.cells.values())), 2


def top_rows(text: str, separator: str) -> list[Row]:
    """The first rows, up to any broken one, which the real reading reports."""
    rows: list[Row] = []
    with suppress(Refusal):
        rows.extend(islice(split_rows(text, separator), TOP_ROWS))
    return rows


def header_separator(samples: dict[str, list[Row]]) -> str | None:
    """The separator that reveals the earliest header."""
    lines = {
        separator: rows[index].place.line or 0
        for separator, rows in samples.items()
        if (index := find_header(rows)) is not None
    }
    return min(lines, key=lines.__getitem__, default=None)


def likeliest_separator(lines: list[str]) -> str | None:
    """Counting separators would not do: definitions are full of commas and semicolons."""
    scores = {separator: sum(_score(line, separator) for line in lines) for separator in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else None


def _score(line: str, separator: str) -> int:
    # Quoted text is masked instead of parsed, so that a broken row still has its say.
    masked = re.sub(r'"[^"]*"', lambda found: re.sub(r"[\t;|,:]", "", found[0][1:-1]), line)
    fields = [field for field in masked.split(separator) if field.strip()]
    if len(fields) < 2:
        return 0
    words = [bool(_WORD.fullmatch(field.strip())) for field in fields]
    # Punctuation is followed by a space, and a separator seldom is.
    deliberate = separator in "\t|" or re.search(rf"{separator}[^\s\d]|\D{separator}\d", masked) is not None
    return 1 + words[0] + any(words) + 3 * deliberate + 2 * any(map(find_kind, fields))
