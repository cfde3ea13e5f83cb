"""A finished game's recap, and the geometry of its chart."""

import mimetypes
import re
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

from flask import Response, after_this_request, current_app, render_template, request
from markupsafe import Markup

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.play import statistics
from gm.play.game import Game
from gm.web.http import renderings

LEFT, RIGHT, TOP, BOTTOM = 44, 440, 16, 270
LABEL_HEIGHT = 22
MOST_LABELS = 12
STYLES = ("system", "pages", "recap", "standings")


@dataclass(frozen=True, slots=True)
class Chart:
    # By player: an SVG list of points, and where the name goes if it is shown.
    lines: dict[str, str]
    labels: dict[str, float]
    # Value and coordinate.
    across: list[tuple[int, float]]
    up: list[tuple[int, float]]


def _ticks(low: int, high: int) -> range:
    step = next(s * 10**e for e in range(12) for s in (1, 2, 5) if (high - low) / (s * 10**e) <= 8)
    return range(low + -low % step, high + 1, step)


def chart(race: dict[str, list[int | None]], named: list[str]) -> Chart:
    """Lays out each player's progress as a line, with a label for the first few of `named`."""
    known = {p: [(move, v) for move, v in enumerate(values) if v is not None] for p, values in race.items()}
    points = [point for line in known.values() for point in line]
    moves = max(1, *(move for move, _ in points))
    low, high = min(0, *(value for _, value in points)), max(1, *(value for _, value in points))

    def x(move: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * move / moves, 1)

    def y(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 1)

    # Names sit at the end of their lines, pushed apart where they would overlap.
    ends = sorted(((y(known[p][-1][1]), p) for p in named[:MOST_LABELS] if known[p]), key=lambda end: end[0])
    labels, floor = {}, float(TOP)
    for index, (height, player) in enumerate(ends):
        labels[player] = min(max(height, floor), BOTTOM - LABEL_HEIGHT * (len(ends) - 1 - index))
        floor = labels[player] + LABEL_HEIGHT
    return Chart(
        {player: " ".join(f"{x(move)},{y(value)}" for move, value in line) for player, line in known.items()},
        labels,
        [(move, x(move)) for move in _ticks(0, moves)],
        [(value, y(value)) for value in _ticks(low, high)],
    )


def recap_page(game: Game, for_referee: bool) -> str:
    """Renders the recap. With `download` in the address, it is one file that needs nothing else."""
    if not game.over:
        raise Refusal("not_found", say("This game is not over yet."))
    scene, race, started = renderings.scene(game), statistics.race(game.play), game.play.record.started_at
    ranks = {seat.id: scene.facts[seat.id]["rank"] for seat in scene.present}
    story, moves = game.game_type.story, statistics.played(game.play)
    as_file = "download" in request.args
    if as_file:
        name = f"meneur-{game.game_type.key}-{started:%Y-%m-%d}.html"

        @after_this_request
        def attach(response: Response) -> Response:
            response.headers.set("Content-Disposition", "attachment", filename=name)
            return response

    page = render_template(
        [f"{game.game_type.key}/recap.html", "recap.html"],
        frame="recap-file.html" if as_file else "page.html",
        styles=_styles(*STYLES, game.game_type.key) if as_file else None,
        scene=scene,
        game=game if for_referee else None,
        # Whoever opens the recap once the rematch is under way has come to read it.
        follows=not (for_referee or as_file or game.rematch),
        started=started and started.timestamp(),
        race=race,
        chart=chart(race, story.honoured(ranks)),
        moves=[move for move in moves if move.worth_keeping],
        bluffs=statistics.best_bluffs(moves),
        mentions=statistics.mentions(game.play),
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
    return Markup(re.sub(r'url\("?\.\./([^")]+)"?\)', lambda url: f"url({_data_url(url[1])})", styles))


def _with_pictures_embedded(page: str) -> str:
    return re.sub(r'src="[^"]*/(pictures/[\w-]+\.svg)"', lambda src: f'src="{_data_url(src[1])}"', page)
