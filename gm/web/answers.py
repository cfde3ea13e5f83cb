"""What the set-up form holds: a group, its roster, and the answers to the game's questions."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from werkzeug.datastructures import MultiDict

from gm.play.seating import COLOURS
from gm.rules.game_type import GameType
from gm.service.groups import ABSENT, Group
from gm.text import person_key, tidy
from gm.web.http.context import whole_number


@dataclass(frozen=True, slots=True)
class Row:
    """One name chip."""

    index: int
    name: str
    colour: str
    absent: bool
    # The stored member that this row stands for, whatever its name has become; empty for a newcomer.
    member: str = ""
    # From 1, in the order in which the chips were tapped; 0 where the rows' own order counts.
    seat: int = 0


def one_table(game_type: GameType) -> bool:
    """Return whether everyone sits round one table, with a place and a pawn."""
    return game_type.rules.most <= len(COLOURS)


@dataclass(frozen=True)
class Answers:
    game_type: GameType
    # None for the default group; empty while a new one has no name yet.
    group: str | None
    rows: tuple[Row, ...]
    typed: Mapping[str, str]

    @classmethod
    def from_form(cls, game_type: GameType, form: MultiDict[str, str]) -> "Answers":
        absent = set(form.getlist(ABSENT))
        columns = zip_longest(*map(form.getlist, ("name", "colour", "member", "seat")), fillvalue="")
        rows = (
            Row(index, tidy(name), colour, str(index) in absent, member, whole_number(seat))
            for index, (name, colour, member, seat) in enumerate(columns)
        )
        return cls(game_type, tidy(form["group"]) if "group" in form else None, tuple(rows), form.to_dict())

    @classmethod
    def from_group(cls, game_type: GameType, group: Group, typed: Mapping[str, str]) -> "Answers":
        """Return the form as it opens: nobody is seated yet at a table, and a class is present."""
        absent = set(map(person_key, typed.get(ABSENT, "").splitlines()))
        rows = (
            Row(index, m.name, m.colour or "", one_table(game_type) or person_key(m.name) in absent, m.name)
            for index, m in enumerate(group.members)
        )
        return cls(game_type, group.name, tuple(rows), typed)

    def brought_up_to_date(self, group: Group) -> "Answers":
        """Return the answers without the members since erased or renamed; `self` if there are none."""
        stored = {person_key(member.name): member for member in group.members}
        stale = [row for row in self.rows if row.member and person_key(row.member) not in stored]
        if not stale:
            return self
        rows = [Row(row.index, "", "", absent=True) if row in stale else row for row in self.rows]
        shown = {person_key(row.member or row.name) for row in rows}
        for member in (member for person, member in stored.items() if person not in shown):
            rows.append(Row(len(rows), member.name, member.colour or "", self.one_table, member.name))
        # A group with nobody left may itself have been erased.
        return replace(self, group=self.group if stored or self.group is None else "", rows=tuple(rows))

    def with_only(self, names: Sequence[str]) -> "Answers":
        """Return the form with these people playing, in this order, and everyone else absent."""
        seats = {person_key(name): seat for seat, name in enumerate(names, 1)}
        listed = {person_key(row.name) for row in self.rows}
        others = (name for name in names if person_key(name) not in listed)
        rows = (
            *self.rows,
            *(Row(index, name, "", False) for index, name in enumerate(others, len(self.rows))),
        )
        placed = ((row, seats.get(person_key(row.name), 0)) for row in rows)
        return replace(
            self,
            rows=tuple(replace(row, absent=not seat, seat=seat * self.one_table) for row, seat in placed),
        )

    def get(self, name: str) -> str:
        return self.typed.get(name, "").strip()

    @property
    def house_rules(self) -> tuple[str, ...]:
        return self.game_type.rules.options.__struct_fields__

    @property
    def house_rules_in_use(self) -> bool:
        return any(map(self.get, self.house_rules))

    @property
    def one_table(self) -> bool:
        return one_table(self.game_type)

    @property
    def named(self) -> list[Row]:
        return [row for row in self.rows if person_key(row.name)]

    @property
    def present(self) -> list[Row]:
        """The rows of those who play, in seat order."""
        return sorted((row for row in self.named if not row.absent), key=lambda row: row.seat)

    @property
    def renamed(self) -> dict[str, str]:
        """The new name of each member whose row was corrected, by the stored one."""
        return {row.member: row.name for row in self.named if row.member and row.name != tidy(row.member)}

    @property
    def namesakes(self) -> set[int]:
        """The indexes of the rows whose name is also another row's."""
        counts = Counter(person_key(row.name) for row in self.named)
        return {row.index for row in self.named if counts[person_key(row.name)] > 1}
