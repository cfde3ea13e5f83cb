"""Timers hold an end time on the server's clock, so that every screen agrees. They never score."""

import time

from gm.errors import bad_record
from gm.i18n.phrases import say
from gm.play.game import Game, Timer

EXTRA_SECONDS = 30
SHORTEST, LONGEST = 15, 3600


def set_timer(game: Game, order: str) -> Game:
    """`order` is a timer's name to start it, or `pause`, `resume`, `extend` or `stop`."""
    timer, now = game.settings.timer, time.time()
    if order in game.game_type.timers:
        timer = Timer(order, now + game.timer_seconds(order))
    elif order not in ("pause", "resume", "extend", "stop"):
        raise bad_record(say("There is no such timer."))
    elif timer is None or order == "stop":
        timer = None
    else:
        left = timer.remaining if timer.ends_at is None else max(timer.ends_at - now, 0)
        left += EXTRA_SECONDS * (order == "extend")
        running = order == "resume" or (order == "extend" and timer.ends_at is not None)
        timer = Timer(timer.name, now + left) if running else Timer(timer.name, None, left)
    return game.with_settings(timer=timer)


def lengthen(game: Game, name: str, longer: bool) -> Game:
    """By half minutes, and by quarters below a minute."""
    if name not in game.game_type.timers:
        raise bad_record(say("There is no such timer."))
    seconds = game.timer_seconds(name)
    step = SHORTEST if seconds + longer <= 60 else EXTRA_SECONDS
    seconds = min(max(seconds + (step if longer else -step), SHORTEST), LONGEST)
    return game.with_settings(timer_seconds={**game.settings.timer_seconds, name: seconds})
