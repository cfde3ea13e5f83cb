"""What the form of a club's next games holds: who sits at which table, to play what."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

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


def _placed(evening: Evening, sizes: list[tuple[str, int]]) -> dict[int, tuple[str, int]]:
    """Gives each game and size a free table, in the order of their numbers. A box stays where it was."""
    numbers, waiting, kept = list(islice(evening.free_tables(), len(sizes))), list(sizes), {}
    for number, earlier in evening.tables.items():
        same = next((size for size in waiting if size[0] == earlier.game_type), None)
        if same and number in numbers:
            kept[number] = same
            waiting.remove(same)
    return {number: kept.get(number) or waiting.pop(0) for number in numbers}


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
    def proposed(cls, evening: Evening, names: list[str], boxes: Mapping[str, int]) -> "Plan":
        """`boxes` says how many tables can play each game, those still playing included."""
        _check(names)
        if not any(boxes.values()):
            raise bad_record(say("Choose at least one game."))
        evening = evening.seating(names)
        busy = Counter(game.game_type for game in evening.tables.values() if not game.over)
        played = Counter(game.game_type for game in evening.games if game.table and not game.gave_way)
        # The least played game comes first, so that a lone table plays them all.
        limits = [
            tables.Limits(key, game.rules.fewest, game.rules.most, max(boxes[key] - busy[key], 0))
            for key, game in sorted(table_games().items(), key=lambda item: played[item[0]])
        ]
        if len(names) > (seats := sum(game.most * game.tables for game in limits)):
            raise bad_record(
                say(
                    "Too many people for the free tables (people: %(people)s, seats: %(seats)s). "
                    "Allow one more table, or seat fewer people.",
                    people=len(names),
                    seats=seats,
                )
            )
        sizes = tables.sizes(len(names), limits)
        if not sizes:
            raise bad_record(say("There are too few people for a table. Tick those who came."))
        placed = _placed(evening, sizes)
        by_key = {person_key(name): name for name in names}
        seated = tables.mixed(list(by_key), [size for _, size in placed.values()], evening.company)
        return cls(
            [
                Table(number, GAME_TYPES[game], [by_key[person] for person in people])
                for (number, (game, _)), people in zip(placed.items(), seated, strict=True)
            ]
        )

    @classmethod
    def from_form(cls, evening: Evening, form: MultiDict[str, str], without: Collection[str] = ()) -> "Plan":
        """Reads the form, less some names. A table whose number has been taken meanwhile gets a free one."""
        names, numbers = list(map(tidy, form.getlist("name"))), list(map(whole_number, form.getlist("table")))
        _check(names)
        if len(names) != len(numbers):
            raise bad_record(say("This request is malformed."))
        seated: dict[int, list[str]] = {}
        for name, number in zip(names, numbers, strict=True):
            if name not in without:
                seated.setdefault(number, []).append(name)
        sitting_out, offered = seated.pop(0, []), table_games()
        evening = evening.seating(name for people in seated.values() for name in people)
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
            if len(table.names) < table.game_type.rules.fewest:
                raise bad_record(say("Table %(number)s has too few players.", number=table.number))
            if len(table.names) > table.game_type.rules.most:
                raise bad_record(say("Table %(number)s has too many players.", number=table.number))
        for name in self.seated:
            if person_key(name) in evening.playing and name not in twice:
                raise still_playing(name)
