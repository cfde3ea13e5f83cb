"""An offline guess at whether two French words belong to the same family."""

from gm.games.maudit.family.match import shared_stem
from gm.games.maudit.family.words import is_one_word

__all__ = ["is_one_word", "shared_stem"]
