"""What becomes of half-entered actions when the log changes."""

from contextlib import suppress
from dataclasses import replace

from gm.errors import Refusal
from gm.play.drafts import live_draft, live_scope, open_draft
from gm.play.game import Game
from gm.play.scope import Addition, Closed, Live, Scope
from gm.rules.form import Fields


def surviving(game: Game) -> dict[Scope, Fields]:
    """Returns the drafts that still open, and those that an undo or a redo would bring back."""
    timeline = game.timeline
    kept: set[Scope] = {Live(change.version) for change in timeline.undone}
    kept |= {
        Closed(change.version) for change in (*timeline.undone, *(done.change for done in timeline.done))
    }
    for scope in game.drafts.keys() - kept:
        with suppress(Refusal):
            kept.add(open_draft(game, scope).scope)
    return {scope: fields for scope, fields in game.drafts.items() if scope in kept}


def carried_over(old: Game, new: Game) -> Game:
    """Returns `new`, one line of the log after `old`, with the drafts that make sense in it."""
    was, now, drafts = live_scope(old), live_scope(new), dict(old.drafts)
    last = new.timeline.last
    undoing = last is not None and last.verb == "undo"
    if last is not None and last.verb == "add":
        # Another referee's side form of that kind was most likely for the same event.
        tag = last.actions[0].tag()
        drafts = {s: fields for s, fields in drafts.items() if not (isinstance(s, Addition) and s.tag == tag)}
    if was in drafts and not old.over:
        drafts[was] = live_draft(old).form.pinned()
    if undoing and (closed := drafts.get(Closed(new.timeline.undone[-1].version))) is not None:
        return _holding(new, {**drafts, now: closed})
    if undoing and now != was:
        # The round came from a script, an import or an earlier release.
        drafts[now] = old.game_type.forms[old.game_type.move].fill(old.timeline.actions[-1])
    elif old.timeline.undone and now == Live(new.version):
        # A round undone, fixed and confirmed again: the one after it was perhaps under way.
        drafts[now] = drafts.get(Live(old.timeline.undone[-1].version), {})
    new = _holding(new, drafts)
    if now not in new.drafts or new.over:
        return new
    draft = live_draft(new)
    resumed = draft.holding(draft.form.resumed())
    if now == was and not undoing and draft.form.started and not resumed.form.started:
        dropped_by = Closed(new.timeline.done[-1].change.version)
        return _holding(resumed.game, {**resumed.game.drafts, dropped_by: old.drafts[was]})
    return resumed.game


def _holding(game: Game, drafts: dict[Scope, Fields]) -> Game:
    return replace(game, drafts=surviving(replace(game, drafts=drafts)))
