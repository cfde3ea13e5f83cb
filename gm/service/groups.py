"""Classes, families and clubs. A group is known by its name, and the default one by None."""

from collections.abc import Collection, Mapping, Sequence

from gm.errors import Refusal, bad_record
from gm.i18n.phrases import say
from gm.play.game import new_id
from gm.rules.model import check_name
from gm.service.backups import Backups
from gm.service.games import Games
from gm.store import erasure, groups, people
from gm.store import games as stored
from gm.store.database import Sql
from gm.store.groups import ABSENT, Group, Member
from gm.text import person_key, sort_key

__all__ = ["ABSENT", "Group", "Groups", "Member"]


class Groups:
    def __init__(self, games: Games, backups: Backups) -> None:
        self._backups = backups
        self._games = games
        self._database = games.database

    def listing(self) -> list[Group]:
        """Return the groups, most recently played first. The default one is left out if it has no members."""
        with self._database.reading() as sql:
            found = [groups.load(sql, name) for name in groups.names(sql)]
        return [group for group in found if group.name or group.members]

    def names(self) -> list[str | None]:
        """Return the name of every group that has a game or a member, most recently played first."""
        with self._database.reading() as sql:
            return groups.names(sql)

    def get(self, name: str | None) -> Group:
        """Return the group of that name, or an empty one if there is none."""
        with self._database.reading() as sql:
            return groups.load(sql, name)

    def existing(self, name: str | None) -> str | None:
        """Return the stored spelling of a group's name, or None if no group has it."""
        return self.get(name).name if self.token(name) else None

    def save_setup(
        self, name: str | None, members: Sequence[Member], game_type: str, answers: Mapping[str, str]
    ) -> None:
        """Replace the group's roster, and its set-up answers for this game type."""
        if name is not None:
            check_name(name)
        for member in members:
            check_name(member.name)
        with self._database.writing() as sql:
            groups.save_setup(sql, name, members, game_type, answers)

    def token(self, name: str | None) -> str | None:
        with self._database.reading() as sql:
            return groups.token(sql, groups.key_of(name))

    def with_token(self, token: str) -> str | None:
        with self._database.reading() as sql:
            for name in groups.with_token(sql, token):
                return name
        raise Refusal("not_found", say("This link to a ranking no longer works."))

    def renew_token(self, name: str | None) -> None:
        with self._database.writing() as sql:
            groups.renew_token(sql, groups.key_of(name))

    def people(self, name: str | None) -> list[str]:
        with self._database.reading() as sql:
            return sorted(people.names(sql, groups.key_of(name)), key=sort_key)

    def check_is_new(self, name: str | None) -> None:
        """Refuse a name for a new group if it is in use, which would merge the two."""
        if taken := self.existing(name):
            raise bad_record(
                say(
                    "There is already a group called “%(name)s”. Choose it above, or give another name.",
                    name=taken,
                )
            )

    def who_played(self, name: str | None) -> list[str]:
        """Return those who have a game in the group, whether or not they are still on its roster."""
        with self._database.reading() as sql:
            return people.who_played(sql, groups.key_of(name))

    def with_namesake(self, name: str | None, person: str) -> list[str | None]:
        """Return the other groups that have someone of this name."""
        with self._database.reading() as sql:
            found = people.groups_of(sql, person_key(person))
        return [other for other in found if groups.key_of(other) != groups.key_of(name)]

    def count_games(self, name: str | None, person: str | None = None) -> int:
        """Count the group's games, or those of one person in it."""
        with self._database.reading() as sql:
            key = groups.key_of(name)
            return len(people.games_of(sql, key, person_key(person)) if person else groups.game_ids(sql, key))

    def move(self, game_id: str, name: str | None) -> None:
        if name is not None:
            check_name(name)
        with self._database.writing() as sql:
            self._games.get(game_id)
            stored.move(sql, game_id, name)
            self._reload_games(sql, [game_id])

    def rename(self, name: str | None, new: str) -> None:
        check_name(new)
        key = groups.key_of(name)
        with self._database.writing() as sql:
            if groups.key_of(new) != key and groups.token(sql, groups.key_of(new)):
                raise bad_record(say("There is already a group called “%(name)s”.", name=new))
            self._reload_games(sql, groups.game_ids(sql, key))
            groups.rename(sql, key, new)

    def erase(self, name: str | None) -> int:
        """Erase the group with its games, and return how many games went."""
        key = groups.key_of(name)
        with self._backups.erasing() as sql:
            self._drop_half_entered(sql, {person_key(each) for each in people.names(sql, key)})
            groups.delete(sql, key)
            game_ids = groups.game_ids(sql, key)
            for game_id in game_ids:
                self._games.reload([game_id, *stored.delete(sql, game_id)])
        return len(game_ids)

    def rename_person(self, name: str | None, old: str, new: str) -> int:
        """Rename a person, and return how many games changed. A name already in the group merges the two."""
        check_name(new)
        key, person = groups.key_of(name), person_key(old)
        with self._database.writing() as sql:
            game_ids = people.games_of(sql, key, person)
            if any(people.would_clash(sql, game_id, person, new) for game_id in game_ids):
                raise bad_record(
                    say(
                        "“%(new)s” would also be someone else in a game that “%(old)s” played.",
                        old=old,
                        new=new,
                    )
                )
            people.rename(sql, key, person, new)
            self._reload_games(sql, game_ids)
        return len(game_ids)

    def rename_people(self, name: str | None, renamed: Mapping[str, str]) -> None:
        """Rename several people at once, and merge none. One may take the name that another gives up."""
        if not renamed:
            return
        wanted = {person_key(new) for old, new in renamed.items() if person_key(new) != person_key(old)}
        parked = {old: new_id() for old in renamed if person_key(old) in wanted}
        with self._database.writing():
            taken = set(map(person_key, self.who_played(name))) - set(map(person_key, renamed))
            for old, new in renamed.items():
                if person_key(new) in taken:
                    raise bad_record(
                        say(
                            "“%(new)s” has already played in this group. Give “%(old)s” another name. "
                            "If they are one person, use “Correct or erase a name” in Settings.",
                            old=old,
                            new=new,
                        )
                    )
            for old, spare in parked.items():
                self.rename_person(name, old, spare)
            for old, new in renamed.items():
                self.rename_person(name, parked.get(old, old), new)

    def erase_person(self, name: str | None, erased: str, placeholder: str) -> int:
        key, person = groups.key_of(name), person_key(erased)
        with self._backups.erasing() as sql:
            game_ids = people.games_of(sql, key, person)
            erasure.erase(sql, key, person, placeholder)
            self._drop_half_entered(sql, {person})
            self._reload_games(sql, game_ids)
        return len(game_ids)

    def _drop_half_entered(self, sql: Sql, erased: Collection[str]) -> None:
        self._reload_games(sql, erasure.drop_half_entered(sql, erased))

    def _reload_games(self, sql: Sql, game_ids: Collection[str]) -> None:
        stored.touch(sql, game_ids)
        self._games.reload(game_ids)
