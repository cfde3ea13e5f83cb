"""Refusals that several parts of the reader share."""

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say


def bad_deck(phrase: Phrase) -> Refusal:
    return Refusal("bad_deck", phrase)


def excerpt(text: str) -> str:
    """Returns the start of a text, made printable, to be quoted in a message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:40])
    return f"{shown}…" if len(text) > 40 else shown


def too_many_cards() -> Refusal:
    return bad_deck(say("A word list holds at most %(limit)s cards. Split it.", limit=limits.DECK_CARDS))


def other_format() -> Refusal:
    return bad_deck(say("This file is not a spreadsheet or plain text. Copy the list and paste it instead."))
