"""A form reads the flat text fields of a half-entered action, and says what they amount to."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic

from gm import limits
from gm.errors import Refusal, bad_record
from gm.i18n.phrases import Phrase, say
from gm.rules.engine import Position
from gm.rules.model import Action, CardText
from gm.rules.protocol import State

Fields = dict[str, str]
# Clauses that must all hold. One holds if any of its fields is filled (True), empty (False),
# equal to a text, or equal to one of a list of texts.
Wanted = bool | str | Sequence[str]
Condition = Sequence[Mapping[str, Wanted]]

# Written by the server alone, and never sent to a page as they stand.
SEED = "seed"
FROM_PHONE = "phone."
# What `Form.settled` has fixed for the rest of the round.
FIXED = "fixed."
# How many times the round was started afresh.
RESTARTS = "restarts"


def reserved(field: str) -> bool:
    return field in (SEED, RESTARTS) or field.startswith((FROM_PHONE, FIXED))


def incomplete(phrase: Phrase) -> Refusal:
    return Refusal("incomplete", phrase)


def flags(prefix: str, players: Iterable[str]) -> Fields:
    return {f"{prefix}.{player}": "1" for player in players}


def filled(fields: Mapping[str, object]) -> Fields:
    return {name: "1" if value is True else str(value) for name, value in fields.items() if value}


def card_fields(card: CardText) -> Fields:
    return {f"card.{name}": getattr(card, name) or "" for name in CardText.__struct_fields__}


@dataclass(frozen=True, slots=True)
class Setting:
    """What surrounds a form at the table."""

    # False for a correction, which has no steps and no phones.
    live: bool = False
    phones: bool = False
    cards: Sequence[Any] = ()
    # The game type's own, such as where its cards come from.
    preferences: Mapping[str, str] = field(default_factory=dict)
    # The players who have a phone.
    seated: frozenset[str] = frozenset()
    # Whether the table wants no referee, and then whether it wants names beside the proposals.
    self_running: bool = False
    with_names: bool = False
    # For a show: the fields with which its move was confirmed, unless it has been corrected since.
    confirmed: Mapping[str, str] = field(default_factory=dict)


class Form(ABC, Generic[State]):
    title: ClassVar[Phrase]
    confirm: ClassVar[Phrase] = say("Confirm")
    template: ClassVar[str]
    # The field that overrides the order of play, if there is one.
    pin: ClassVar[str] = ""
    # Fields that only say what the referee's page has open.
    page_fields: ClassVar[tuple[str, ...]] = ()

    def __init__(self, position: Position[State], fields: Fields, setting: Setting) -> None:
        self.position = position
        self.table = position.table
        self.state = position.state
        self.fields = fields
        self.setting = setting

    @abstractmethod
    def action(self) -> Action:
        """Returns the action, or raises a refusal that names what is missing."""

    @staticmethod
    @abstractmethod
    def fill(action: Any) -> Fields:
        """Returns the fields that give this action back."""

    @property
    def sealed(self) -> bool:
        """Whether steps remain, before which neither the preview nor the confirm button may show."""
        return self.next_step is not None

    @property
    def revealed(self) -> bool:
        """Whether every screen has been given the move's outcome, ahead of the confirm."""
        return False

    @property
    def unrevealing(self) -> Fields:
        """The fields that hide a revealed outcome again."""
        return {}

    @property
    def next_step(self) -> tuple[Phrase, Fields] | None:
        """The label of the button to the next step and the fields that it sets, if steps remain."""
        return None

    @property
    def reshaping(self) -> tuple[str, ...]:
        """The fields that decide which controls there are: after a tap on one, the page waits for a view."""
        return ()

    @property
    def needs(self) -> Condition:
        """What makes the form complete, as far as a page that is offline can tell."""
        return []

    def holds(self, condition: Condition) -> bool:
        """Tests a condition as the page's script does, which is not given the reserved fields."""

        def met(name: str, wanted: Wanted) -> bool:
            value = "" if reserved(name) else self.get(name)
            if isinstance(wanted, bool):
                return bool(value) == wanted
            return value == wanted if isinstance(wanted, str) else value in wanted

        return all(any(met(*entry) for entry in clause.items()) for clause in condition)

    @property
    def stage(self) -> str:
        """The part of the round that is under way. A timer stops when it changes."""
        return ""

    @property
    def started(self) -> bool:
        return any(value for field, value in self.fields.items() if field not in (SEED, RESTARTS))

    @property
    def shows_a_secret(self) -> bool:
        """Whether the referee's page now shows what the players must not see."""
        return False

    @property
    def subject(self) -> str:
        """The card or the giver that this move is about, as `pin` would hold it."""
        return ""

    def pinned(self) -> Fields:
        """Returns the fields to keep while the game changes: a move that has begun keeps its subject."""
        return {**self.fields, self.pin: self.subject} if self.subject and self.started else self.fields

    def resumed(self) -> Fields:
        """Returns what still holds of pinned fields, once the game has changed."""
        return self.fields

    def settled(self) -> Fields:
        """Returns the fields to store after a tap, with anything that must not change from now on."""
        return self.fields

    @property
    def next_round_fields(self) -> Fields:
        """The fields that the next round starts with."""
        return {}

    def conceals(self, field: str) -> bool:
        """Whether the field's box looks empty even when a phone has filled it."""
        return False

    def differences(self, later: Any) -> list[Phrase]:
        """Returns what the table must be told when an arrival or a departure turns this form into `later`."""
        return []

    def unpinned(self) -> Fields:
        return {name: value for name, value in self.fields.items() if name != self.pin}

    def get(self, field: str) -> str:
        return self.fields.get(field, "")

    def text(self, field: str) -> str | None:
        return self.get(field).strip() or None

    def number(self, field: str) -> int | None:
        typed = self.get(field).strip().replace("−", "-")
        if not typed:
            return None
        if (
            not typed.lstrip("+-").isdecimal()
            or len(typed) > len(str(limits.NUMBER))
            or typed[1:2] in ("+", "-")
        ):
            raise bad_record(say("“%(typed)s” is not a whole number that Meneur can use.", typed=typed[:20]))
        return int(typed)

    def counter(self, field: str) -> int:
        """Returns a number to display, or 0: `number` reports a bad one when the action is built."""
        try:
            return max(self.number(field) or 0, 0)
        except Refusal:
            return 0

    def player(self, field: str) -> str | None:
        return self.get(field) if self.table.has(self.get(field)) else None

    def flagged(self, prefix: str) -> tuple[str, ...]:
        return tuple(player for player in self.table.present if self.get(f"{prefix}.{player}"))
