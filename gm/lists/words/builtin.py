"""The words that ship with Meneur."""

import csv
from functools import cache
from pathlib import Path

from gm.lists.words.cards import Card
from gm.lists.words.parts_of_speech import COLOURS

LEVELS = ("young", "middle", "adult")


@cache
def builtin_levels() -> dict[Card, str]:
    kinds = {str(kind): kind for kind in COLOURS}
    with Path(__file__).with_name("builtin.csv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter=";")
        return {Card(row["word"], row["definition"], kinds[row["kind"]]): row["level"] for row in rows}


@cache
def builtin_deck(level: str | None = None) -> tuple[Card, ...]:
    return tuple(card for card, its_level in builtin_levels().items() if level in (None, its_level))
