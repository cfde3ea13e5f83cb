"""Words that come with no definition: the teacher writes one, or takes Meneur's."""

from collections.abc import Mapping
from functools import cache

from gm.lists.words.builtin import LANGUAGES, builtin_deck
from gm.lists.words.cards import Card, make_card
from gm.text import person_key, tidy

# Each has a box on the page, and a form holds only so many.
MOST_BARE_WORDS = 300


class Definitions:
    """Completes bare words with what was `written` for each, and lists them all with their definitions."""

    def __init__(self, written: Mapping[str, str]) -> None:
        self._written = written
        self.by_word: dict[str, str] = {}

    def define(self, word: str, kind: str) -> Card | None:
        """Returns a word's card, or None while it has no definition."""
        if word not in self.by_word and len(self.by_word) == MOST_BARE_WORDS:
            return make_card(word, "", kind)
        known = _built_in().get(person_key(word), Card(word, "", None))
        definition = self.by_word[word] = tidy(self._written.get(word, known.definition))
        if not definition:
            return None
        # Another definition may be that of another word with the same spelling.
        own_kind = known.kind if definition == known.definition else None
        return make_card(word, definition, kind or own_kind or "")

    def missing(self) -> list[str]:
        return [word for word, definition in self.by_word.items() if not definition]


@cache
def _built_in() -> dict[str, Card]:
    return {person_key(c.word): c for language in reversed(LANGUAGES) for c in builtin_deck(None, language)}
