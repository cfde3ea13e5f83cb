"""Playing again with the same people: a rematch, or another game."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from msgspec import structs

from gm.errors import bad_record
from gm.i18n.catalogues import in_every_language
from gm.i18n.phrases import say
from gm.play import lobby
from gm.play.game import REMATCH_SECONDS, Game
from gm.rules.model import Player
from gm.service.games import Games
from gm.store.database import Sql
from gm.text import person_key


def staying(game: Game) -> tuple[Player, ...]:
    """Returns the players who were there at the end, less those who have been erased since."""
    erased = in_every_language("Anonymous")
    here = game.play.position.table.here
    return tuple(p for p in here if not (p.anonymous and p.name.rpartition(" ")[0] in erased))


def rematch(games: Games, game_id: str, start: Callable[[Game], Game]) -> Game | None:
    """Starts a game for the players still present, with the same options and phones.

    Returns None when set-up must ask who is playing.
    """
    with games.database.writing() as sql:
        old = games.get(game_id)
        if not old.over:
            raise bad_record(say("This game is not over yet."))
        if old.rematch:
            # Asking twice gives one game. Once that is over too, who is there now is for set-up to ask.
            begun = games.get(old.rematch)
            return None if begun.over and not begun.gave_way else begun
        players = staying(old)
        if len(players) < old.game_type.rules.fewest:
            return None
        written = replace(old.play.record, players=players, cards=(), actions=(), started_at=None)
        settings = structs.replace(
            old.settings,
            coach=False,
            timer=None,
            showing=None,
            paused=False,
            newcomers={},
            lobby_reopened=False,
            link_follows_rematch=False,
            receipts={},
            authors={},
            looks=(),
            table_number=0,
            gave_way=False,
        )
        new = games.create(written, settings=settings)
        return games.save(sql, new, start(following(games, sql, old, new)))


def following(games: Games, sql: Sql, old: Game, new: Game) -> Game:
    """Stores that `new` comes after `old`, and returns `new` with the table and the seats that it keeps."""
    if not lead_on(games, sql, old, new):
        return with_phones(new, {})
    return with_phones(new, phones_in([old])).with_settings(table_number=old.settings.table_number)


def lead_on(games: Games, sql: Sql, old: Game, new: Game) -> bool:
    """Stores that `new` comes after `old`, and returns whether screens follow.

    They do only on the same evening, and only to the first game that comes after.
    """
    if not old.over or old.rematch:
        return False
    recent = _is_recent(old)
    games.save(sql, old, replace(old, rematch=new.id).with_settings(link_follows_rematch=recent))
    return recent


def _is_recent(game: Game) -> bool:
    return not game.over or time.time() - (game.ended_at or 0) <= REMATCH_SECONDS


def phones_in(played: Iterable[Game]) -> dict[str, str]:
    """Returns each person's phone, by `person_key`, as of their last game. `played` has the oldest first."""
    owners: dict[str, str] = {}
    for game in filter(_is_recent, played):
        table = game.play.position.table
        # Whoever arrived later was handed no seat, and so has not given one up.
        starters = {person_key(player.name) for player in game.play.record.players}
        owners = {phone: person for phone, person in owners.items() if person not in starters}
        # The phone of someone who left may since have taken another seat.
        for player in (*table.left, *table.present):
            if player in game.seats:
                owners[game.seats[player]] = person_key(table.names[player])
    return {person: phone for phone, person in owners.items()}


def with_phones(game: Game, phones: Mapping[str, str]) -> Game:
    """Returns a new game with these people's phones seated, and a lobby only if one is missing."""
    names = {p.id: person_key(p.name) for p in game.play.position.table.here}
    game = replace(game, seats={player: phones[name] for player, name in names.items() if name in phones})
    return game.with_settings(lobby=game.settings.phones and not lobby.is_full(game))
