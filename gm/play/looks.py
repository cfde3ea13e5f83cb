"""Looks at dealt cards, which every screen is told of."""

from typing import Literal

from msgspec import Struct

# A hand shown on the tablet; a turned card hidden again; a file that holds every card; a seat taken late
# by a phone; a seat freed for another phone.
Kind = Literal["hand", "turned_back", "download", "late_seat", "freed_seat"]


class Look(Struct, frozen=True):
    kind: Kind
    # Whose cards were seen, for a hand or a seat.
    player: str | None
    # The round that was in progress, from 1.
    round: int
