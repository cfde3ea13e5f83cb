"""Changes to a game's record: each takes a game and gives the next."""

from dataclasses import replace
from typing import Literal

import msgspec

from gm import limits
from gm.play import record
from gm.play.carry_over import carried_over
from gm.play.corrections import Edit, Mode, edited, shared_start, with_card_changes, with_cards_after
from gm.play.drafts import Draft, live_scope, without_draft
from gm.play.game import Game
from gm.play.replay import Play
from gm.play.scope import Closed
from gm.play.timeline import Change
from gm.rules.engine import game_over
from gm.rules.model import CardText, End


def check_size(play: Play) -> None:
    """Refuses a record too large to be imported again."""
    # Room is kept for stopping the game.
    room = 0 if play.record.actions[-1:] == (End(),) else len(b',{"type":"end"}')
    if len(msgspec.json.encode(record.write(play.record))) + room > limits.RECORD_BYTES:
        raise record.too_large()


def concluded(game: Game, now: float) -> Game:
    if not game.play.position.end:
        return replace(game, result=None, ended_at=None)
    return replace(game, result=game.play.report(), ended_at=game.ended_at or now)


def edit(game: Game, wanted: Edit, now: float) -> Game:
    _check_open(game, wanted.mode)
    return _edited(game, wanted.mode, edited(game.play, wanted), now)


def confirm(draft: Draft, now: float) -> Game:
    """Records the draft's action. A round's fields are kept, for an undo to give back."""
    _check_open(draft.game, draft.mode)
    new = without_draft(_edited(draft.game, draft.mode, draft.result, now), draft.scope)
    return replace(new, drafts={**new.drafts, Closed(new.version): draft.typed}) if draft.live else new


def _check_open(game: Game, mode: Mode) -> None:
    if mode == "add" and game.over:
        raise game_over().at(len(game.timeline.actions) + 1)


def _edited(game: Game, mode: Mode, play: Play, now: float) -> Game:
    check_size(play)
    old, new = game.timeline.actions, play.record.actions
    start = shared_start(old, new)
    end = shared_start(old[start:][::-1], new[start:][::-1])
    verb: Literal["add", "correct"] = "add" if mode == "add" else "correct"
    change = Change(game.version + 1, verb, start, len(old) - start - end, new[start : len(new) - end])
    return _logged(game, with_card_changes(change, game.play, play), play, now)


def travel(game: Game, verb: Literal["undo", "redo"], now: float) -> Game:
    return _logged(game, Change(game.version + 1, verb), game.play, now)


def _logged(game: Game, change: Change, nearest: Play, now: float) -> Game:
    timeline = game.timeline.then(change)
    play = nearest.with_actions(timeline.actions)
    if change.verb in ("undo", "redo"):
        play = with_cards_after(game.play, play, game.timeline.subject(change), change.verb == "undo")
    new = concluded(replace(game, version=change.version, timeline=timeline, play=play), now)
    if new.over or live_scope(new) != live_scope(game):
        new = new.with_settings(timer=None)
    return carried_over(game, new)


def describe_cards(game: Game, cards: tuple[CardText, ...]) -> Game:
    if cards == game.play.record.cards:
        return game
    return replace(game, play=game.play.with_cards(cards), version=game.version + 1)
