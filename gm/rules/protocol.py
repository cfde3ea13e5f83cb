"""The small protocol that a game's rules follow. Rules are pure: no clock, no chance, no I/O."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from gm.errors import bad_record
from gm.i18n.phrases import Phrase, say
from gm.rules.model import Action, CardText, Options
from gm.rules.table import Table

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


class Rules(ABC, Generic[State]):
    fewest: ClassVar[int]
    most: ClassVar[int]
    options: ClassVar[type[Options]]
    # The first is the game's ordinary move (a round, a turn); the others mend a game.
    actions: ClassVar[tuple[type[Action], ...]]
    # For a game whose record describes the cards laid on the table.
    card: ClassVar[type[CardText] | None] = None

    @abstractmethod
    def start(self, table: Table, options: Any) -> State: ...

    @abstractmethod
    def apply(self, table: Table, state: State, action: Action) -> Effect[State]:
        """`table` already shows an arrival or a departure."""

    @abstractmethod
    def ending(self, table: Table, state: State) -> str | None: ...

    @abstractmethod
    def merit(self, state: State, player: str) -> tuple[int, ...]:
        """Higher ranks better; equal shares a rank."""

    @abstractmethod
    def facts(self, state: State, player: str) -> dict[str, object]:
        """A player's line in the report."""

    def upcoming(self, table: Table, state: State) -> dict[str, object]:
        """The report's keys that say what comes next."""
        return {}

    def spell_options(self, table: Table, options: Any) -> Any:
        """The options with any default that depends on the table written out."""
        return options

    def spell(self, table: Table, state: State, action: Action) -> Action:
        """The action with what the rules would assume (its card, its giver) written out."""
        return action

    def unpin(self, action: Action) -> Action:
        """The action left to take whichever card the rules give when play reaches it."""
        return action

    def without(self, action: Action, player: str) -> Action:
        """A past action, once it turns out that `player` had left by then."""
        return action

    def including(self, action: Action, player: str) -> Action:
        """A past action, once it turns out that `player` had not left."""
        return action

    def check_cards(self, table: Table, state: State, cards: Sequence[Any]) -> None:
        if cards:
            raise bad_record(say("This game has no board."))

    def dealt(self, cards: Sequence[Any]) -> bool:
        """Whether Meneur laid these cards itself, and so knows which were played."""
        return False

    def merge_cards(self, ours: Sequence[Any], theirs: Sequence[Any]) -> Sequence[Any]:
        """The cards described in either of two copies of one game."""
        return ours
