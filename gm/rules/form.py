"""A sheet reads a half-entered action (a draft of flat text fields) and says what it amounts to."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from gm import limits
from gm.errors import Refusal, bad_record
from gm.i18n.phrases import Phrase, say
from gm.rules.engine import Position
from gm.rules.model import Action, CardText
from gm.rules.protocol import State
from gm.text import loose_key

Entered = Mapping[str, str]
Fields = dict[str, str]

# Written by the server alone, and never sent to a page as they stand.
SEED = "seed"
FROM_PHONE = "phone."
# How many times the round was started afresh.
RESTARTS = "restarts"


def reserved(field: str) -> bool:
    return field in (SEED, RESTARTS) or field.startswith(FROM_PHONE)


def incomplete(phrase: Phrase) -> Refusal:
    return Refusal("incomplete", phrase)


def flags(prefix: str, players: Iterable[str]) -> Fields:
    return {f"{prefix}.{player}": "1" for player in players}


def filled(fields: Mapping[str, object]) -> Fields:
    return {name: "1" if value is True else str(value) for name, value in fields.items() if value}


def card_fields(card: CardText) -> Fields:
    return {f"card.{name}": getattr(card, name) or "" for name in CardText.__struct_fields__}


class Form(ABC, Generic[State]):
    title: ClassVar[Phrase]
    confirm: ClassVar[Phrase] = say("Confirm")
    template: ClassVar[str]
    # The field that overrides the order of play, if there is one.
    pin: ClassVar[str] = ""

    def __init__(self, position: Position[State], draft: Entered, phones: bool = False) -> None:
        self.position = position
        self.table = position.table
        self.state = position.state
        self.draft = draft
        self.phones = phones

    @abstractmethod
    def action(self) -> Action:
        """Raises a refusal that names what is missing."""

    @staticmethod
    @abstractmethod
    def fill(action: Any) -> Fields:
        """The draft that gives this action back."""

    @property
    def sealed(self) -> bool:
        """While true, neither the preview nor the confirm button may show."""
        return self.onward is not None

    @property
    def onward(self) -> tuple[Phrase, Fields] | None:
        """In a round with steps still to go, the button to the next and the fields that it sets."""
        return None

    @property
    def started(self) -> bool:
        return any(value for field, value in self.draft.items() if field not in (SEED, RESTARTS))

    def moved_to(self, position: Position[State]) -> Entered:
        """The draft, once a correction or a mending action has changed the table under it."""
        return self.draft

    @property
    def habits(self) -> Fields:
        """What the next round's draft starts with."""
        return {}

    def conceals(self, field: str) -> bool:
        """Whether the field's box looks empty even when a phone has filled it."""
        return False

    def public(self) -> Mapping[str, object]:
        """The only part of a draft that reaches the TV and the phones."""
        return {}

    def get(self, field: str) -> str:
        return self.draft.get(field, "")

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
        """A number for display: `number` reports a bad one when the action is built."""
        try:
            return max(self.number(field) or 0, 0)
        except Refusal:
            return 0

    def player(self, field: str) -> str | None:
        return self.get(field) if self.table.has(self.get(field)) else None

    def flagged(self, prefix: str) -> tuple[str, ...]:
        return tuple(player for player in self.table.present if self.get(f"{prefix}.{player}"))


@dataclass(frozen=True, slots=True)
class Choice:
    """A line of a phone's ballot: a player, or a numbered slip."""

    value: str
    player: str | None = None
    number: int | None = None
    text: str = ""


class ProposalForm(Form[State]):
    """A round in which players write, then vote. What the referee enters wins over a phone's entry."""

    @property
    @abstractmethod
    def asking(self) -> str | None:
        """The field that phones may fill now: `text`, `vote` or none."""

    @abstractmethod
    def ballot(self, voter: str) -> list[Choice]: ...

    def entry(self, field: str, player: str) -> str:
        name = f"{field}.{player}"
        return self.draft.get(name, self.get(FROM_PHONE + name))

    def from_phone(self, field: str, player: str) -> bool:
        return f"{field}.{player}" not in self.draft and bool(self.entry(field, player))

    def proposal(self, player: str) -> str:
        return self.entry("text", player).strip()

    def linked(self, players: Iterable[str]) -> list[tuple[str, ...]]:
        """`players` gathered by their "same as" links, in seat order. A link through a leaver still holds."""
        group = {player: {player} for player in (*players, *self.table.left)}
        for player in group:
            twin = self.get(f"twin.{player}")
            if twin in group and group[twin] is not group[player]:
                merged = group[twin] | group[player]
                group.update(dict.fromkeys(merged, merged))
        distinct = {id(members): members for members in group.values() if members - self.table.left}
        return [tuple(p for p in self.table.names if p in members) for members in distinct.values()]

    def here(self, players: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(self.table.has, players))

    def lookalikes(self, groups: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
        """Players whose texts match but for case, accents or punctuation, and who are not yet merged."""
        alike: dict[str, list[str]] = {}
        home = {player: group for group in groups for player in group}
        for player in home:
            if key := loose_key(self.proposal(player)):
                alike.setdefault(key, []).append(player)
        return [tuple(players) for players in alike.values() if len({home[p] for p in players}) > 1]

    @staticmethod
    def merging(players: Iterable[str]) -> Fields:
        first, *others = players
        return {f"twin.{player}": first for player in others}
