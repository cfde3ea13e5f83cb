"""Which sheets of a workbook hold cards."""

import re

from gm.i18n.phrases import say
from gm.lists.cards import Card
from gm.lists.columns import has_kinds
from gm.lists.entries import is_entry
from gm.lists.headings import find_header
from gm.lists.plain import read_text
from gm.lists.refusals import too_many_cards
from gm.lists.rows import MOST_ROWS, Row
from gm.lists.tables import read_table
from gm.lists.titles import sounds_like_title
from gm.text import loose_key

_NOTES = re.compile(
    "note|lisezmoi|alire|readme|info|consigne|instruction|aide|help|apropos|about|legend|modedemploi|"
    # Numbers adds this sheet to the workbooks that it exports.
    "resumedelexport|exportsummary"
)


def read_sheets(sheets: dict[str, list[Row]]) -> list[Card]:
    filled = {name: rows for name, rows in sheets.items() if rows}
    if sum(map(len, filled.values())) > MOST_ROWS:
        raise too_many_cards()
    notes = {name for name in filled if _NOTES.match(loose_key(name))}
    sure = {
        name: rows
        for name, rows in filled.items()
        if find_header(rows) is not None or (has_kinds(rows) and name not in notes)
    }
    rest = [rows for name, rows in filled.items() if name not in sure and name not in notes]
    if not sure and not rest:
        rest = list(filled.values())
    tables = [rows for rows in rest if any(len(row.cells) > 1 for row in rows)]
    if sure:
        _refuse_doubtful([rows for rows in rest if _may_hold_cards(rows)])
        return [card for rows in sure.values() for card in read_table(rows)]
    if tables:
        _refuse_doubtful([rows for rows in rest if rows is not tables[0] and _may_hold_cards(rows)])
        return read_table(tables[0])
    _refuse_doubtful(rest[1:])
    return _read_column(rest[0]) if rest else []


def _may_hold_cards(rows: list[Row]) -> bool:
    """One line such as "Auteur : Mme Roy" is a caption. Other pairs must not be dropped unseen."""
    pairs = [row.cells[min(row.cells)] for row in rows if len(row.cells) > 1 or is_entry(*row.cells.values())]
    return len(pairs) > 1 or not all(map(sounds_like_title, pairs))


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
