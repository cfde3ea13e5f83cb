"""The children's game's own pages, set-up and commands."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, render_template, request
from werkzeug import Response

from gm.errors import bad_record
from gm.games.kids.model import KidsOptions
from gm.games.kids.web import teams
from gm.games.kids.web.cards import Draw, Suggest, TurnOver, with_a_card
from gm.i18n.phrases import say
from gm.play.drafts import live_draft
from gm.play.game import Game
from gm.rules.model import Player
from gm.service.meneur import Meneur
from gm.text import loose_key, sort_key, tidy
from gm.web.answers import Answers, Row
from gm.web.game_pages import GamePages
from gm.web.http import renderings
from gm.web.http.context import meneur, whole_number
from gm.web.http.language import said
from gm.web.pages.panels import panel

pages = Blueprint("kids", __name__)

# The rulebook allows three minutes to write and two to vote.
MINUTES_A_CARD = 5
WORDS_LISTED = 40


@dataclass(frozen=True, slots=True)
class Team:
    name: str
    members: list[Row]


def _teams(answers: Answers) -> list[Team]:
    """Worked out from the children present each time, so that teams and list never disagree."""
    count = min(whole_number(answers.get("teams")), len(teams.NAMES))
    if count < 2:
        return []
    kept = answers.get("teams_drawn") == str(count) and not answers.get("redraw")
    chosen = {row.index: answers.get(f"team_of.{row.index}") if kept else "" for row in answers.present}
    placed = teams.share_out(
        {row: whole_number(t) if t else None for row, t in chosen.items()}, count, random.Random()
    )
    return [
        Team(
            tidy(answers.get(f"team.{number}")) or said(teams.NAMES[number]),
            sorted(
                (row for row in answers.present if placed[row.index] == number),
                key=lambda row: sort_key(row.name),
            ),
        )
        for number in range(count)
    ]


class KidsPages(GamePages):
    usual_answers: Mapping[str, str] = {
        "cards": "built-in",
        "level": "middle",
        "phones": "",
        "length": "6",
        "teams": "",
        "hands": "member",
    }
    first_page = "referee.play"

    def setup_values(self, answers: Answers) -> dict[str, object]:
        drawn = _teams(answers)
        hands: Any = "member" if answers.get("hands") == "member" else "player"
        target = KidsOptions(hands=hands).rulebook_target(self._players(answers, drawn, least=0))
        return {
            "teams": drawn,
            "most_teams": len(teams.NAMES),
            "target": target,
            "minutes_a_card": MINUTES_A_CARD,
        }

    def players(self, answers: Answers) -> list[Player]:
        return self._players(answers, _teams(answers), least=1)

    def _players(self, answers: Answers, drawn: list[Team], least: int) -> list[Player]:
        if answers.present and any(len(team.members) < least for team in drawn):
            raise bad_record(say("A team has nobody in it. Choose fewer teams, or draw them again."))
        if drawn:
            return [
                Player("", team.name, None, tuple(row.name for row in team.members), anonymous=True)
                for team in drawn
            ]
        numbers = range(1, min(whole_number(answers.get("count")), 999) + 1)
        return super().players(answers) or [
            Player("", said(say("Child %(number)s", number=n)), anonymous=True) for n in numbers
        ]

    def options(self, answers: Answers) -> dict[str, str]:
        typed, cards = super().options(answers), answers.get("length")
        if not (answers.present and whole_number(answers.get("teams")) > 1):
            typed.pop("hands", None)
        return {"target": "0", "max_rounds": cards, **typed} if cards.isdecimal() else typed

    def start(self, meneur: Meneur, game: Game) -> Game:
        # The children must first find their team, or scan the code.
        if game.settings.phones or any(player.team_members for player in game.play.record.players):
            game = live_draft(game).write({"step": "between"})
        return self.prepare(meneur, game)

    def prepare(self, meneur: Meneur, game: Game) -> Game:
        return with_a_card(meneur, game)


PAGES = KidsPages(pages, Draw, TurnOver, Suggest)


@pages.get("/games/<game_id>/words")
def words(game_id: str) -> Response:
    game, decks, start = meneur().games.get(game_id), meneur().decks, loose_key(request.args.get("start", ""))
    fresh = decks.fresh(game_id, decks.chosen(game.settings.preferences) or ())
    found = [(key, card) for key, card in fresh.items() if loose_key(card.word).startswith(start)]
    return panel("kids/words.html", game, cards=found[:WORDS_LISTED], count=len(found))


@pages.get("/games/<game_id>/slips")
def slips(game_id: str) -> str:
    game = meneur().games.get(game_id)
    return render_template("kids/print.html", game=game, scene=renderings.scene(game))
