"""Two copies of one game, such as the one here and an export or a backup: which is further along."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Literal

from gm.play.carry_over import surviving
from gm.play.changes import check_size, concluded, describe_cards
from gm.play.corrections import shared_start, with_cards_after
from gm.play.drafts import live_scope
from gm.play.game import Game
from gm.play.record import Record
from gm.play.timeline import Change, Timeline
from gm.rules.form import RESTARTS, SEED, Fields
from gm.rules.model import Action, Join, Player
from gm.text import person_key

# What became of the other copy's half-entered round.
DraftFate = Literal["taken", "left"]


def same_game(ours: Record, theirs: Record) -> bool:
    """Whether two records that started at one instant are one game. Names may have been changed in either."""
    if (ours.uid, ours.game_type, ours.options) != (theirs.uid, theirs.game_type, theirs.options):
        return False
    if [player.id for player in ours.players] != [player.id for player in theirs.players]:
        return False
    if ours.uid:
        return True
    if ours.group and theirs.group and person_key(ours.group) != person_key(theirs.group):
        return False
    alike = sum(
        here.anonymous or there.anonymous or person_key(here.name) == person_key(there.name)
        for here, there in zip(ours.players, theirs.players, strict=True)
    )
    return 2 * alike >= len(ours.players)


def as_played(actions: Sequence[Action], start: int = 0) -> list[Change]:
    return [Change(0, "add", index, 0, (action,)) for index, action in enumerate(actions)][start:]


def _nameless(change: Change) -> Change:
    actions = (Join(Player(a.player.id, "")) if isinstance(a, Join) else a for a in change.actions)
    return replace(change, version=0, actions=tuple(actions), cards_before=(), cards_after=())


def _states(log: Sequence[Change]) -> Iterator[tuple[Action, ...]]:
    return (timeline.actions for timeline in accumulate(log, Timeline.then, initial=Timeline()))


def _passed_through(log: Sequence[Change], actions: tuple[Action, ...]) -> bool:
    return any(len(state) == len(actions) and state == actions for state in _states(log))


def missing(ours: Sequence[Change], theirs: Sequence[Change]) -> list[Change] | None:
    """Returns what our log lacks: nothing if it is as far or further, None if the two went different ways."""
    here, there = [_nameless(change) for change in ours], [_nameless(change) for change in theirs]
    if here[: len(there)] == there[: len(here)]:
        return list(theirs[len(ours) :])
    # An export keeps no undo or correction, so an imported game has another log for the same play.
    mine, other, named = (Timeline.of(log).actions for log in (here, there, theirs))
    if _passed_through(here, other):
        return []
    if other[: len(mine)] == mine:
        return as_played(named, len(mine))
    if _passed_through(there, mine):
        start = shared_start(mine, other)
        return [Change(0, "correct", start, len(mine) - start, named[start:])]
    return None


def caught_up(game: Game, changes: Sequence[Change], now: float) -> tuple[Game, list[Change]]:
    """Returns the game after the changes, and its log's new lines. Known players keep their names here."""
    known = {action.player.id: action for action in game.timeline.actions if isinstance(action, Join)}
    lines, timeline, play = [], game.timeline, game.play
    for version, change in enumerate(changes, game.version + 1):
        actions = (known.get(a.player.id, a) if isinstance(a, Join) else a for a in change.actions)
        lines.append(replace(change, version=version, actions=tuple(actions)))
        made, timeline = timeline.subject(lines[-1]), timeline.then(lines[-1])
        play = with_cards_after(play, play.with_actions(timeline.actions), made, change.verb == "undo")
    check_size(play)
    new = concluded(replace(game, version=lines[-1].version, timeline=timeline, play=play), now)
    return replace(new, drafts=surviving(new)).with_settings(timer=None), lines


def with_cards_of(game: Game, theirs: Record) -> Game:
    """Returns the game with the cards described in either copy."""
    rules, ours, last = game.game_type.rules.cards, game.play.record.cards, game.timeline.last
    if rules is None:
        return game
    if last and last.verb == "correct" and not last.cards_before and theirs.actions == game.timeline.actions:
        # A correction worked out from two logs does not say which words it moved; their cards do.
        placed = {(card.word, card.definition) for card in theirs.cards} - {(None, None)}
        ours = tuple(card for card in ours if (card.word, card.definition) not in placed)
    cards = tuple(rules.merged(ours, theirs.cards))
    return game if set(cards) == set(game.play.record.cards) else describe_cards(game, cards)


def _entries(fields: Fields) -> set[tuple[str, str]]:
    return {(name, value) for name, value in fields.items() if value and name not in (SEED, RESTARTS)}


def with_draft_of(game: Game, theirs: Game, newer: bool) -> tuple[Game, DraftFate | None]:
    """Takes the other copy's half-entered round, unless something entered here would be lost."""
    scope, draft = live_scope(game), theirs.drafts.get(live_scope(theirs), {})
    here, there = _entries(game.drafts.get(scope, {})), _entries(draft)
    if game.over or game.play.position.rounds != theirs.play.position.rounds or there <= here:
        return game, None
    mine, other = (_nameless(Change(0, "add", actions=g.timeline.actions)) for g in (game, theirs))
    if mine == other and (not here or (newer and here < there)):
        return replace(game, drafts={**game.drafts, scope: draft}), "taken"
    return game, "left"
