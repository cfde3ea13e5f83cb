"""What the forms of games in which players write, then vote, have in common."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from gm.i18n.phrases import Phrase
from gm.rules.form import FROM_PHONE, Fields, Form
from gm.rules.protocol import State
from gm.text import loose_key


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
        """Return the field that phones may fill now: `text`, `vote` or none."""

    @abstractmethod
    def ballot(self, voter: str) -> list[Choice]:
        """Return what this player may vote for. It must stay the same while the vote is open."""

    @property
    def phones(self) -> bool:
        """Return whether the round uses phones. Once one has sent something, it does even if they are off."""
        return self.setting.phones or any(name.startswith(FROM_PHONE) for name in self.fields)

    def has_answered(self, player: str) -> bool:
        """Return whether they have given what is asked now."""
        return bool(self.asking and self.entry(self.asking, player).strip())

    @property
    def awaited(self) -> list[str]:
        return [player for player in self.table.present if self.asking and not self.has_answered(player)]

    def small_print(self, player: str) -> Phrase | None:
        """Return what this player alone is told as they write."""
        return None

    @property
    def self_running(self) -> bool:
        """Return whether the round takes its own steps, with no referee."""
        return False

    @property
    def seconds_to_next_step(self) -> float | None:
        """Return how long this step lasts with no referee, or None while it waits for somebody."""
        return None

    def going_on(self) -> Fields:
        """Return the fields that lead to the next step, without those who have not answered."""
        return self.next_step[1] if self.next_step else {}

    def going_back(self) -> Fields:
        """Return the fields that wait again for someone whom the table went on without, if it still can."""
        return {}

    def stands(self, field: str, player: str) -> bool:
        """Return whether what this player's phone sent would count if the round were confirmed now."""
        if not self.from_phone(field, player):
            return False
        if field == "vote":
            return self.entry(field, player) in (choice.value for choice in self.ballot(player))
        return bool(self.proposal(player))

    def entry(self, field: str, player: str) -> str:
        name = f"{field}.{player}"
        return self.fields.get(name, self.get(FROM_PHONE + name))

    def from_phone(self, field: str, player: str) -> bool:
        return f"{field}.{player}" not in self.fields and bool(self.entry(field, player))

    def proposal(self, player: str) -> str:
        return self.entry("text", player).strip()

    def linked(self, players: Iterable[str]) -> list[tuple[str, ...]]:
        """Group `players` by their "same as" links, in seat order. A link through a leaver still holds."""
        group = {player: {player} for player in (*players, *self.table.left)}
        for player in group:
            twin = self.get(f"twin.{player}")
            if twin in group and group[twin] is not group[player]:
                merged = group[twin] | group[player]
                group.update(dict.fromkeys(merged, merged))
        seats = {player: seat for seat, player in enumerate(self.table.names)}
        distinct = {id(members): members for members in group.values() if members - self.table.left}
        return [tuple(sorted(members, key=seats.__getitem__)) for members in distinct.values()]

    def here(self, players: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(self.table.has, players))

    def lookalikes(self, groups: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
        """Return the players, not yet merged, whose texts match but for case, accents or punctuation."""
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
