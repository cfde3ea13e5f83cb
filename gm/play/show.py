"""The show: a move played beat by beat on every screen. It decides nothing, and the record never waits.

A game stores only when its show began. Each screen works out the present beat from the server's clock.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from gm.errors import Refusal
from gm.play.drafts import live_draft, setting
from gm.play.game import Game, Showing
from gm.play.scope import Closed
from gm.rules.beats import Beat, paced


@dataclass(frozen=True, slots=True)
class Show:
    """A show under way, as every screen may know it."""

    start: float
    beats: Sequence[Beat]
    # How many of the first beats the referee's page shows. It goes on with the game during the others.
    for_referee: int
    on_tv: bool
    held_at: float | None

    @property
    def end(self) -> float:
        return self.start + _seconds(self.beats)

    def under_way(self, now: float) -> bool:
        return self.start <= (self.held_at or now) < self.end

    def at_the_referees(self) -> "Show | None":
        """Returns the part that the referee can see, there or on the TV, and so step through."""
        beats = self.beats if self.on_tv else self.beats[: self.for_referee]
        return replace(self, beats=beats) if beats else None


def _seconds(beats: Sequence[Beat]) -> float:
    return sum(beat.seconds for beat in beats)


def _revealed(game: Game) -> bool:
    return not game.over and live_draft(game).form.revealed


def beats_of(game: Game) -> tuple[Beat, ...]:
    """Returns the beats of the card that has just been turned over, or else those of the last action."""
    revealed = _revealed(game)
    try:
        steps = (live_draft(game).result if revealed else game.play).steps
    except Refusal:
        return ()
    if not steps:
        return ()
    done = game.timeline.done
    confirmed = game.drafts.get(Closed(done[-1].change.version), {}) if done and not revealed else {}
    told = tuple(game.game_type.beats(steps[-1], replace(setting(game, live=False), confirmed=confirmed)))
    beats = paced(told, len(steps[-1].after.table.present))
    return tuple(beat for beat in beats if beat.reveals or not revealed)


def show_of(game: Game) -> Show | None:
    """Returns the game's last show, which may be over."""
    showing = game.settings.showing
    if showing is None:
        return None
    beats = [beat for beat in beats_of(game) if not (showing.after_reveal and beat.reveals)]
    if not beats:
        return None
    # With a TV too, the referee's page must not give away the back of a card, or the finish.
    covered = not showing.on_tv or game.over or any(beat.reveals for beat in beats)
    unknown = [number for number, beat in enumerate(beats, 1) if covered and not beat.known]
    for_referee = len(beats) if showing.replayed else max(unknown, default=0)
    return Show(showing.start, beats, for_referee, showing.on_tv, showing.held_at)


def ends_at(game: Game) -> float | None:
    """Returns when the game's last show ends or ended, on the server's clock. None after a skip."""
    show = show_of(game)
    return show.end if show else None


def cued(old: Game, new: Game, now: float, on_tv: bool) -> Game:
    """Starts a show if the change adds an action or turns a card. Any other change to those cuts it.

    A pause holds it where it is.
    """
    logged = new.timeline.length != old.timeline.length
    if not new.settings.show:
        showing = None
    elif logged:
        added = new.timeline.last is not None and new.timeline.last.verb == "add"
        showing = Showing(now, on_tv, after_reveal=_revealed(old)) if added and not _revealed(new) else None
    elif _revealed(old) != _revealed(new):
        showing = Showing(now, on_tv) if _revealed(new) else None
    elif (showing := new.settings.showing) and new.settings.paused != old.settings.paused:
        start = showing.start + now - (showing.held_at or now)
        showing = structs.replace(showing, start=start, held_at=now if new.settings.paused else None)
    return new if showing == new.settings.showing else new.with_settings(showing=showing)


def moved_on(game: Game, beat: int | None, now: float) -> Game:
    """Brings the show forward to the start of this beat, or with None ends it. It never goes back."""
    show = show_of(game)
    if show is None or not show.under_way(now) or game.settings.showing is None:
        return game
    if beat is None or beat >= len(show.beats):
        return game.with_settings(showing=None)
    start = min(show.start, (show.held_at or now) - _seconds(show.beats[:beat]))
    return game.with_settings(showing=structs.replace(game.settings.showing, start=start))


def replayable(game: Game) -> bool:
    """Whether there is a show, and the page that it would end on holds no secret of the next move."""
    if not game.settings.show or (not game.over and live_draft(game).form.shows_a_secret):
        return False
    return bool(beats_of(game))


def replayed(game: Game, now: float) -> Game:
    return game.with_settings(showing=Showing(now, replayed=True)) if replayable(game) else game
