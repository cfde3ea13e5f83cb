"""Card decks for the children's dictionary game: reading, writing and the built-in one."""

from gm.lists.builtin import builtin_deck
from gm.lists.cards import Card, make_card
from gm.lists.kinds import COLOURS, Kind
from gm.lists.reader import read_deck, read_pasted
from gm.lists.writer import write_deck

__all__ = ["COLOURS", "Card", "Kind", "builtin_deck", "make_card", "read_deck", "read_pasted", "write_deck"]
