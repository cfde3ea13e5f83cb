"""Changing the names and colours at one game's table."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from gm.errors import bad_record, stale
from gm.i18n.phrases import say
from gm.rules.model import Player
from gm.rules.table import Table
from gm.service.groups import Groups
from gm.service.meneur import Meneur
from gm.store import games as stored
from gm.store.roster import Roster
from gm.text import person_key

# Pairs of a player as the caller saw them and as they should be.
Changed = Sequence[tuple[Player, Player]]


def _people(player: Player) -> Sequence[str]:
    return player.team_members or ([] if player.anonymous else [player.name])


def _typed_over(changed: Changed) -> Iterator[tuple[str, str]]:
    """Yields each person's name that another has replaced in the same place, with that other."""
    for before, after in changed:
        if bool(before.team_members) == bool(after.team_members):
            old, new = _people(before), _people(after)
            for verb, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
                if verb == "replace" and end - start == new_end - new_start:
                    yield from zip(old[start:end], new[new_start:new_end], strict=True)


def _corrections(groups: Groups, group: str | None, changed: Changed, table: Table) -> dict[str, str]:
    """Returns the new spelling of each corrected name. A name that the group knows is another person.

    Refuses one where that would part someone from their other games.
    """
    seated = {person_key(name) for player in table.players for name in _people(player)}
    taken, corrected = set(map(person_key, groups.people(group))), {}
    for old, new in _typed_over(changed):
        if person_key(old) == person_key(new) or not (person_key(old) in seated or person_key(new) in taken):
            corrected[old] = new
        elif person_key(old) not in seated and groups.count_games(group, old) > 1:
            raise bad_record(
                say(
                    "“%(new)s” is already in this group. If that person is playing in place of “%(old)s”, "
                    "tick “The new name is someone else’s”. Otherwise add an initial.",
                    old=old,
                    new=new,
                )
            )
    return corrected


def edit_players(
    meneur: Meneur, game_id: str, changed: Changed, *, correcting: bool = False, other_games: bool = False
) -> None:
    """Applies the changes, unless they are stale.

    When `correcting`, a name typed over another renames that person in the group. Without `other_games`,
    that is only done for someone who has no other game.
    """
    games, groups = meneur.games, meneur.groups
    with games.database.writing() as sql:
        play, new = games.get(game_id).play, dict(changed)
        players, group = play.position.table.players, play.record.group
        if not new:
            return
        if not new.keys() <= set(players):
            raise stale()
        table = Table(tuple(new.get(player, player) for player in players))
        table.check_seating()
        # Only what is added is checked: a record may come with namesakes in two teams.
        for before, after in changed:
            for member in set(after.team_members) - set(before.team_members):
                table.check_in_no_team(member, but=after.id)
        corrected = _corrections(groups, group, changed, table) if correcting else {}
        if not other_games:
            corrected = {old: name for old, name in corrected.items() if groups.count_games(group, old) == 1}
        # Read before the renaming, since it finds its rows by the players as they were.
        roster = Roster(sql, game_id)
        groups.rename_people(group, corrected)
        roster.change(changed)
        # A renaming has raised the version already.
        if not corrected:
            stored.touch(sql, [game_id])
        games.reload([game_id])
