"""All that the table may know of a game. Phones and the TV are drawn from this and nothing else."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say
from gm.play.corrections import differences
from gm.play.game import Game
from gm.rules import seating
from gm.rules.engine import Position, Step
from gm.rules.model import CardText, End, Player
from gm.rules.story import Line
from gm.service.forms import live_form
from gm.text import loose_key
from gm.web.http.language import said
from gm.web.http.streams import once

PODIUM_STEPS = 3

_CHANGES = {"correct": say("Corrected"), "undo": say("Undone"), "redo": say("Redone")}


@dataclass(frozen=True, slots=True)
class Seat:
    id: str
    number: int
    name: str
    colour: str
    initials: str
    members: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class News:
    title: Phrase
    lines: Sequence[Line]
    cautions: Sequence[Phrase] = ()
    card: CardText | None = None


@lru_cache(maxsize=256)
def seats_of(players: tuple[Player, ...]) -> dict[str, Seat]:
    colours, initials = seating.colours(players), seating.initials(players)
    return {
        p.id: Seat(p.id, number, p.name, colours[p.id], initials[p.id], p.team_members)
        for number, p in enumerate(players, 1)
    }


def step_news(game: Game, step: Step[Any]) -> News:
    story = game.game_type.story
    title = (
        story.heading(step.after.rounds) if step.ordinary else game.game_type.forms[step.action.tag()].title
    )
    cautions = [caution.phrase for caution in step.cautions]
    return News(title, story.lines(step), cautions, story.card(step, game.play.record.cards))


class Scene:
    def __init__(self, game: Game, position: Position[Any] | None = None) -> None:
        """With a `position`, the table as it stood then."""
        self._game, self._past = game, position is not None
        self.game_type, self.token, self.options = game.game_type, game.token, game.play.record.options
        self.starters = len(game.play.record.players)
        self.timer, self.sound = game.settings.timer, game.settings.sound
        self.position = position or game.play.position
        self.table, self.state = self.position.table, self.position.state
        self.seats = seats_of(self.table.players)
        self.present = [self.seats[player] for player in self.table.present]
        self.over = game.over and not self._past

    @staticmethod
    def of(game: Game) -> "Scene":
        return once(game, "scene", lambda: Scene(game))

    def say(self, phrase: Phrase) -> str:
        return said(phrase, self.table.names)

    def seated(self, groups: Mapping[Any, Sequence[str]]) -> dict[Any, tuple[Seat, ...]]:
        return {key: tuple(self.seats[player] for player in players) for key, players in groups.items()}

    @property
    def heading(self) -> Phrase:
        return say("Game over") if self.over else self.game_type.story.heading(self.position.rounds + 1)

    @cached_property
    def facts(self) -> Mapping[str, dict[str, Any]]:
        if not self._past:
            players: dict[str, dict[str, Any]] = self._game.report["players"]
            return players
        ranks, facts = self.position.ranks, self.game_type.rules.facts
        return {player: {"rank": ranks.get(player), **facts(self.state, player)} for player in self.seats}

    @cached_property
    def standings(self) -> list[Seat]:
        """By rank, with those who left at the end."""
        return sorted(
            self.seats.values(), key=lambda seat: self.facts[seat.id]["rank"] or len(self.seats) + 1
        )

    @property
    def winners(self) -> list[Seat]:
        return [self.seats[player] for player in self._game.report["winners"]]

    @property
    def ending(self) -> Phrase:
        return self.game_type.story.ending(self._game.report["end"])

    @cached_property
    def podium(self) -> dict[int, list[Seat]]:
        """The winners, then the next places as long as plenty are left to share not being on it."""
        ranked = {seat.id: rank for seat in self.standings if (rank := self.facts[seat.id]["rank"])}
        steps: dict[int, list[Seat]] = {}
        for player, rank in ranked.items():
            below = sum(other > rank for other in ranked.values())
            if rank == 1 or (rank <= PODIUM_STEPS and below >= max(2, len(ranked) // 2)):
                steps.setdefault(rank, []).append(self.seats[player])
        return steps

    @property
    def everyone(self) -> list[str]:
        """The children rather than their teams, in an order that says nothing of their scores."""
        names = [name for seat in self.seats.values() for name in seat.members or (seat.name,)]
        return sorted(names, key=lambda name: loose_key(name).rstrip("0123456789"))

    @cached_property
    def confusable(self) -> bool:
        return seating.easily_confused([seat.name for seat in self.present])

    @property
    def in_teams(self) -> bool:
        return any(seat.members for seat in self.seats.values())

    @cached_property
    def cards(self) -> dict[tuple[int, int], CardText]:
        """The described cards of a board by square, in the record's order: their visible side alone."""
        described: Sequence[Any] = self._game.play.record.cards
        return {card.at: card.visible() for card in described}

    @cached_property
    def stage(self) -> Mapping[str, object]:
        """What the round in progress lets everyone see."""
        return {} if self.over or self._past else live_form(self._game).sheet.public()

    @cached_property
    def news(self) -> list[News]:
        """What to move on the real table after the last change, then the last action and its reasons."""
        game, told = self._game, []
        last = game.timeline.last
        if last and last.verb in _CHANGES:
            # A rename can make the former list of actions unplayable.
            with suppress(Refusal):
                former = game.play.with_actions(game.timeline.previous)
                told.append(News(_CHANGES[last.verb], differences(former, game.play)))
        # The end screen already says that the table stopped the game.
        latest = [step for step in game.play.steps[-2:] if not isinstance(step.action, End)]
        return [*told, *(step_news(game, step) for step in latest[-1:])]

    @cached_property
    def marks(self) -> dict[str | None, str]:
        """Each player's gain in the last action."""
        fresh = len(self.news) == 1 and not self._past
        return {line.player: line.mark for line in self.news[0].lines} if fresh else {}
