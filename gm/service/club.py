"""A group's evening, read from tonight's games. Nothing else is stored for it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count, filterfalse

from gm.errors import Refusal, bad_record
from gm.i18n.phrases import say
from gm.play.game import Game
from gm.service.history import Filter, Summary, start_of
from gm.service.meneur import Meneur
from gm.text import person_key

MOST_GAMES = 200


@dataclass(frozen=True)
class Evening:
    # Newest first.
    games: list[Summary]
    # The game that each person is playing now, by `person_key`.
    playing: dict[str, Summary]

    @property
    def tables(self) -> dict[int, Summary]:
        """The latest game at each table, in the order of their numbers."""
        return dict(sorted({game.table: game for game in reversed(self.games) if game.table}.items()))

    @property
    def company(self) -> list[set[str]]:
        """Who sat at each game, by `person_key`."""
        return [set(map(person_key, game.names)) for game in self.games]

    def is_busy(self, table: int) -> bool:
        return table in self.tables and not self.tables[table].over

    def free_tables(self) -> Iterator[int]:
        return filterfalse(self.is_busy, count(1))


def _games_tonight(meneur: Meneur, group: str | None) -> list[Summary]:
    """`group` is as in `Filter`."""
    wanted = Filter(group, since=start_of("tonight", datetime.now()))
    return [game for game in meneur.history.page(MOST_GAMES, wanted=wanted).games if not game.copy_of]


def latest_tables(meneur: Meneur) -> list[Summary]:
    """Returns tonight's tables of the last group to have started one."""
    games = [game for game in _games_tonight(meneur, None) if game.table]
    return list(Evening([game for game in games if game.group == games[0].group], {}).tables.values())


def tonight(meneur: Meneur, group: str | None) -> Evening:
    games, playing = _games_tonight(meneur, group or ""), {}
    for game in reversed(games):
        with suppress(Refusal):
            for player in () if game.over else meneur.games.get(game.id).play.position.table.here:
                playing.update(dict.fromkeys(map(person_key, player.team_members or [player.name]), game))
    return Evening(games, playing)


def check_rematch(meneur: Meneur, game: Game) -> None:
    """Refuses a table's rematch once one of its players has been seated elsewhere."""
    if game.settings.table_number and game.over and not game.rematch:
        playing = tonight(meneur, game.play.record.group).playing
        for player in game.play.position.table.here:
            if person_key(player.name) in playing:
                raise still_playing(player.name)


def still_playing(name: str) -> Refusal:
    return bad_record(say("%(name)s is still playing another game.", name=name))
