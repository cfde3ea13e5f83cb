"""The dictionary game's actions, options and board."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say, say_n, who
from gm.rules.model import Action, CardText, Options, PlayerId, Text
from gm.rules.table import Table

ROWS = 4
START = (1, 1)

Square = tuple[int, int]


def square_name(square: Square) -> Phrase:
    return say("column %(column)s, row %(row)s", column=square[0], row=square[1])


def square_text(square: Square) -> str:
    """Returns the square as a form's fields hold it."""
    return f"{square[0]},{square[1]}"


def square_of(text: str) -> Square | None:
    match = re.fullmatch(r"([1-9][0-9]?),([0-9])", text)
    return (int(match[1]), int(match[2])) if match else None


def not_voted(players: Sequence[str]) -> Refusal:
    cause = say_n(
        "%(players)s has not voted.", "%(players)s have not voted.", len(players), players=who(players)
    )
    return Refusal("vote_missing", cause)


class DicoOptions(Options, frozen=True):
    identical_votes: Literal["own", "pooled"] = "own"
    tiebreak: Literal["shared", "votes"] = "shared"


class BoardCard(CardText, frozen=True):
    at: Square
    # Whom Meneur dealt it to: as secret as its hidden side.
    holder: PlayerId | None = None


class Round(Action, frozen=True, tag="round"):
    votes: dict[PlayerId, PlayerId | None]
    card: Square | None = None
    same: tuple[Annotated[tuple[PlayerId, ...], Meta(min_length=2)], ...] = ()
    correct: tuple[PlayerId, ...] = ()
    holder: PlayerId | None = None
    proposals: dict[PlayerId, Text] = {}  # noqa: RUF012 (msgspec copies it)
    # What was typed of its card. Once the round is played, the record keeps this in `cards` instead.
    noted: CardText | None = None

    def twins(self, player: str) -> tuple[str, ...]:
        """Returns everyone with this player's proposal, the player included."""
        return next((group for group in self.same if player in group), (player,))

    def right(self) -> set[str]:
        """Returns the players whose proposal was the true answer."""
        return {twin for player in self.correct for twin in self.twins(player)}

    def received(self, *players: str) -> int:
        return sum(target in players for target in self.votes.values())


class Place(Action, frozen=True, tag="place"):
    player: PlayerId
    at: Square
    note: Text | None = None


@dataclass(frozen=True, slots=True)
class Board:
    options: DicoOptions
    columns: int
    pawns: Mapping[str, Square]
    cards: frozenset[Square]
    # For the `votes` tiebreak.
    votes: Mapping[str, int]

    @property
    def finish(self) -> Square:
        return (self.columns, ROWS)

    def holds(self, square: Square) -> bool:
        return 1 <= square[0] <= self.columns and 1 <= square[1] <= ROWS

    def distance(self, player: str) -> int:
        column, row = self.pawns[player]
        return self.columns - column + ROWS - row

    def occupants(self, table: Table) -> dict[Square, list[str]]:
        found: dict[Square, list[str]] = {}
        for player in table.present:
            found.setdefault(self.pawns[player], []).append(player)
        return found

    def seen_from(self, quarter_turns: int) -> list[tuple[Square, ...]]:
        """Returns the squares line by line from the top, with the board turned clockwise."""
        lines = [tuple((c + 1, row) for c in range(self.columns)) for row in range(ROWS, 0, -1)]
        for _ in range(quarter_turns):
            lines = list(zip(*reversed(lines), strict=True))
        return lines

    def in_play(self, table: Table) -> Square | None:
        """Returns the highest, then leftmost, of the cards under a pawn."""
        under_pawns = self.occupants(table).keys() & self.cards
        return min(under_pawns, key=lambda square: (-square[1], square[0]), default=None)


@dataclass(frozen=True, slots=True)
class Move:
    """One pawn's round. `spotted` and `votes` are what it earned; `start` and `end` what it did."""

    player: str
    start: Square
    end: Square
    spotted: bool
    votes: int
    pooled: bool
    holder: bool

    @property
    def right(self) -> int:
        return self.end[0] - self.start[0]

    @property
    def up(self) -> int:
        return self.end[1] - self.start[1]

    @property
    def steps(self) -> int:
        return self.right + self.up

    @property
    def lost(self) -> int:
        """The steps that an edge stopped."""
        return 0 if self.holder else self.votes + self.spotted - self.steps
