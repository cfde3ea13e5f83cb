"""Looks at dealt cards, which every screen is told of."""

from msgspec import Struct


class Look(Struct, frozen=True):
    kind: str
    player: str | None
    round: int
