"""The children's game's own pages, set-up and commands."""

from itertools import zip_longest
from typing import Any

from flask import Blueprint, render_template, request

from gm.errors import Refusal
from gm.games.kids import GAME_TYPE
from gm.i18n.phrases import say
from gm.lists import COLOURS
from gm.play import seating
from gm.play.drafts import Draft
from gm.play.game import Game
from gm.rules.form import card_fields
from gm.rules.model import CardText, Face
from gm.service.commands import Command
from gm.service.decks import BUILT_IN
from gm.service.meneur import Meneur
from gm.text import tidy
from gm.web.game_pages import GamePages, Typed
from gm.web.http import renderings
from gm.web.http.context import meneur, whole_number
from gm.web.http.language import message, said

pages = Blueprint("kids", __name__)

MOST_TEAMS = 12


class Draw(Command, frozen=True, tag="draw"):
    face: Face = "word"

    def apply(self, meneur: Meneur, game: Game) -> Game:
        draft = self.draft(game)
        wanted = draft.fields.get("deck") or game.settings.preferences.get("cards", "")
        deck = wanted if any(row.id == wanted for row in meneur.decks.listing()) else BUILT_IN
        drawn = meneur.decks.draw(game.id, meneur.decks.get(deck).cards)
        if not drawn:
            raise Refusal(
                "deck_exhausted",
                say("This deck has no card left for this game. Choose another deck, or use the box."),
            )
        colour: Any = drawn[0].kind and COLOURS[drawn[0].kind]
        card = CardText(colour=colour, face=self.face, word=drawn[0].word, definition=drawn[0].definition)
        return draft.restarted().write({**card_fields(card), "step": "card"}).with_preferences(cards=deck)


class KidsPages(GamePages):
    def referee_values(self, meneur: Meneur, draft: Draft) -> dict[str, object]:
        return {"decks": meneur.decks.listing()}

    def setup_values(self, typed: Typed) -> dict[str, Any]:
        rows = zip_longest(typed.getlist("team"), typed.getlist("members"), fillvalue="")
        children = len(seating.split_names(typed.get("names", ""))) or whole_number(typed.get("count"))
        return {"children": children, "teams": list(rows)[:MOST_TEAMS], "most_teams": MOST_TEAMS}

    def players(self, typed: Typed) -> list[dict[str, Any]]:
        children = seating.class_list(typed.get("names", ""))
        if teams := [
            (tidy(name), seating.split_names(members)) for name, members in self.setup_values(typed)["teams"]
        ]:
            seating.check_teams(children, [members for _, members in teams])
            return [{"name": name, "team_members": members, "anonymous": True} for name, members in teams]
        if children:
            return [{"name": name} for name in children]
        count = whole_number(typed.get("count"))
        seating.check_class_size(count)
        return [
            {"name": said(say("Child %(number)s", number=n + 1)), "anonymous": True} for n in range(count)
        ]


PAGES = KidsPages(pages, Draw)


@pages.post("/new/kids/class")
def class_panel() -> str:
    """The advice for this many children and, when asked, teams drawn afresh."""
    typed, error = request.form, None
    values = PAGES.setup_values(typed)
    if "draw" in request.args:
        count = min(whole_number(typed.get("team_count")), MOST_TEAMS)
        try:
            drawn = seating.draw_teams(seating.class_list(typed.get("names", "")), count)
            kept = [name for name, _ in values["teams"]]
            names = kept + [said(say("Team %(number)s", number=n + 1)) for n in range(len(kept), count)]
            values["teams"] = [
                (name, ", ".join(members)) for name, members in zip(names, drawn, strict=False)
            ]
        except Refusal as refusal:
            error = message(refusal)
    template = "kids/teams.html" if "draw" in request.args else "kids/length.html"
    return render_template(template, game_type=GAME_TYPE, typed=typed, team_error=error, **values)


@pages.get("/games/<game_id>/slips")
def slips(game_id: str) -> str:
    game = meneur().games.get(game_id)
    return render_template("kids/print.html", game=game, scene=renderings.scene(game))
