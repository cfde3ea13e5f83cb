"""What a game type adds to the web application. Its `web` module has one, named `PAGES`."""

from collections.abc import Mapping
from functools import cache, cached_property, reduce
from importlib import import_module
from operator import or_
from typing import Any

from flask import Blueprint

from gm.play.drafts import Draft
from gm.play.game import Game
from gm.play.seating import pawn_colour
from gm.rules.game_type import GameType
from gm.rules.model import Player
from gm.service.commands import COMMANDS, Command
from gm.service.meneur import Meneur
from gm.web.answers import Answers


class GamePages:
    # The game's questions at set-up, with the answers for a group that has not played it yet.
    usual_answers: Mapping[str, str] = {}
    first_page = "referee.layout"

    def __init__(self, blueprint: Blueprint, *commands: type[Command]) -> None:
        self.blueprint = blueprint
        self._commands = commands

    @cached_property
    def any_command(self) -> Any:
        return reduce(or_, (*COMMANDS, *self._commands))

    def start(self, meneur: Meneur, game: Game) -> Game:
        """Once, for a game made at set-up or as a rematch. A refusal cancels it."""
        return self.prepare(meneur, game)

    def prepare(self, meneur: Meneur, game: Game) -> Game:
        """After each of the referee's commands, for what needs chance or the store."""
        return game

    def referee_values(self, meneur: Meneur, draft: Draft) -> dict[str, object]:
        """More for the game's own templates on the referee's page."""
        return {}

    def private_part(self, game: Game, player: str) -> str | None:
        """What one seat alone may see. Its phone fetches it on demand: no page comes with it."""
        return None

    def setup_values(self, answers: Answers) -> dict[str, object]:
        """More for the game's own part of the set-up page."""
        return {}

    def players(self, answers: Answers) -> list[Player]:
        """In seat order. Set-up gives them their ids."""
        return [Player("", row.name, pawn_colour(row.colour)) for row in answers.present]

    def options(self, answers: Answers) -> dict[str, str]:
        """The house rules, as typed."""
        return {name: answers.get(name) for name in answers.house_rules if answers.get(name)}


@cache
def _load(package: str) -> GamePages:
    pages: GamePages = import_module(f"{package}.web").PAGES
    return pages


def pages_of(game_type: GameType) -> GamePages:
    """Imported by name, so that the rules beside it never depend on Flask."""
    return _load(game_type.package)
