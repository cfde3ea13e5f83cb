"""Maudit mot dit's actions, options and scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from gm.rules.model import Action, Options, PlayerId, Text
from gm.rules.table import Table

MOST_CLUES = 9
TILE_COST = 4


class MauditOptions(Options, frozen=True):
    laps: Annotated[int, Meta(ge=1, le=5)] = 2
    curse_cancels_turn: bool = False


class Turn(Action, frozen=True, tag="turn"):
    giver: PlayerId | None = None
    required: Annotated[int, Meta(ge=1, le=MOST_CLUES)] | None = None
    found_at: Annotated[int, Meta(ge=1)] | None = None
    finders: tuple[PlayerId, ...] = ()
    # Found too soon, for a card whose number of clues nobody noted. Ignored where `required` is given.
    early: bool = False
    hex: PlayerId | None = None
    cursed: bool = False
    word: Text | None = None
    clues: tuple[Text, ...] = ()
    # What was guessed after each clue, for the journal.
    guesses_by_clue: tuple[Text, ...] = ()

    @property
    def exact(self) -> bool:
        return self.found_at is not None and self.found_at == self.required

    @property
    def free(self) -> bool:
        return self.exact and self.required == 1


class Slow(Action, frozen=True, tag="slow"):
    player: PlayerId


@dataclass(frozen=True, slots=True)
class Scores:
    options: MauditOptions
    points: Mapping[str, int]
    hexes: Mapping[str, int]
    owed: Mapping[str, int]
    tile: str | None = None
    last_giver: str | None = None
    last_was_free: bool = False

    def score(self, player: str) -> int:
        return self.points[player] - self.hexes[player] - TILE_COST * (self.tile == player)

    def most_owed(self, table: Table) -> int:
        return max(self.owed.get(player, 0) for player in table.present)

    def lap(self, table: Table) -> int:
        """Returns the lap in progress, from 1. A free turn at the very end belongs to the last."""
        return self.options.laps - max(self.most_owed(table), 1) + 1

    def next_giver(self, table: Table) -> str | None:
        if self.last_was_free and table.has(self.last_giver):
            return self.last_giver
        most = self.most_owed(table)
        seats = list(table.names)
        first = 0 if self.last_giver is None else seats.index(self.last_giver) + 1
        due = (p for p in seats[first:] + seats[:first] if table.has(p) and self.owed[p] == most)
        return next(due) if most else None


@dataclass(frozen=True, slots=True)
class GiverOutcome:
    scored: int
    # Points lost to a second curse.
    wiped: int
