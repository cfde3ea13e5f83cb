"""What the children's game asks at set-up: teams, numbered children and the length of the game."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gm.errors import bad_record
from gm.games.kids.model import KidsOptions
from gm.games.kids.web import teams
from gm.i18n.phrases import say
from gm.rules.model import Player
from gm.text import sort_key, tidy
from gm.web.answers import Answers, Row
from gm.web.game_pages import GamePages
from gm.web.http.context import whole_number
from gm.web.http.language import said

# The rulebook allows three minutes to write and two to vote.
MINUTES_A_CARD = 5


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


class KidsSetup(GamePages):
    usual_answers: Mapping[str, str] = {
        "cards": "built-in",
        "level": "middle",
        "phones": "",
        "length": "6",
        "teams": "",
        "hands": "member",
    }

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
