"""Card decks for the children's dictionary game: reading, writing and the built-in one."""

from gm.decks.builtin import builtin_deck
from gm.decks.cards import Card, make_card
from gm.decks.kinds import COLOURS, Kind
from gm.decks.reader import read_deck, read_pasted
from gm.decks.writer import write_deck

__all__ = ["COLOURS", "Card", "Kind", "builtin_deck", "make_card", "read_deck", "read_pasted", "write_deck"]
