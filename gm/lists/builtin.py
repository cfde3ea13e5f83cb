"""The deck that ships with Meneur."""

from functools import cache
from pathlib import Path

from gm.lists.cards import Card
from gm.lists.reader import read_deck


@cache
def builtin_deck() -> tuple[Card, ...]:
    return tuple(read_deck(Path(__file__).with_name("builtin.csv").read_bytes()))
