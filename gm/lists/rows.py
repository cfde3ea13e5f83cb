"""A row of a table, whether it comes from a text file or a workbook."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import Phrase
from gm.lists.cards import Card, make_card
from gm.lists.refusals import Place, too_many_cards

# How far down titles and headings are looked for.
TOP_ROWS = 50
# Spreadsheets end there.
LAST_ROW = 1_048_576
MOST_ROWS = 2 * limits.DECK_CARDS


@dataclass(slots=True)
class Row:
    place: Place
    # Filled cells only, from left to right, so that a sparse sheet costs nothing.
    cells: dict[int, str]
    # Text files: the number of cells, empty ones included, and those that follow a separator and a space.
    width: int | None = None
    spaced: frozenset[int] = frozenset()
    # Workbooks: cells without a usable value. They matter only in a card's columns.
    faults: dict[int, Phrase] = field(default_factory=dict)


def gather(rows: Iterable[Row]) -> list[Row]:
    """Stops as soon as there is more than any deck could need."""
    kept: list[Row] = []
    for row in rows:
        kept.append(row)
        if len(kept) > MOST_ROWS:
            raise too_many_cards()
    return kept


def card_at(place: Place, word: str, definition: str, kind: str) -> Card:
    try:
        return make_card(word, definition, kind)
    except Refusal as refusal:
        raise place.refuse(refusal.phrase) from None
