"""Timers hold an end time on the server's clock, so that every screen agrees. They never score."""

from gm.errors import bad_record
from gm.i18n.phrases import say
from gm.play.drafts import live_draft
from gm.play.game import Game, Timer

EXTRA_SECONDS = 30
SHORTEST, LONGEST = 15, 3600


def _length(game: Game, name: str) -> int:
    if name not in game.game_type.timers:
        raise bad_record(say("There is no such timer."))
    return game.timer_seconds(name)


def start(game: Game, name: str, now: float) -> Game:
    return game.with_settings(timer=Timer(name, now + _length(game, name)))


def adjust(game: Game, now: float, running: bool | None = None, extra: int = 0) -> Game:
    """Pauses, resumes or extends the timer, if there is one."""
    timer = game.settings.timer
    if timer is None:
        return game
    left = extra + (timer.remaining if timer.ends_at is None else max(timer.ends_at - now, 0))
    running = timer.ends_at is not None if running is None else running
    return game.with_settings(
        timer=Timer(timer.name, now + left) if running else Timer(timer.name, None, left)
    )


def kept_to_its_stage(old: Game, new: Game) -> Game:
    """Stops a timer that was started at a stage which the round has now left."""
    if new.settings.timer is None or new.over or live_draft(old).form.stage == live_draft(new).form.stage:
        return new
    return new.with_settings(timer=None)


def lengthen(game: Game, name: str, longer: bool) -> Game:
    """Changes a timer's length by half a minute, or by a quarter below a minute."""
    seconds = _length(game, name)
    step = SHORTEST if seconds + longer <= 60 else EXTRA_SECONDS
    seconds = min(max(seconds + (step if longer else -step), SHORTEST), LONGEST)
    return game.with_settings(timer_seconds={**game.settings.timer_seconds, name: seconds})
