"""Lists that people bring: bytes become rows, and rows become a word list or a class list."""

from gm.lists.class_list import read_class_list
from gm.lists.words.builtin import LEVELS, builtin_deck
from gm.lists.words.cards import Card, make_card
from gm.lists.words.parts_of_speech import COLOURS, PartOfSpeech
from gm.lists.words.word_list import read_deck
from gm.lists.words.writer import write_deck

__all__ = [
    "COLOURS",
    "LEVELS",
    "Card",
    "PartOfSpeech",
    "builtin_deck",
    "make_card",
    "read_class_list",
    "read_deck",
    "write_deck",
]
