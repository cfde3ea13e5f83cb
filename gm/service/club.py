"""A group's evening, read from tonight's games. Nothing else is stored for it."""

import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count, filterfalse

from gm.errors import Refusal, bad_record
from gm.i18n.phrases import say
from gm.play import changes
from gm.play.corrections import Edit
from gm.play.game import Game
from gm.rules.model import End, Join
from gm.service.history import Filter, Summary, start_of
from gm.service.meneur import Meneur
from gm.service.rematch import phones_in
from gm.text import loose_key, person_key

MOST_GAMES = 200


def _people(game: Summary) -> set[str]:
    return set(map(person_key, game.names))


@dataclass(frozen=True)
class Evening:
    # Newest first.
    games: list[Summary]
    # The game that each person is playing now, by `person_key`.
    playing: dict[str, Summary]
    # The ids of the tables' games in which nothing has been entered.
    untouched: frozenset[str] = frozenset()

    @property
    def tables(self) -> dict[int, Summary]:
        """The latest game at each table, in the order of their numbers."""
        return dict(sorted({game.table: game for game in reversed(self.games) if game.table}.items()))

    @property
    def in_use(self) -> dict[int, Summary]:
        """The tables, less the finished ones whose players have been seated at others."""

        def left(game: Summary) -> bool:
            later = self.games[: self.games.index(game)]
            return game.gave_way or any(other.table and _people(other) & _people(game) for other in later)

        return {number: game for number, game in self.tables.items() if not (game.over and left(game))}

    @property
    def company(self) -> list[set[str]]:
        """Who sat at each game, by `person_key`."""
        return [_people(game) for game in self.games if not game.gave_way]

    def giving_way(self, names: Iterable[str]) -> set[str]:
        """Returns the ids of the untouched games that seating these people would stop."""
        people = set(map(person_key, names))
        return {game.id for game in self.games if game.id in self.untouched and _people(game) & people}

    def seating(self, names: Iterable[str]) -> "Evening":
        """Returns the evening as it will be once the untouched games of these people have given way."""
        gone = self.giving_way(names)
        return Evening(
            [replace(game, over=True, gave_way=True) if game.id in gone else game for game in self.games],
            {person: game for person, game in self.playing.items() if game.id not in gone},
            self.untouched - gone,
        )

    def is_busy(self, table: int) -> bool:
        return table in self.tables and not self.tables[table].over

    def free_tables(self) -> Iterator[int]:
        return filterfalse(self.is_busy, count(1))


def _games_tonight(meneur: Meneur, group: str | None) -> list[Summary]:
    """`group` is as in `Filter`."""
    wanted = Filter(group, since=start_of("tonight", datetime.now()), with_given_way=True)
    return [game for game in meneur.history.page(MOST_GAMES, wanted=wanted).games if not game.copy_of]


def tables_in_use(meneur: Meneur, group: str | None) -> list[Summary]:
    """Returns a group's tables without opening their games."""
    return list(Evening(_games_tonight(meneur, group or ""), {}).in_use.values())


def latest_tables(meneur: Meneur) -> list[Summary]:
    """Returns tonight's tables of the last group to have started one."""
    latest = next((game for game in _games_tonight(meneur, None) if game.table), None)
    return tables_in_use(meneur, latest.group) if latest else []


def tonight(meneur: Meneur, group: str | None) -> Evening:
    games, playing, untouched = _games_tonight(meneur, group or ""), {}, set()
    for summary in reversed(games):
        if summary.over:
            continue
        with suppress(Refusal):
            game = meneur.games.get(summary.id)
            if summary.table and game.untouched:
                untouched.add(game.id)
            for player in game.play.position.table.here:
                for person in map(person_key, player.team_members or [player.name]):
                    # For someone seated twice, a game under way counts before one that would give way.
                    if game.id not in untouched or person not in playing:
                        playing[person] = summary
    return Evening(games, playing, frozenset(untouched))


def playing_elsewhere(meneur: Meneur, game: Game, names: Collection[str]) -> dict[str, int]:
    """Returns those of these people who are in another of the group's games, with its table's number or 0."""
    playing = tonight(meneur, game.play.record.group).playing if names else {}
    # Loosely, since a name typed on a phone often lacks its accents, and this only warns.
    tables = {loose_key(person): other.table for person, other in playing.items() if other.id != game.id}
    return {name: tables[key] for name in names if (key := loose_key(name)) and key in tables}


def phones_tonight(meneur: Meneur, evening: Evening) -> dict[str, str]:
    """Returns the phone that each person had at their last table, by `person_key`."""
    played = []
    for summary in reversed(evening.games):
        if summary.table:
            with suppress(Refusal):
                played.append(meneur.games.get(summary.id))
    return phones_in(played)


def game_to_follow(meneur: Meneur, game: Game, player: str | None) -> Game | None:
    """Returns the game that a screen moves on to. `player` is whom it plays or follows, if it is a phone.

    During a club's evening a phone goes with its person, and waits while they have no table. Any other
    screen stays with the table.
    """
    table = game.play.position.table
    if player and game.settings.table_number and (game.over or player in table.left):
        evening = tonight(meneur, game.play.record.group)
        if any(summary.id == game.id for summary in evening.games):
            now = evening.playing.get(person_key(table.names[player]))
            return meneur.games.get(now.id) if now and now.table and now.id != game.id else None
    return meneur.games.rematch_to_follow(game)


def give_way(meneur: Meneur, game_id: str) -> Game:
    """Stops an untouched game. It is kept, unlisted, so that its code and its screens lead to the next."""

    def stopped(game: Game) -> Game:
        return changes.edit(game, Edit("add", 1, End()), time.time()).with_settings(gave_way=True)

    return meneur.games.change(game_id, stopped)


def open_to_latecomers(meneur: Meneur, evening: Evening) -> list[Summary]:
    """Returns the tables whose game takes an arrival, and has room for one."""
    found = []
    for summary in evening.tables.values():
        with suppress(Refusal):
            if not summary.over:
                game = meneur.games.get(summary.id)
                rules = game.game_type.rules
                if Join in rules.actions and len(game.play.position.table.present) < rules.most:
                    found.append(summary)
    return found


def check_rematch(meneur: Meneur, game: Game) -> None:
    """Refuses a table's rematch once one of its players has been seated elsewhere."""
    if game.settings.table_number and game.over and not game.rematch:
        playing = tonight(meneur, game.play.record.group).playing
        for player in game.play.position.table.here:
            if person_key(player.name) in playing:
                raise still_playing(player.name)


def still_playing(name: str) -> Refusal:
    return bad_record(say("%(name)s is still playing another game.", name=name))
