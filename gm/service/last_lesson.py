"""What a class's next game takes from its last one, however set-up was reached."""

import time
from collections.abc import Iterator
from contextlib import suppress

from gm.errors import Refusal
from gm.play.drafts import live_draft
from gm.play.game import REMATCH_SECONDS, Game
from gm.service import club
from gm.service.history import Filter
from gm.service.meneur import Meneur
from gm.text import person_key

RECENT_GAMES = 6


def children(game: Game) -> set[str]:
    """Returns those still in the game, alone or in a team, by `person_key`."""
    here = game.play.position.table.here
    return {person_key(name) for p in here for name in p.team_members or ([] if p.anonymous else [p.name])}


def latest(meneur: Meneur, group: str | None, game_type: str) -> Iterator[Game]:
    """Yields the group's recent games of this type that open, newest first, without a club's tables."""
    for summary in meneur.history.page(RECENT_GAMES, wanted=Filter(group or "", game_type)).games:
        if not (summary.table or summary.copy_of):
            with suppress(Refusal):
                yield meneur.games.get(summary.id)


def _barely_begun(game: Game) -> bool:
    form, started = live_draft(game).form, game.play.record.started_at
    today = started is not None and time.time() - started.timestamp() <= REMATCH_SECONDS
    return today and not game.timeline.length and not form.holds(form.needs)


def left_for(meneur: Meneur, new: Game) -> Game | None:
    """Returns the finished game that these children's screens are on.

    If they have followed a rematch in which nothing was counted, that one gives way.
    """
    games = latest(meneur, new.play.record.group, new.game_type.key)
    last = next((game for game in games if game.over and children(game) & children(new)), None)
    if (
        last
        and (rematch := meneur.games.rematch_to_follow(last))
        and not rematch.over
        and _barely_begun(rematch)
    ):
        return club.give_way(meneur, rematch.id)
    return last
