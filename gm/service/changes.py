"""Changes to a game's record: each takes a game and gives the next."""

import time
from dataclasses import replace
from typing import Literal

import msgspec

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.play import record
from gm.play.corrections import Edit, edited, shared_start
from gm.play.game import Game
from gm.play.replay import Play
from gm.play.timeline import Change
from gm.rules.engine import game_over
from gm.rules.model import CardText
from gm.service.forms import live_scope, reopened, surviving_drafts


def stale() -> Refusal:
    return Refusal("stale", say("This was changed from another screen meanwhile. Check, then try again."))


def check_size(play: Play) -> None:
    """Whatever is stored must fit back through an import."""
    if len(msgspec.json.encode(record.write(play.record))) > limits.RECORD_BYTES:
        raise record.too_large()


def concluded(game: Game) -> Game:
    if not game.play.position.end:
        return replace(game, result=None, ended_at=None)
    return replace(game, result=game.play.report(), ended_at=game.ended_at or time.time())


def edit(game: Game, wanted: Edit) -> Game:
    if wanted.mode == "add" and game.over:
        refusal = game_over()
        refusal.action = len(game.timeline.actions) + 1
        raise refusal
    play = edited(game.play, wanted)
    check_size(play)
    old, new = game.timeline.actions, play.record.actions
    start = shared_start(old, new)
    end = shared_start(old[start:][::-1], new[start:][::-1])
    verb: Literal["add", "correct"] = "add" if wanted.mode == "add" else "correct"
    entry = Change(game.version + 1, verb, start, len(old) - start - end, new[start : len(new) - end])
    return _logged(game, entry, play)


def travel(game: Game, verb: Literal["undo", "redo"]) -> Game:
    moved = _logged(game, Change(game.version + 1, verb), game.play)
    if verb == "undo" and live_scope(moved) != live_scope(game):
        return replace(moved, drafts={**moved.drafts, live_scope(moved): reopened(game)})
    return moved


def _logged(game: Game, entry: Change, nearest: Play) -> Game:
    timeline = game.timeline.then(entry)
    play = nearest.with_actions(timeline.actions)
    new = concluded(replace(game, version=entry.version, timeline=timeline, play=play))
    if new.over or live_scope(new) != live_scope(game):
        new = new.with_settings(timer=None)
    return replace(new, drafts=surviving_drafts(game, new))


def describe_cards(game: Game, cards: tuple[CardText, ...], version: int) -> Game:
    if cards == game.play.record.cards:
        return game
    if version != game.version:
        raise stale()
    game.game_type.rules.check_cards(game.play.first.state, cards)
    play = replace(game.play, record=replace(game.play.record, cards=cards))
    return replace(game, play=play, version=game.version + 1)
