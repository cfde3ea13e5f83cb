"""Writing a word list as CSV for a spreadsheet."""

from collections.abc import Iterable

from gm.lists.words.cards import Card
from gm.lists.words.parts_of_speech import PartOfSpeech
from gm.text import cell, spreadsheet

HEADER = ("mot", "définition", "nature")

_KIND_NAMES: dict[PartOfSpeech | None, str] = {
    "feminine": "nom féminin",
    "masculine": "nom masculin",
    "adjective": "adjectif",
    "verb": "verbe",
    None: "",
}


def write_deck(cards: Iterable[Card], separator: str) -> bytes:
    rows = ((cell(card.word), cell(card.definition), _KIND_NAMES[card.kind]) for card in cards)
    return spreadsheet([HEADER, *rows], separator)
