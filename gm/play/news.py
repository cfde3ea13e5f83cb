"""What the last change means for the real table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say
from gm.play.corrections import NO_CHANGE, NO_WINNER, differences
from gm.play.drafts import live_draft
from gm.play.game import Game
from gm.play.replay import Play
from gm.rules.engine import Step
from gm.rules.model import Action, CardText, End
from gm.rules.story import Line

_TITLES = {"correct": say("Corrected"), "undo": say("Undone"), "redo": say("Redone")}
SINCE_THE_UNDO = say("Compared with before the undo")


@dataclass(frozen=True, slots=True)
class News:
    title: Phrase
    lines: Sequence[Line]
    cautions: Sequence[Phrase] = ()
    card: CardText | None = None


def under_way(game: Game) -> bool:
    return not game.over and live_draft(game).form.started


def _since(former: tuple[Action, ...] | None, play: Play, begun: bool = False) -> list[Line]:
    try:
        return [] if former is None else differences(play.with_actions(former), play, begun)
    except Refusal:
        # A rename can make the former list of actions unplayable.
        return []


def since_the_undo(game: Game, play: Play) -> list[Line]:
    """Returns how `play` differs from what stood before the latest undos, if it does."""
    return [line for line in _since(game.before_undo(play), play) if line != NO_CHANGE]


def step_news(game: Game, step: Step[Any]) -> News:
    game_type, story = game.game_type, game.game_type.story
    title = story.heading(step.after.rounds) if step.ordinary else game_type.forms[step.action.tag()].title
    cautions = [caution.phrase for caution in step.cautions]
    return News(title, story.lines(step), cautions, story.card(step, game.play.record.cards))


def latest_news(game: Game) -> list[News]:
    """Returns what to move after a correction or an undo, then the last action and its reasons."""
    timeline = game.timeline
    if timeline.last is None:
        return []
    if timeline.last.verb in _TITLES:
        pinned = not game.over and bool((form := live_draft(game).form).get(form.pin))
        title, lines = _TITLES[timeline.last.verb], _since(timeline.previous, game.play, pinned)
    else:
        title, lines = SINCE_THE_UNDO, since_the_undo(game, game.play)
    # The end screen already says that the game was stopped, and whether nobody wins.
    moved = News(title, [line for line in lines if NO_WINNER not in line.phrases])
    steps = [step for step in game.play.steps[-2:] if not isinstance(step.action, End)]
    return [*([moved] if moved.lines else []), *(step_news(game, step) for step in steps[-1:])]
