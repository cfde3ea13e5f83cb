"""Refusals that several parts of the reader share."""

from dataclasses import dataclass

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say


def bad_deck(phrase: Phrase) -> Refusal:
    return Refusal("bad_deck", phrase)


@dataclass(frozen=True, slots=True)
class Place:
    """A row as a spreadsheet numbers it. `line` differs after a multi-line cell or a `sep=` line."""

    row: int
    line: int | None = None
    sheet: str | None = None

    def refuse(self, cause: Phrase) -> Refusal:
        if self.sheet is not None:
            return bad_deck(
                say("Sheet “%(sheet)s”, row %(row)s: %(cause)s", sheet=self.sheet, row=self.row, cause=cause)
            )
        if self.line not in (None, self.row):
            return bad_deck(
                say(
                    "Row %(row)s (line %(line)s in a text editor): %(cause)s",
                    row=self.row,
                    line=self.line,
                    cause=cause,
                )
            )
        return bad_deck(say("Row %(row)s: %(cause)s", row=self.row, cause=cause))


def excerpt(text: str) -> str:
    """Short and printable, to be quoted in a message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:40])
    return f"{shown}…" if len(text) > 40 else shown


def no_definition(word: str) -> Phrase:
    return say("“%(word)s” has no definition.", word=excerpt(word))


def not_one_word(place: Place, text: str) -> Refusal:
    return place.refuse(
        say(
            "“%(text)s” does not look like one word. Use the same separator on every row.", text=excerpt(text)
        )
    )


def no_cards() -> Refusal:
    return bad_deck(say("No cards were found. Give one word and its definition on each row."))


def too_many_cards() -> Refusal:
    return bad_deck(say("A deck holds at most %(limit)s cards. Split this one.", limit=limits.DECK_CARDS))


def too_large() -> Refusal:
    return bad_deck(
        say("A deck takes at most %(limit)s MB. Split this one.", limit=limits.DECK_BYTES // limits.MB)
    )


def other_format() -> Refusal:
    return bad_deck(say("This file is not a card list. Use a CSV file, a text file or an .xlsx workbook."))
