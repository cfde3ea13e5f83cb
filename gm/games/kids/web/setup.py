"""What the children's game asks at set-up: teams, numbered children and the length of the game."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

from gm.errors import bad_record
from gm.games.kids.model import KidsOptions
from gm.games.kids.web import teams
from gm.i18n.phrases import say
from gm.play.game import Game
from gm.rules.model import Player
from gm.text import person_key, sort_key, tidy
from gm.web.answers import Answers, Row
from gm.web.game_pages import GamePages
from gm.web.http.context import meneur, whole_number
from gm.web.http.language import said

CARD_COUNTS = (4, 6, 10)
# The longest of those becomes the whole list, for a list of up to so many words.
SHORT_LIST = 20
# The rulebook's three minutes of writing, and one to read the card and give the points.
SECONDS_A_CARD = 240
# A slip is read silently, then twice aloud, and its hands are counted. Phones leave one reading.
SECONDS_A_SLIP, SECONDS_A_TYPED_SLIP = 20, 10


@dataclass(frozen=True, slots=True)
class Team:
    name: str
    members: list[Row]


@dataclass(frozen=True, slots=True)
class Length:
    cards: int
    minutes: int
    whole_list: bool
    too_long: bool


def minutes(cards: int, slips: int, *, phones: bool) -> int:
    """Estimate a game's length, to the nearest five minutes. The true answer is one more slip to read."""
    seconds = SECONDS_A_CARD + (slips + 1) * (SECONDS_A_TYPED_SLIP if phones else SECONDS_A_SLIP)
    return 5 * round(cards * seconds / 300)


def _child_count(answers: Answers) -> int:
    return len(answers.present) or min(whole_number(answers.get("count")), 999)


def _team_count(answers: Answers) -> int:
    if answers.get("teams") == "suggested":
        return teams.suggested_count(_child_count(answers))
    count = min(whole_number(answers.get("teams")), len(teams.NAMES))
    return count if count > 1 else 0


def _teams(answers: Answers) -> list[Team]:
    """Share out the children present. Once the referee has seen the teams, those in one stay in it."""
    count = _team_count(answers)
    if not count:
        return []
    kept = (
        answers.get("teams_seen") and answers.get("teams_drawn") == str(count) and not answers.get("redraw")
    )
    chosen = {row.index: answers.get(f"team_of.{row.index}") if kept else "" for row in answers.present}
    placed = teams.share_out(
        {row: whole_number(team) if team else None for row, team in chosen.items()}, count, random.Random()
    )
    children = sorted(answers.present, key=lambda row: sort_key(row.name))
    return [
        Team(
            tidy(answers.get(f"team.{number}")) or said(teams.NAMES[number]),
            [row for row in children if placed[row.index] == number],
        )
        for number in range(count)
    ]


def _players(answers: Answers, made: list[Team]) -> list[Player]:
    if made:
        return [
            Player("", team.name, None, tuple(row.name for row in team.members), anonymous=True)
            for team in made
        ]
    return [Player("", row.name) for row in answers.present] or [
        Player("", said(say("Child %(number)s", number=number)), anonymous=True)
        for number in range(1, _child_count(answers) + 1)
    ]


def _short_list(answers: Answers) -> int:
    """Return the size of the chosen list if one game can go through it, or else 0."""
    size = next((deck.size for deck in meneur().decks.listing() if deck.id == answers.get("cards")), 0)
    return size if size <= SHORT_LIST else 0


def _lengths(answers: Answers, slips: int) -> dict[int, Length]:
    size, phones, lengths = _short_list(answers), bool(answers.get("phones")), {}
    for count in CARD_COUNTS:
        whole = bool(size) and count == CARD_COUNTS[-1]
        cards = size if whole else count
        lengths[count] = Length(cards, minutes(cards, slips, phones=phones), whole, 0 < size < cards)
    return lengths


def _ending(answers: Answers) -> dict[str, str]:
    """Return the options that end the game. Typed numbers count only if no other length is selected."""
    length = answers.get("length")
    if length == str(CARD_COUNTS[-1]):
        length = str(_short_list(answers) or length)
    if length.isdecimal():
        return {"target": "0", "max_rounds": length}
    if length == "target":
        return {}
    typed = {name: answers.get(name) for name in ("target", "max_rounds") if answers.get(name)}
    if length == "other" and not typed:
        raise bad_record(say("Give a number of cards, a score to reach, or both."))
    return {"target": "0", **typed} if typed else {}


class KidsSetup(GamePages):
    usual_answers: Mapping[str, str] = {
        "cards": "suggested",
        "level": "middle",
        "phones": "",
        "length": "6",
        "teams": "suggested",
        "hands": "member",
    }

    def answers_to_repeat(self, answers: Answers, game: Game) -> dict[str, str]:
        """Keep the teams as the game left them. Children who were in none will go to the smallest."""
        kept = [player for player in game.play.position.table.here if player.team_members]
        if not 1 < len(kept) <= len(teams.NAMES):
            return {"teams": ""}
        team_of = {person_key(child): str(n) for n, team in enumerate(kept) for child in team.team_members}
        return {
            **dict.fromkeys(("teams", "teams_drawn", "teams_seen"), str(len(kept))),
            **{f"team.{number}": team.name for number, team in enumerate(kept)},
            **{f"team_of.{row.index}": team_of.get(person_key(row.name), "") for row in answers.named},
        }

    def setup_values(self, answers: Answers) -> dict[str, object]:
        made = _teams(answers)
        players = _players(answers, made)
        options = KidsOptions(hands="member" if answers.get("hands") == "member" else "player")
        return {
            "teams": made,
            "most_teams": len(teams.NAMES),
            "suggested_teams": teams.suggested_count(_child_count(answers)),
            "many_slips": len(players) > teams.MOST_WITHOUT_TEAMS,
            "target": options.rulebook_target(players),
            "lengths": _lengths(answers, len(players)),
        }

    def players(self, answers: Answers) -> list[Player]:
        made = _teams(answers)
        if answers.present and not all(team.members for team in made):
            raise bad_record(say("A team has nobody in it. Choose fewer teams, or shuffle them again."))
        return _players(answers, made)

    def options(self, answers: Answers) -> dict[str, str]:
        asked = ("truth_point", "hands") if answers.present and _team_count(answers) else ("truth_point",)
        return {**_ending(answers), **{name: answers.get(name) for name in asked if answers.get(name)}}
