"""What the form of a club's next round holds: who sits at which table, to play what."""

from collections.abc import Sequence
from dataclasses import dataclass

from werkzeug.datastructures import MultiDict

from gm.errors import bad_record
from gm.games import GAME_TYPES
from gm.i18n.phrases import Phrase, say
from gm.play import seating, tables
from gm.rules.game_type import GameType
from gm.rules.model import check_name
from gm.service.club import Evening, still_playing
from gm.text import person_key, tidy
from gm.web.answers import one_table
from gm.web.http.context import whole_number


def table_games() -> dict[str, GameType]:
    return {key: game_type for key, game_type in GAME_TYPES.items() if one_table(game_type)}


def _check(names: list[str]) -> None:
    seating.check_class(names)
    for name in names:
        check_name(name)


@dataclass(frozen=True)
class Table:
    number: int
    game_type: GameType
    names: Sequence[str]

    @property
    def problem(self) -> Phrase | None:
        rules = self.game_type.rules
        if len(self.names) < rules.fewest:
            return say("This game needs at least %(fewest)s players.", fewest=rules.fewest)
        if len(self.names) > rules.most:
            return say("This game takes at most %(most)s players.", most=rules.most)
        return None


@dataclass(frozen=True)
class Plan:
    tables: Sequence[Table]
    sitting_out: Sequence[str] = ()

    @classmethod
    def proposed(cls, evening: Evening, names: list[str], game_types: Sequence[GameType]) -> "Plan":
        _check(names)
        if not game_types:
            raise bad_record(say("Choose at least one game."))
        # Each round opens with another game, so that a lone table plays them all.
        turn = sum(game.table == next(evening.free_tables()) for game in evening.games) % len(game_types)
        in_turn = (*game_types[turn:], *game_types[:turn])
        sizes = tables.sizes(
            len(names), [tables.Limits(g.key, g.rules.fewest, g.rules.most) for g in in_turn]
        )
        if not sizes:
            raise bad_record(say("There are too few people for a table. Tick those who came."))
        by_key = {person_key(name): name for name in names}
        seated = tables.mixed(list(by_key), [size for _, size in sizes], evening.company)
        return cls(
            [
                Table(number, GAME_TYPES[game], [by_key[person] for person in people])
                for number, (game, _), people in zip(evening.free_tables(), sizes, seated, strict=False)
            ]
        )

    @classmethod
    def from_form(cls, evening: Evening, form: MultiDict[str, str]) -> "Plan":
        """Reads the form. A table whose number has been taken meanwhile gets a free one."""
        names, numbers = list(map(tidy, form.getlist("name"))), list(map(whole_number, form.getlist("table")))
        _check(names)
        if len(names) != len(numbers):
            raise bad_record(say("This request is malformed."))
        seated: dict[int, list[str]] = {}
        for name, number in zip(names, numbers, strict=True):
            seated.setdefault(number, []).append(name)
        sitting_out, offered = seated.pop(0, []), table_games()
        spare = (number for number in evening.free_tables() if number not in seated)
        found = (
            Table(
                next(spare) if evening.is_busy(number) else number,
                offered.get(form.get(f"game.{number}", "")) or next(iter(offered.values())),
                people,
            )
            for number, people in seated.items()
        )
        return cls(sorted(found, key=lambda table: table.number), sitting_out)

    @property
    def seated(self) -> list[str]:
        return [name for table in self.tables for name in table.names]

    def spare_table(self, evening: Evening) -> int:
        used = {table.number for table in self.tables}
        return next(number for number in evening.free_tables() if number not in used)

    def check(self, evening: Evening, twice: Sequence[str]) -> None:
        """Refuses a table of the wrong size, and anyone who is playing and is not listed in `twice`."""
        if not self.tables:
            raise bad_record(say("There are too few people for a table. Tick those who came."))
        for table in self.tables:
            if table.problem:
                raise bad_record(
                    say("Table %(number)s has too few or too many players.", number=table.number)
                )
        for name in self.seated:
            if person_key(name) in evening.playing and name not in twice:
                raise still_playing(name)
