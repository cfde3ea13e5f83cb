"""A game's players. Names live here alone, so that changing one never rewrites the log."""

from collections.abc import Mapping, Sequence

from gm.play.game import Game
from gm.play.replay import Report
from gm.play.statistics import counts
from gm.rules.model import Player, readable
from gm.store import groups
from gm.store.database import Sql
from gm.store.groups import Member
from gm.text import person_key


def person_of(player: Player) -> str | None:
    """Returns the key that ties a player to the same person in other games; None if anonymous."""
    return None if player.anonymous else person_key(player.name)


def seated(sql: Sql, game: str) -> dict[str, Member]:
    """Returns the people at a game's table, by person. A team is not one, but its members are."""
    rows = sql.execute(
        """SELECT person, name, colour FROM players WHERE game = :game AND seated AND person IS NOT NULL
           AND number NOT IN (SELECT team FROM players WHERE game = :game AND team IS NOT NULL)
           ORDER BY number""",
        {"game": game},
    )
    people: dict[str, Member] = {}
    for person, name, colour in rows:
        people.setdefault(person, Member(name, colour))
    return people


def update_group(sql: Sql, game: str, before: Mapping[str, Member]) -> None:
    """Enrols in the game's group those seated since `before`, and dismisses those no longer seated."""
    now = seated(sql, game)
    if now.keys() != before.keys():
        key = groups.of_game(sql, game)
        groups.enrol(sql, key, (member for person, member in now.items() if person not in before))
        groups.dismiss(sql, key, before.keys() - now.keys())


def tally(sql: Sql, game: str) -> None:
    """Recomputes what a game gives each person. Call it after a change to its result, names or group.

    One person at two seats counts once.
    """
    sql.execute("DELETE FROM tallies WHERE game = ?", (game,))
    sql.execute(
        "INSERT OR IGNORE INTO tallies SELECT * FROM tallied WHERE game = ? ORDER BY points DESC, won DESC",
        (game,),
    )


class Roster:
    """One game's numbered rows of players. An undone or corrected arrival keeps its row, for redo."""

    def __init__(self, sql: Sql, game: str) -> None:
        self._sql, self._game = sql, game
        rows = sql.execute("SELECT * FROM players WHERE game = ? ORDER BY number", (game,)).fetchall()
        self._last = rows[-1]["number"] if rows else 0
        members: dict[int | None, list[str]] = {}
        for row in rows:
            members.setdefault(row["team"], []).append(readable(row["name"]))
        self.players: dict[int, Player] = {
            row["number"]: Player(
                row["id"],
                readable(row["name"]),
                row["colour"],
                tuple(members.get(row["number"], ())),
                anonymous=row["person"] is None,
            )
            for row in rows
            if row["role"] != "member"
        }
        self._numbers = {player: number for number, player in self.players.items()}
        self.starters = tuple(self.players[row["number"]] for row in rows if row["role"] == "starter")

    def number(self, player: Player, role: str = "arrival") -> int:
        """Returns the number of the player's row, and adds the row if need be."""
        if player in self._numbers:
            return self._numbers[player]
        number = self._add(role, player.id, None, player.name, person_of(player), player.pawn_colour)
        self._add_members(number, player)
        self.players[number], self._numbers[player] = player, number
        return number

    def _add_members(self, team: int, player: Player) -> None:
        for member in player.team_members:
            self._add("member", player.id, team, member, person_key(member), None)

    def _add(self, *columns: object) -> int:
        self._last += 1
        values = (self._game, self._last, *columns)
        self._sql.execute("INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)", values)
        return int(self._last)

    def change(self, changed: Sequence[tuple[Player, Player]]) -> None:
        """Replaces each old player by the new. The group's roster takes their colours and any newcomer."""
        sql, game = self._sql, self._game
        before, key = seated(sql, game), groups.of_game(sql, game)
        for old, new in changed:
            self._change(old, new)
            if new.pawn_colour and not new.team_members and (person := person_of(new)):
                groups.recolour(sql, key, person, new.pawn_colour)
        update_group(sql, game, before)
        tally(sql, game)

    def _change(self, old: Player, new: Player) -> None:
        for number in [number for number, known in self.players.items() if known == old]:
            where = "WHERE game = ? AND number = ?"
            self._sql.execute(
                f"UPDATE players SET name = ?, person = ?, colour = ? {where}",
                (new.name, person_of(new), new.pawn_colour, self._game, number),
            )
            if new.team_members != old.team_members:
                self._sql.execute("DELETE FROM players WHERE game = ? AND team = ?", (self._game, number))
                self._add_members(number, new)
                self._sql.execute(
                    "UPDATE players SET seated = 1 WHERE game = ? AND team = ?", (self._game, number)
                )

    def settle(self, game: Game) -> None:
        """Writes who is at the table and how they finished, so that history never reads a log."""
        before = seated(self._sql, game.id)
        table = {self.number(player): player for player in game.play.position.table.players}
        numbers = ", ".join(map(str, table))
        self._sql.execute(
            f"UPDATE players SET seated = coalesce(team, number) IN ({numbers}) WHERE game = ?", (game.id,)
        )
        update_group(self._sql, game.id, before)
        self._sql.execute("DELETE FROM results WHERE game = ?", (game.id,))
        self._sql.execute("DELETE FROM statistics WHERE game = ?", (game.id,))
        if game.result is not None:
            self._add_results(game, game.result, table)
        tally(self._sql, game.id)

    def _add_results(self, game: Game, result: Report, table: Mapping[int, Player]) -> None:
        totals = counts(game.play)
        for number, player in table.items():
            facts = result["players"][player.id]
            figures = (facts["rank"], game.game_type.story.progress(facts))
            self._sql.execute("INSERT INTO results VALUES (?, ?, ?, ?)", (game.id, number, *figures))
            self._sql.executemany(
                "INSERT INTO statistics VALUES (?, ?, ?, ?)",
                (
                    (game.id, number, name, total[player.id])
                    for name, total in totals.items()
                    if total[player.id]
                ),
            )
