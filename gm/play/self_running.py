"""A game that takes its own steps. Each follows from the stored game and the time: a restart loses none."""

from gm.errors import stale
from gm.play import changes, lobby, show
from gm.play.drafts import Draft, live_draft
from gm.play.game import Game
from gm.rules.form import FIXED
from gm.rules.proposals import ProposalForm

# In a round's fields: when its present step began, on the server's clock.
_SINCE = f"{FIXED}since"


def due_at(game: Game) -> float | None:
    """Returns when the game takes its next step, or None while it waits for somebody."""
    settings = game.settings
    if lobby.is_open(game):
        return 0 if lobby.is_full(game) else None
    if not (settings.self_running and game.play.dealt) or settings.paused or game.over:
        return None
    form = live_draft(game).form
    if not (isinstance(form, ProposalForm) and form.self_running) or form.seconds_to_next_step is None:
        return None
    if form.revealed and settings.show:
        return show.ends_at(game) or 0
    return form.seconds_to_next_step and float(form.get(_SINCE) or 0) + form.seconds_to_next_step


def is_due(game: Game, now: float) -> bool:
    due = due_at(game)
    return due is not None and due <= now


def next_step(game: Game, now: float) -> Game:
    """Returns the game one step on, without those who have not answered."""
    if lobby.is_open(game):
        return lobby.closed(game)
    draft = live_draft(game)
    if not (isinstance(draft.form, ProposalForm) and draft.form.self_running):
        raise stale()
    if draft.form.revealed:
        return _redone(draft, now) or changes.confirm(draft, now)
    return draft.write({**draft.form.going_on(), _SINCE: str(now)})


def _redone(draft: Draft, now: float) -> Game | None:
    """Returns the game with an undone round redone, if it is unchanged. That keeps the rounds after it."""
    if not draft.game.timeline.undone:
        return None
    redone = changes.travel(draft.game, "redo", now)
    return redone if redone.play.record.actions == draft.result.record.actions else None


def resumed(game: Game) -> Game:
    """Returns the game running again, with whatever was left open on the tablet closed."""
    draft = live_draft(game.with_settings(paused=False))
    return draft.game if game.over else draft.write(dict.fromkeys(draft.form.page_fields))


def paused_by_the_log(old: Game, new: Game) -> Game:
    """Pauses after an undo, or the round would be confirmed again at once. A round played resumes."""
    last = new.timeline.last
    if not new.settings.self_running or last is None or new.timeline.length == old.timeline.length:
        return new
    if last.verb == "undo" and not lobby.is_open(new):
        return new.with_settings(paused=True)
    played = last.verb == "add" and new.play.position.rounds > old.play.position.rounds
    return new.with_settings(paused=False) if played else new
