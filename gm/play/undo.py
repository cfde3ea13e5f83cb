"""What Undo takes back within the round, before it reaches the record."""

from gm.play.drafts import live_draft
from gm.play.game import Game
from gm.rules.proposals import ProposalForm


def step_back(game: Game) -> Game | None:
    """Returns the game as Undo leaves it within the round, or None if Undo is for the last thing recorded."""
    if game.over:
        return None
    draft = live_draft(game)
    form = draft.form
    if isinstance(form, ProposalForm) and form.self_running:
        if form.revealed and not game.settings.paused:
            return game.with_settings(paused=True, showing=None)
        return draft.write(fields) if (fields := form.going_back()) else None
    return draft.write(form.unrevealing) if form.revealed and _only_a_move_before(game) else None


def _only_a_move_before(game: Game) -> bool:
    """Whether the log ends with the last move, so that nothing in it is newer than the round in progress."""
    last = game.timeline.last
    return last is None or (last.verb == "add" and game.play.steps[-1].ordinary)
