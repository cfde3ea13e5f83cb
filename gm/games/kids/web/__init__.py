"""The children's game's own pages and commands."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from gm.games.kids.web.cards import Draw, Finish, Suggest, TurnOver, with_a_card
from gm.games.kids.web.setup import KidsSetup
from gm.play.drafts import live_draft
from gm.play.game import Game
from gm.service.meneur import Meneur
from gm.text import loose_key, without_article
from gm.web.http import renderings
from gm.web.http.context import meneur
from gm.web.pages.panels import panel

pages = Blueprint("kids", __name__)

WORDS_LISTED = 40


class KidsPages(KidsSetup):
    first_page = "referee.play"

    def start(self, meneur: Meneur, game: Game) -> Game:
        # The children must first find their team.
        if any(player.team_members for player in game.play.record.players):
            game = live_draft(game).write({"step": "between"})
        return self.prepare(meneur, game)

    def prepare(self, meneur: Meneur, game: Game) -> Game:
        return with_a_card(meneur, game)


PAGES = KidsPages(pages, Draw, Finish, TurnOver, Suggest)


@pages.get("/games/<game_id>/words")
def words(game_id: str) -> Response:
    game, decks, start = meneur().games.get(game_id), meneur().decks, loose_key(request.args.get("start", ""))
    fresh = decks.fresh(game_id, decks.chosen(game.settings) or ())
    found = [
        (key, card)
        for key, card in fresh.items()
        if any(loose_key(word).startswith(start) for word in (card.word, without_article(card.word)))
    ]
    drawn = decks.last_drawn(game_id)
    found.sort(key=lambda pair: pair[0] in drawn)
    return panel("kids/words.html", game, cards=found[:WORDS_LISTED], count=len(found), drawn=drawn)


@pages.get("/games/<game_id>/scores")
def scores(game_id: str) -> Response:
    return panel("kids/all_scores.html", meneur().games.get(game_id))


@pages.get("/games/<game_id>/slips")
def slips(game_id: str) -> str:
    game = meneur().games.get(game_id)
    return render_template("kids/print.html", game=game, scene=renderings.scene(game))
