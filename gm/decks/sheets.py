"""Which sheets of a workbook hold cards."""

import re

from gm.decks.cards import Card
from gm.decks.columns import has_kinds
from gm.decks.headings import find_header
from gm.decks.plain import read_text
from gm.decks.refusals import too_many_cards
from gm.decks.rows import MOST_ROWS, Row
from gm.decks.tables import read_table
from gm.phrases import say
from gm.text import loose_key

_NOTES = re.compile(
    "note|lisezmoi|alire|readme|info|consigne|instruction|aide|help|apropos|about|legend|modedemploi"
)


def read_sheets(sheets: dict[str, list[Row]]) -> list[Card]:
    filled = {name: rows for name, rows in sheets.items() if rows}
    if sum(map(len, filled.values())) > MOST_ROWS:
        raise too_many_cards()
    sure = {name: rows for name, rows in filled.items() if find_header(rows) is not None or has_kinds(rows)}
    rest = [rows for name, rows in filled.items() if name not in sure and not _NOTES.match(loose_key(name))]
    if not sure and not rest:
        rest = list(filled.values())
    tables = [rows for rows in rest if _table_rows(rows)]
    if sure:
        # One pair of cells is a caption; more could be cards, which must not be dropped unseen.
        _refuse_doubtful([rows for rows in tables if _table_rows(rows) > 1])
        return [card for rows in sure.values() for card in read_table(rows)]
    if tables:
        _refuse_doubtful(tables[1:])
        return read_table(tables[0])
    _refuse_doubtful(rest[1:])
    return _read_column(rest[0]) if rest else []


def _table_rows(rows: list[Row]) -> int:
    return sum(len(row.cells) > 1 for row in rows)


def _refuse_doubtful(sheets: list[list[Row]]) -> None:
    if sheets:
        place = sheets[0][0].place
        raise place.refuse(
            say("Cards or notes? Give this sheet the headings “Mot” and “Définition”, or name it “Notes”.")
        )


def _read_column(rows: list[Row]) -> list[Card]:
    """A typed list, or a CSV file that the spreadsheet did not split."""
    lines = [""] * rows[-1].place.row
    for row in rows:
        for fault in row.faults.values():
            raise row.place.refuse(fault)
        lines[row.place.row - 1] = next(iter(row.cells.values()))
    return read_text("\n".join(lines))
