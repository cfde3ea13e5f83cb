"""Classes, families and clubs. A group is known by its name, and the default one by None."""

from collections.abc import Mapping, Sequence

from gm.rules.model import check_name
from gm.service.games import Games
from gm.store import groups
from gm.store.groups import ABSENT, Group, Member

__all__ = ["ABSENT", "Group", "Groups", "Member"]


class Groups:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._database = games.database

    def listing(self) -> list[Group]:
        """Most recently played first. The default group is there only if it has members."""
        with self._database.reading() as sql:
            found = [groups.load(sql, name) for name in groups.names(sql)]
        return [group for group in found if group.name or group.members]

    def get(self, name: str | None) -> Group:
        """An empty one if it is unknown."""
        with self._database.reading() as sql:
            return groups.load(sql, name)

    def remember(
        self, name: str | None, members: Sequence[Member], game_type: str, answers: Mapping[str, str]
    ) -> None:
        """Replaces the group's roster, and its answers for this game type."""
        if name is not None:
            check_name(name)
        for member in members:
            check_name(member.name)
        with self._database.writing() as sql:
            groups.remember(sql, name, members, game_type, answers)
