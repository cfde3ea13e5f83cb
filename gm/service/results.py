"""The figures of the Results pages. Those that need a game's moves replay only the latest games."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from gm.errors import Refusal
from gm.games import GAME_TYPES
from gm.play.game import Game
from gm.play.hindsight import Vocabulary, vocabulary
from gm.rules.story import Statistic
from gm.service.games import Games
from gm.store import games as stored
from gm.store import history, results
from gm.store.history import Filter, Totals
from gm.store.results import Outing

__all__ = ["LATEST_GAMES", "Figures", "Lessons", "Outing", "Results"]

LATEST_GAMES = 30


@dataclass(frozen=True, slots=True)
class Lessons:
    """What a group's children's games have taught."""

    games: int
    vocabulary: Vocabulary
    language: str


@dataclass(frozen=True, slots=True)
class Figures:
    """Some people's figures in one type of game, with only those that apply."""

    statistics: Sequence[Statistic]
    # Each with a count for each of `statistics`, or None where it does not apply.
    lines: Sequence[tuple[Totals, Sequence[int | None]]]


class Results:
    def __init__(self, games: Games) -> None:
        self._database = games.database

    def latest_group(self, wanted: Filter) -> str | None:
        """Returns the group of the last game that counts, blank for the default one; None with no game."""
        with self._database.reading() as sql:
            found = (history.summary(sql, game_id) for game_id in results.latest(sql, wanted, 1))
            return next((summary.group or "" for summary in found if summary), None)

    def replayed(self, wanted: Filter) -> list[Game]:
        """Returns the latest games that count, newest first, without any that is damaged."""
        with self._database.reading() as sql:
            ids = results.latest(sql, wanted, LATEST_GAMES)
        found = []
        # Not through `Games.get`, which would push games in progress out of memory.
        for game_id in ids:
            with suppress(Refusal), self._database.reading() as sql:
                found.append(stored.load(sql, game_id))
        return found

    def lessons(self, wanted: Filter) -> Lessons | None:
        """Returns what the filter's games taught; None if it has no game of its type."""
        with self._database.reading() as sql:
            count = results.count(sql, wanted)
        games = self.replayed(wanted)
        if not games:
            return None
        return Lessons(count, vocabulary(game.play for game in games), games[0].settings.words_language)

    def figures(self, game_type: str, rows: Sequence[Totals], since: float = 0) -> Figures:
        """Leaves out what nobody has, a team member's counts, and a child's zeros."""
        story, counted = GAME_TYPES[game_type].story, []
        with self._database.reading() as sql:
            for row in rows:
                wanted = Filter(row.group or "", game_type, row.name, since)
                counts = history.counts(sql, wanted)
                zero = 0 if not story.for_children and results.played_alone(sql, wanted) else None
                counted.append((row, counts, zero))
        kept = [one for one in story.statistics if any(counts[one.name] for _, counts, _ in counted)]
        return Figures(
            kept, [(row, [counts[one.name] or zero for one in kept]) for row, counts, zero in counted]
        )

    def form(self, wanted: Filter, game_type: str) -> list[Outing]:
        """Returns a person's latest games of one type, oldest first."""
        with self._database.reading() as sql:
            return results.outings(sql, replace(wanted, game_type=game_type), LATEST_GAMES)[::-1]
