"""From rows to cards."""

import re
from collections import Counter
from collections.abc import Callable

from gm import limits
from gm.i18n.phrases import Phrase, say
from gm.lists import delimited
from gm.lists.budget import Budget
from gm.lists.reader import read_grids
from gm.lists.refusals import bad_deck, excerpt, too_many_cards
from gm.lists.rows import Grid, Row, check_text, read_each
from gm.lists.words import flash_cards, headings, layout, typed
from gm.lists.words.cards import Card, is_kind, make_card
from gm.lists.words.parts_of_speech import find_kind, named_kind, split_word
from gm.lists.words.writer import HEADINGS
from gm.text import cell

Define = Callable[[str, str], Card | None]

ROLES = ("word", "definition", "kind")

_ENCODINGS = ("cp1252", "mac-roman", "cp850", "iso8859-15")
_FRONT_MATTER = re.compile(r"\n*---\n(?:.*\n){1,50}?---\n")
_WORDS_ON_ONE_LINE = re.compile(r"(?:[\w'’-]+(?: [\w'’-]+)?, ){2,500}[\w'’-]+(?: [\w'’-]+)?\.?")
# A longer line with no definition is more likely a card that lacks its colon.
_BARE_WORDS = 3
_LABEL = re.compile("mot|word|d[ée]finition|nature|ex\\.?|ex[ae]mples?|synonymes?|contraires?", re.IGNORECASE)


def read_deck(source: bytes | str, notify: Callable[[Phrase], object] = lambda _: None) -> list[Card]:
    """Returns the cards in a list, and calls `notify` with what it left out of them."""
    grids = survey(source)
    cards = cards_in(grids)
    for notice in notices(grids):
        notify(notice)
    return cards


def notices(grids: list[Grid]) -> list[Phrase]:
    return [grid.at_row(row.number, row.notice) for grid in grids for row in grid.kept() if row.notice]


def survey(source: bytes | str) -> list[Grid]:
    """Returns a word list's grids, with the rows to skip and the columns' roles proposed."""
    grids = read_grids(source, _ENCODINGS, _split)
    layout.propose(grids)
    return grids


def cards_in(grids: list[Grid], define: Define | None = None) -> list[Card]:
    """Returns the cards. `define` completes a bare word or leaves it out; without it, one is a fault."""
    if sum(len(grid.kept()) for grid in grids) > limits.DECK_CARDS:
        raise too_many_cards()
    if read := read_each(grids, lambda grid: _reader(grid, define)):
        return [card for card in read if card]
    raise bad_deck(say("No cards were found. Give one word and its definition on each row."))


def _split(text: str, budget: Budget) -> Grid:
    text = _without_front_matter(text)
    if pairs := flash_cards.on_one_line(text):
        return delimited.split(pairs, "\t", budget)
    if _WORDS_ON_ONE_LINE.fullmatch(text.strip()) and not any(map(named_kind, text.split(","))):
        return typed.split_typed(text.strip().rstrip(".").replace(",", "\n"), budget)
    separator, lines = delimited.likeliest_separator(text), delimited.top_lines(text)
    if separator:
        in_columns = sum(separator in line and not typed.is_typed(line) for line in lines)
        headed = any(headings.names_both_columns(line.split(separator)) for line in lines)
        if headed or delimited.declared_separator(text) or in_columns > sum(map(typed.is_typed, lines)):
            return flash_cards.follow_anki(delimited.split(text, separator, budget))
    return typed.split_typed(text, budget)


def _without_front_matter(text: str) -> str:
    """Blanks the settings at the top of a Markdown page, and keeps the lines' numbers."""
    found = _FRONT_MATTER.match(text)
    if not found or not re.search("(?m)^(?:title|layout|tags|date|author|aliases|lang):", found[0]):
        return text
    return "\n" * found[0].count("\n") + text[found.end() :]


def _reader(grid: Grid, define: Define | None) -> Callable[[Row], Card | None]:
    rows, header = grid.kept(), grid.header
    if len(grid.having("word")) != 1 or len(grid.having("definition")) != 1:
        cause = say(
            "A card needs one column for its word and one for its definition. "
            "Put the headings “Mot” and “Définition” above the right ones."
        )
        raise grid.refuse((header or rows[0]).number, cause)
    (words,), (definitions,) = grid.having("word"), grid.having("definition")
    widths = Counter(row.width for row in rows if len(row.cells) > 1)
    usual = header.width if header else min(widths, key=lambda width: (-widths[width], width), default=0)
    labels = Counter(row.first for row in rows if grid.typed and _LABEL.fullmatch(row.first))
    # Alone, "(bleu)" may be part of the meaning. On every line it is the colour of the card.
    beside = (typed.split_definition(row.cells.get(definitions, ""), find_kind)[1] for row in rows)
    find = find_kind if grid.typed and len(rows) > 1 and all(beside) else named_kind
    # An export must come back as it was, even a word that looks like a bullet or a heading.
    exported = header is not None and tuple(header.cells.values()) in HEADINGS.values()

    def card(row: Row) -> Card | None:
        word, definition = (_plain(row.cells.get(column, "")) for column in (words, definitions))
        kind = _kind([row.cells[column] for column in grid.having("kind") if column in row.cells])
        _check_cells(grid, row, usual)
        if not is_kind(kind):
            row.notice = say("“%(kind)s” is not a kind of card, so this card has none.", kind=excerpt(kind))
            kind = ""
        if exported and definition:
            return make_card(word, definition, kind)
        if header and row is not header and headings.names_both_columns(row.cells.values(), headings.SURE):
            raise bad_deck(say("These headings differ from the first ones. Import each list alone."))
        start = excerpt(word)
        bare = not definition and len(split_word(word)[0].split()) <= _BARE_WORDS
        stray = not (definition and typed.is_typed(f"{word}:")) or labels[word] > 1
        if grid.typed and word and stray and not bare:
            raise bad_deck(
                say("“%(text)s”: write each card on one line, as “word : definition”.", text=start)
            )
        if row.width and not header and definition and re.search(r"[;|]|: ", typed.outside_brackets(word)):
            raise bad_deck(say("“%(text)s”: use the same separator on every row.", text=start))
        word, after_word = split_word(typed.bare_word(word))
        if not (kind := kind or after_word):
            definition, kind = typed.split_definition(definition, find)
        if define and word and not definition:
            check_text(word, limits.TEXT_LENGTH)
            return define(word, kind)
        return make_card(word, definition, kind)

    return card


def _check_cells(grid: Grid, row: Row, usual_width: int) -> None:
    if row.converted & grid.roles.keys():
        raise bad_deck(
            say("A cell was turned into a date or a true/false value. Type it again after an apostrophe.")
        )
    # The end of a definition that an unquoted separator pushed into another cell.
    (definition,) = grid.having("definition")
    prose = row.spaced - (grid.header.spaced if grid.header else frozenset())
    unfinished = not row.cells.get(definition, "").endswith(".")
    unknown_kinds = {column for column in grid.having("kind") if not is_kind(row.cells.get(column, ""))}
    for column in row.cells.keys() - grid.roles.keys() | unknown_kinds:
        if column >= usual_width > 0 or (column == definition + 1 and column in prose and unfinished):
            cause = say(
                "“%(text)s” is in an extra cell. If it is part of the definition, put that in double quotes.",
                text=excerpt(row.cells[column]),
            )
            raise bad_deck(cause)


def _kind(texts: list[str]) -> str:
    """Returns one text for a kind that may be spread over columns, such as "Nature" and "Genre"."""
    known = {kind: text for text in texts if (kind := find_kind(text))}
    return " ".join(texts) if len(known) > 1 else next(iter(known.values() or texts), "")


def _plain(text: str) -> str:
    """Strips a cell of HTML, and of the apostrophe that an export would have added."""
    return typed.without_markup(text[1:] if text.startswith("'") and cell(text[1:]) == text else text)
