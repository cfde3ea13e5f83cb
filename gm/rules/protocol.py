"""The small protocol that a game's rules follow. Rules are pure: no clock, no chance, no I/O."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from gm.i18n.phrases import Phrase
from gm.rules.model import Action, CardText, Options
from gm.rules.table import Table

if TYPE_CHECKING:
    from gm.rules.engine import Position

State = TypeVar("State")


@dataclass(frozen=True, slots=True)
class Caution:
    """Something unusual that the table is free to do: a report's warning."""

    code: str
    phrase: Phrase


@dataclass(frozen=True, slots=True)
class Effect(Generic[State]):
    state: State
    outcomes: Sequence[Any] = ()
    cautions: Sequence[Caution] = ()


class CardRules(ABC, Generic[State]):
    """For a game whose record describes the cards laid on the table.

    The record describes them by place, but what was typed for a move belongs to that move. So a correction
    lifts the descriptions into their moves, changes the moves, and lays the descriptions down again.
    """

    shape: ClassVar[type[CardText]]

    @abstractmethod
    def check(self, first: "Position[State]", cards: Sequence[Any]) -> None:
        """Refuses cards that the table cannot have had at the start."""

    @abstractmethod
    def dealt(self, cards: Sequence[Any]) -> bool:
        """Whether Meneur laid these cards itself, and so knows which were played."""

    @abstractmethod
    def unpin(self, action: Action) -> Action:
        """Returns the action, left to take whichever card the rules give when play reaches it."""

    @abstractmethod
    def merged(self, ours: Sequence[Any], theirs: Sequence[Any]) -> Sequence[Any]:
        """Returns the cards described in either of two copies of one game."""

    @abstractmethod
    def overlaid(self, cards: Sequence[Any], others: Sequence[Any]) -> Sequence[Any]:
        """Returns `cards` with each of `others` in its place."""

    @abstractmethod
    def lift(
        self, end: "Position[State]", cards: Sequence[Any], actions: Sequence[Action]
    ) -> tuple[Sequence[Any], list[Action]]:
        """Returns the descriptions that belong to no move, and the actions, each carrying its own."""

    @abstractmethod
    def replacing(self, old: Action, new: Action) -> Action:
        """Returns `new` with the description that `old` carried, unless it has its own."""

    @abstractmethod
    def make_room(
        self, cards: Sequence[Any], was: "Position[State]", now: "Position[State]"
    ) -> Sequence[Any]:
        """Returns the cards with the words of the move under way moved on, if a past move took its place."""

    @abstractmethod
    def lay(self, cards: Sequence[Any], actions: Sequence[Action]) -> tuple[Sequence[Any], list[Action]]:
        """Returns the cards with the descriptions that played actions carried, and the actions without."""


class Rules(ABC, Generic[State]):
    fewest: ClassVar[int]
    most: ClassVar[int]
    options: ClassVar[type[Options]]
    # The first is the game's ordinary move (a round, a turn); the others mend a game.
    actions: ClassVar[tuple[type[Action], ...]]
    cards: ClassVar[CardRules[Any] | None] = None

    @abstractmethod
    def start(self, table: Table, options: Any) -> State: ...

    @abstractmethod
    def apply(self, table: Table, state: State, action: Action) -> Effect[State]:
        """Plays the action. `table` already shows an arrival or a departure."""

    @abstractmethod
    def ending(self, table: Table, state: State) -> str | None:
        """Returns why the game is over, or None while it goes on."""

    @abstractmethod
    def merit(self, state: State, player: str) -> tuple[int, ...]:
        """Returns what players are ranked by. Higher ranks better; equal shares a rank."""

    @abstractmethod
    def facts(self, state: State, player: str) -> dict[str, object]:
        """Returns a player's line in the report."""

    def upcoming(self, table: Table, state: State) -> dict[str, object]:
        """Returns the report's keys that say what comes next."""
        return {}

    def spell_options(self, table: Table, options: Any) -> Any:
        """Returns the options with any default that depends on the table written out."""
        return options

    def spell(self, table: Table, state: State, action: Action) -> Action:
        """Returns the action with what the rules would assume (its card, its giver) written out."""
        return action

    def without(self, action: Action, player: str) -> Action:
        """Returns a past action as it reads once it turns out that `player` had left by then."""
        return action

    def including(self, action: Action, player: str) -> Action:
        """Returns a past action as it reads once it turns out that `player` had not left."""
        return action
