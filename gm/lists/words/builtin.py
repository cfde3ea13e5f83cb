"""The words that ship with Meneur."""

import csv
from functools import cache
from pathlib import Path

from gm.lists.words.cards import Card
from gm.lists.words.parts_of_speech import COLOURS, PartOfSpeech

LANGUAGES = ("fr", "en")
LEVELS = ("young", "middle", "adult")


@cache
def builtin_levels(language: str = "fr") -> dict[Card, str]:
    """Returns the level of each card, in alphabetical order. An English noun has no kind."""
    kinds: dict[str, PartOfSpeech | None] = {"": None, **{str(kind): kind for kind in COLOURS}}
    with Path(__file__).with_name(f"builtin-{language}.csv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter=";")
        return {Card(row["word"], row["definition"], kinds[row["kind"]]): row["level"] for row in rows}


def builtin_deck(level: str | None = None, language: str = "fr") -> tuple[Card, ...]:
    """Returns the cards of one level or, without one, all of them."""
    return tuple(card for card, its_level in builtin_levels(language).items() if level in (None, its_level))
