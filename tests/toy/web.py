from flask import Blueprint, render_template

from gm.web.game_pages import GamePages
from gm.web.http import renderings
from gm.web.http.context import meneur

pages = Blueprint("toy", __name__, template_folder="templates")
PAGES = GamePages(pages)


@pages.get("/games/<game_id>/orchard")
def orchard(game_id):
    return render_template("toy/overview.html", scene=renderings.scene(meneur().games.get(game_id)))
