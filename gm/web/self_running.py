"""Lets a game take the steps that are due. Entries, commands and streams call it: no thread waits for one."""

from contextlib import suppress
from functools import partial

from gm.errors import Refusal
from gm.play import self_running
from gm.play.game import Game
from gm.service import clock
from gm.service.commands import take_own_step
from gm.web.game_pages import pages_of
from gm.web.http.context import meneur


def caught_up(game: Game) -> Game:
    """Returns the game after those steps. One that cannot be stored is tried again at the next call."""
    with suppress(Refusal):
        while self_running.is_due(game, clock.now()):
            game = take_own_step(meneur(), game.id, partial(pages_of(game.game_type).prepare, meneur()))
    return game
