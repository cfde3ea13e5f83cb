"""Text, from a file or the clipboard: deciding whether it is a table or a typed list."""

import re
from itertools import islice

from gm.lists.cards import Card
from gm.lists.delimited import (
    SEPARATORS,
    close_tab_gaps,
    header_separator,
    likeliest_separator,
    split_rows,
    top_rows,
)
from gm.lists.entries import is_entry, read_entries
from gm.lists.headings import is_header, sure_role
from gm.lists.refusals import other_format, too_many_cards
from gm.lists.rows import LAST_ROW, TOP_ROWS, gather
from gm.lists.tables import read_table

_DECLARED = re.compile(r'"?sep=([^\w\s"]|\t)"?[;,\t ]*\n', re.IGNORECASE)
_MARKUP = re.compile(r'\s*(?:\{\\rtf|<(?:\?xml|!doctype|html|table)|(?:\[\s*)?\{\s*"|\[\s*\[)', re.IGNORECASE)
_SAMPLE = 200_000


def read_text(text: str) -> list[Card]:
    text = text.lstrip("\ufeff").replace("\r\n", "\n")
    for line_end in "\r\v\f\x85\u2028\u2029":
        text = text.replace(line_end, "\n")
    if text.count("\n") > LAST_ROW:
        raise too_many_cards()
    if _MARKUP.match(text):
        raise other_format()
    if declared := _DECLARED.match(text):
        return read_table(gather(split_rows(text[declared.end() :], declared[1], hidden_lines=1)))
    separator = _separator(text.lstrip("\n")[:_SAMPLE])
    if separator in (None, ","):
        # A spreadsheet that did not split the lines pads them with its own separator.
        text = "\n".join(line.rstrip(";" if separator else ";,") for line in text.split("\n"))
    if separator is None:
        return read_entries(text)
    rows = gather(split_rows(text, separator))
    if separator == "\t":
        close_tab_gaps(rows)
    return read_table(rows)


def _separator(sample: str) -> str | None:
    """None for a typed list."""
    tables = {separator: top_rows(sample, separator) for separator in SEPARATORS}
    if separator := header_separator(tables):
        return separator
    for row in filter(is_header, top_rows(sample, ":")[:1]):
        # Under "Mot : Définition" alone, a second colon belongs to the definition.
        if len(row.cells) > 2 or list(map(sure_role, row.cells.values())) == ["definition", "word"]:
            return ":"
    lines = [line[:2000] for line in islice(filter(str.strip, sample.split("\n")), TOP_ROWS)]
    separator = likeliest_separator(lines)
    if separator is None:
        return None
    entries = sum(map(is_entry, lines))
    others = sum(separator in line and not is_entry(line) for line in lines)
    return None if entries >= others else separator
