"""The exports of Anki and Quizlet, which say more than plain columns do."""

import re

from gm.lists.rows import Grid

_ANKI_COLUMN = re.compile(r"#\w+ column:(\d{1,3})")
_ANKI_HEADINGS = "#columns:"
_QUIZLET_CARD = re.compile(r"([^,;\t]{1,60})(?:\t|,(?=[^\s\d])| - )([^\t]+)")


def follow_anki(grid: Grid) -> Grid:
    """Applies the settings at the top of an Anki export: its headings, and the columns that are its own."""
    settings = [row for row in grid.rows[:9] if row.first.startswith("#")]
    hidden = {int(found[1]) - 1 for row in settings if (found := _ANKI_COLUMN.fullmatch(row.first))}
    for row in grid.rows if settings else ():
        if row.first.startswith(_ANKI_HEADINGS) and len(row.cells) > 1 and not grid.header:
            row.cells[min(row.cells)] = row.first.removeprefix(_ANKI_HEADINGS).strip() or "1"
            grid.header = row
        if len(row.cells) > 1:
            row.cells = {
                column: text for column, text in row.cells.items() if column not in hidden
            } or row.cells
    return grid


def on_one_line(text: str) -> str:
    """Returns Quizlet's "word,definition;word,definition" as lines with a tab; empty for any other text."""
    line = text.strip().removesuffix(";")
    if "\n" in line:
        return ""
    # Punctuation is followed by a space, and these separators never are.
    pieces = re.split(r";(?=\S)", line)
    cards = [card for piece in pieces if (card := _QUIZLET_CARD.fullmatch(piece))]
    return "\n".join(f"{card[1]}\t{card[2]}" for card in cards) if len(cards) == len(pieces) > 1 else ""
