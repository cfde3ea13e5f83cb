"""What a game type adds to the web application. Its `web` module has one, named `PAGES`."""

from collections.abc import Mapping
from functools import cached_property, reduce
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
        """Readies a game made at set-up or as a rematch. A refusal cancels it."""
        return self.prepare(meneur, game)

    def prepare(self, meneur: Meneur, game: Game) -> Game:
        """Does what needs chance or the store, after each of the referee's commands."""
        return game

    def referee_values(self, meneur: Meneur, draft: Draft) -> dict[str, object]:
        """Returns more values for the game's own templates on the referee's page."""
        return {}

    def private_part(self, game: Game, player: str) -> str | None:
        """Renders what one seat alone may see. Its phone fetches it on demand: no page comes with it."""
        return None

    def answers_to_repeat(self, answers: Answers, game: Game) -> dict[str, str]:
        """Returns the answers with which set-up opens to play this game again."""
        return {}

    def setup_values(self, answers: Answers) -> dict[str, object]:
        """Returns more values for the game's own part of the set-up page."""
        return {}

    def players(self, answers: Answers) -> list[Player]:
        """Returns the players in seat order. Set-up gives them their ids."""
        return [Player("", row.name, pawn_colour(row.colour)) for row in answers.present]

    def options(self, answers: Answers) -> dict[str, str]:
        """Returns the house rules, as typed."""
        return {name: answers.get(name) for name in answers.house_rules if answers.get(name)}


def pages_of(game_type: GameType) -> GamePages:
    """Returns a game's pages, imported by name so that the rules beside them never depend on Flask."""
    pages: GamePages = import_module(f"{game_type.package}.web").PAGES
    return pages
