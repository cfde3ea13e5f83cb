"""What the set-up form holds: a group, its roster, and the answers to the game's questions."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest

from werkzeug.datastructures import MultiDict

from gm.play.seating import COLOURS
from gm.rules.game_type import GameType
from gm.service.groups import Group
from gm.text import person_key, tidy


@dataclass(frozen=True, slots=True)
class Row:
    index: int
    name: str
    colour: str
    absent: bool


@dataclass(frozen=True)
class Answers:
    game_type: GameType
    # None for the default group; empty while a new one has no name yet.
    group: str | None
    rows: tuple[Row, ...]
    typed: Mapping[str, str]

    @classmethod
    def sent(cls, game_type: GameType, form: MultiDict[str, str]) -> "Answers":
        absent = set(form.getlist("absent"))
        pairs = enumerate(zip_longest(form.getlist("name"), form.getlist("colour"), fillvalue=""))
        rows = (Row(index, tidy(name), colour, str(index) in absent) for index, (name, colour) in pairs)
        return cls(game_type, tidy(form["group"]) if "group" in form else None, tuple(rows), form.to_dict())

    @classmethod
    def remembered(cls, game_type: GameType, group: Group, typed: Mapping[str, str]) -> "Answers":
        absent = set(map(person_key, typed.get("absent", "").splitlines()))
        members = sorted(group.members, key=lambda member: person_key(member.name) in absent)
        rows = (Row(i, m.name, m.colour or "", person_key(m.name) in absent) for i, m in enumerate(members))
        return cls(game_type, group.name, tuple(rows), typed)

    def get(self, name: str) -> str:
        return self.typed.get(name, "").strip()

    @property
    def house_rules(self) -> tuple[str, ...]:
        return self.game_type.rules.options.__struct_fields__

    @property
    def small(self) -> bool:
        """Whether everyone sits round one table, with a place and a pawn."""
        return self.game_type.rules.most <= len(COLOURS)

    @property
    def named(self) -> list[Row]:
        return [row for row in self.rows if person_key(row.name)]

    @property
    def present(self) -> list[Row]:
        return [row for row in self.named if not row.absent]

    @property
    def namesakes(self) -> set[int]:
        counts = Counter(person_key(row.name) for row in self.named)
        return {row.index for row in self.named if counts[person_key(row.name)] > 1}
