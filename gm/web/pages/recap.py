"""A finished game's recap, and its sheets to print."""

import mimetypes
import re
from base64 import b64encode
from pathlib import Path

from flask import Response, after_this_request, current_app, render_template, request
from markupsafe import Markup

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.play import statistics
from gm.play.game import Game
from gm.play.hindsight import vocabulary
from gm.web.charts import race_chart
from gm.web.http import renderings

STYLES = ("system", "pages", "recap", "standings", "finish")
SHEETS = ("vocabulary", "bluffs")


def recap_page(game: Game, for_referee: bool) -> str:
    """Renders the recap. With `download` in the address, it is one file that needs nothing else.

    With `sheet`, it is one of `SHEETS` alone.
    """
    if not game.over:
        raise Refusal("not_found", say("This game is not over yet."))
    scene, race, started = renderings.scene(game), statistics.race(game.play), game.play.record.started_at
    ranks = {seat.id: scene.facts[seat.id]["rank"] for seat in scene.present}
    story, moves = game.game_type.story, statistics.played(game.play)
    named = story.honoured(ranks)
    if story.for_children and scene.finish:
        named += [team.id for team in scene.finish.others]
        race = {player: line for player, line in race.items() if player in named}
    sheet = request.args.get("sheet")
    as_file = "download" in request.args
    if as_file:
        name = f"meneur-{game.game_type.key}-{started:%Y-%m-%d}.html"

        @after_this_request
        def attach(response: Response) -> Response:
            response.headers.set("Content-Disposition", "attachment", filename=name)
            return response

    page = render_template(
        f"recap/{sheet}.html" if sheet in SHEETS else [f"{game.game_type.key}/recap.html", "recap.html"],
        frame="recap-file.html" if as_file else "page.html",
        styles=_styles(*STYLES, game.game_type.key) if as_file else None,
        scene=scene,
        game=game if for_referee else None,
        # Whoever opens the recap once the rematch is under way has come to read it.
        follows=not (for_referee or as_file or game.rematch),
        started=started and started.timestamp(),
        race=race,
        chart=race_chart(race, named),
        moves=moves,
        words=vocabulary([game.play]),
        bluffs=statistics.best_bluffs(moves),
    )
    return _with_pictures_embedded(page) if as_file else page


def _static(name: str) -> Path:
    return Path(current_app.root_path, "static", name)


def _data_url(name: str) -> str:
    return f"data:{mimetypes.guess_type(name)[0]};base64,{b64encode(_static(name).read_bytes()).decode()}"


def _styles(*names: str) -> Markup:
    """Returns those of these stylesheets that exist, with their fonts and pictures embedded."""
    paths = (_static(f"css/{name}.css") for name in names)
    styles = "".join(path.read_text("utf-8") for path in paths if path.is_file())
    # What a game's stylesheet imports is for play, not for the recap.
    styles = re.sub(r"@import [^;]*;", "", styles)
    return Markup(re.sub(r'url\("?\.\./([^")]+)"?\)', lambda url: f"url({_data_url(url[1])})", styles))


def _with_pictures_embedded(page: str) -> str:
    return re.sub(r'src="[^"]*/(pictures/[\w-]+\.svg)"', lambda src: f'src="{_data_url(src[1])}"', page)
