"""Telling an English word list from a French one."""

import re
from collections.abc import Sequence

from gm.lists.words.cards import Card

# Small words that belong to one of the two languages only, which rules out "a" and "on".
_ENGLISH = frozenset({"the", "of", "to", "and", "that", "with", "for", "in", "is", "from", "who", "very"})
_FRENCH = frozenset({"le", "la", "les", "l", "un", "une", "de", "des", "du", "d", "qui", "à", "et", "en"})
_SAMPLE = 200


def language_of(cards: Sequence[Card]) -> str:
    """Returns "en" if a list's first definitions read as English, and otherwise "fr"."""
    words = [word for card in cards[:_SAMPLE] for word in re.findall(r"\w+", card.definition.lower())]
    return "en" if sum(word in _ENGLISH for word in words) > sum(word in _FRENCH for word in words) else "fr"
