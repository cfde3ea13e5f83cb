"""Who sits at the table, and the checks on naming them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from gm.errors import Refusal, bad_record
from gm.i18n.phrases import say, who
from gm.rules.model import Player, check_name, check_names
from gm.text import person_key


@dataclass(frozen=True)
class Table:
    """Everyone who ever joined, in seat order."""

    players: tuple[Player, ...]
    left: frozenset[str] = frozenset()

    @cached_property
    def names(self) -> dict[str, str]:
        return {player.id: player.name for player in self.players}

    @cached_property
    def present(self) -> tuple[str, ...]:
        return tuple(player.id for player in self.here)

    @property
    def here(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.id not in self.left)

    def has(self, player: str | None) -> bool:
        return player in self.names and player not in self.left

    def check_seating(self) -> None:
        if len(self.names) < len(self.players):
            raise bad_record(say("Two players have the same id."))
        check_names([player.name for player in self.players])
        for player in self.players:
            for member in player.team_members:
                check_name(member)

    def check_in_no_team(self, name: str, but: str | None = None) -> None:
        """Refuses a name that a team already has, unless that is the team `but`."""
        for team in self.players:
            if team.id != but and person_key(name) in map(person_key, team.team_members):
                raise bad_record(
                    say(
                        "%(name)s is already in the team “%(team)s”. "
                        "If this is another child, add an initial.",
                        name=name,
                        team=team.name,
                    )
                )

    def require(self, *players: str | None) -> None:
        for player in players:
            if player in self.left:
                raise Refusal("unknown_player", say("%(player)s has left the game.", player=who(player)))
            if player is not None and player not in self.names:
                raise Refusal("unknown_player", say("%(player)s is not in this game.", player=who(player)))

    def require_once(self, players: Iterable[str]) -> None:
        seen = set()
        for player in players:
            self.require(player)
            if player in seen:
                raise bad_record(say("%(player)s is listed twice.", player=who(player)))
            seen.add(player)
