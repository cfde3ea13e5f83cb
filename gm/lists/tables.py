"""From the rows of a table to its cards."""

from collections import Counter

from gm.i18n.phrases import say
from gm.lists.cards import Card
from gm.lists.columns import Layout, guessed_layout, named_layout
from gm.lists.entries import typed_card
from gm.lists.headings import find_header, sure_role
from gm.lists.kinds import find_kind
from gm.lists.refusals import excerpt, not_one_word
from gm.lists.rows import Row, card_at
from gm.lists.titles import count_titles, is_remark, sounds_like_title
from gm.lists.writer import HEADER
from gm.text import cell, loose_key


def read_table(rows: list[Row]) -> list[Card]:
    rows = [row for row in rows if not is_remark(row)]
    if rows and _is_total(rows[-1]):
        rows.pop()
    if not rows:
        return []
    index = find_header(rows)
    return (
        _without_header(rows) if index is None else _with_header(rows[:index], rows[index], rows[index + 1 :])
    )


def _with_header(above: list[Row], header: Row, below: list[Row]) -> list[Card]:
    # Lists that were put end to end repeat their header.
    rows = [row for row in below if not _repeats(row, header)]
    layout = named_layout(header, rows)
    for row in above:
        if _could_be_card(row, layout):
            raise row.place.refuse(
                say("This looks like a card, but it is above the headings. Move it or delete it.")
            )
    # An export must come back as it was, even a word that looks like a bullet or a heading.
    if tuple(header.cells.values()) == HEADER:
        return [card_at(row.place, *_fields(row, layout, header.width, header)) for row in rows]
    for row in rows:
        if {"word", "definition"} <= set(map(sure_role, row.cells.values())):
            raise row.place.refuse(say("These headings differ from the first ones. Import each list alone."))
    return [typed_card(row.place, *_fields(row, layout, header.width, header)) for row in rows]


def _repeats(row: Row, header: Row) -> bool:
    return row.cells.keys() == header.cells.keys() and all(
        text.casefold() == header.cells[column].casefold() for column, text in row.cells.items()
    )


def _without_header(rows: list[Row]) -> list[Card]:
    rows = rows[count_titles(rows) :]
    layout = guessed_layout(rows)
    widths = Counter(row.width for row in rows if row.width and len(row.cells) > 1)
    usual = min(widths, key=lambda width: (-widths[width], width), default=None)
    for row in rows:
        word = row.cells.get(layout.word, "")
        if row.width and len(row.cells) > 1 and any(mark in word for mark in (";", "|", ": ")):
            raise not_one_word(row.place, word)
    return [typed_card(row.place, *_fields(row, layout, usual, None)) for row in rows]


def _is_total(row: Row) -> bool:
    first, *rest = row.cells.values()
    return loose_key(first[:20]) == "total" and bool(rest) and all(text.isdigit() for text in rest)


def _could_be_card(row: Row, layout: Layout) -> bool:
    word, definition = row.cells.get(layout.word), row.cells.get(layout.definition)
    if not word or not definition:
        return False
    if any(find_kind(row.cells.get(column, "")) for column in layout.kinds):
        return True
    first = next(iter(row.cells.values()))
    label = first.endswith(":") or first.startswith("#") or sounds_like_title(first)
    return not label and len(word.split()) <= 3 and any(map(str.isalpha, definition))


def _fields(row: Row, layout: Layout, width: int | None, header: Row | None) -> tuple[str, str, str]:
    for column in (layout.word, layout.definition, *layout.kinds):
        if column in row.faults:
            raise row.place.refuse(row.faults[column])
    if spilt := _spilt(row, layout, width, header):
        raise row.place.refuse(
            say(
                "“%(text)s” is in an extra cell. If it is part of the definition, put that in double quotes.",
                text=excerpt(spilt),
            )
        )
    word, definition = (_unguarded(row.cells.get(column, "")) for column in (layout.word, layout.definition))
    return word, definition, _kind(row, layout)


def _spilt(row: Row, layout: Layout, width: int | None, header: Row | None) -> str | None:
    """The end of a definition that an unquoted separator pushed into another cell."""
    if width is None:
        return None
    used = (layout.word, layout.definition, *layout.kinds)
    following = layout.definition + 1
    if following in row.spaced and following not in used:
        padded = header is not None and following in header.spaced
        if not padded and not row.cells.get(layout.definition, "").endswith("."):
            return row.cells[following]
    return next((text for column, text in row.cells.items() if column >= width and column not in used), None)


def _kind(row: Row, layout: Layout) -> str:
    texts = [row.cells[column] for column in layout.kinds if column in row.cells]
    known = {kind: text for text in texts if (kind := find_kind(text))}
    if len(known) < 2:
        return next(iter(known.values() or texts), "")
    if find_kind(" ".join(texts)):
        return " ".join(texts)
    first, second, *_ = known.values()
    raise row.place.refuse(
        say("“%(first)s” and “%(second)s” are different kinds. Keep one.", first=first, second=second)
    )


def _unguarded(text: str) -> str:
    """Undo `cell`, and leave alone an apostrophe that it would not have added."""
    return text[1:] if text.startswith("'") and cell(text[1:]) == text else text
