"""Writing a word list as CSV for a spreadsheet."""

from collections.abc import Sequence

from gm.lists.words.cards import Card
from gm.lists.words.language import language_of
from gm.lists.words.parts_of_speech import PartOfSpeech
from gm.text import cell, spreadsheet

HEADINGS = {"fr": ("mot", "définition", "nature"), "en": ("word", "definition", "kind")}

_FRENCH_KINDS: dict[PartOfSpeech | None, str] = {
    "feminine": "nom féminin",
    "masculine": "nom masculin",
    "adjective": "adjectif",
    "verb": "verbe",
    None: "",
}


def write_deck(cards: Sequence[Card], separator: str) -> bytes:
    """Returns a CSV file whose headings and kinds are in the language of the list."""
    language = language_of(cards)
    kinds = (_FRENCH_KINDS[card.kind] if language == "fr" else card.kind or "" for card in cards)
    rows = ((cell(card.word), cell(card.definition), kind) for card, kind in zip(cards, kinds, strict=True))
    return spreadsheet([HEADINGS[language], *rows], separator)
