"""A finished game's recap, and the geometry of its chart."""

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
    if not game.over:
        raise Refusal("not_found", say("This game is not over yet."))
    scene, race, started = renderings.scene(game), statistics.race(game.play), game.play.record.started_at
    ranks = {seat.id: scene.facts[seat.id]["rank"] for seat in scene.present}
    story, moves = game.game_type.story, statistics.played(game.play)
    keepsake = "download" in request.args
    if keepsake:
        name = f"meneur-{game.game_type.key}-{started:%Y-%m-%d}.html"

        @after_this_request
        def attach(response: Response) -> Response:
            response.headers.set("Content-Disposition", "attachment", filename=name)
            return response

    return render_template(
        [f"{game.game_type.key}/recap.html", "recap.html"],
        frame="recap-file.html" if keepsake else "page.html",
        styles=_styles("meneur.css", "recap.css", f"{game.game_type.key}.css") if keepsake else None,
        scene=scene,
        game=game if for_referee else None,
        # Whoever opens the recap once the rematch is under way has come to read it.
        follows=not (for_referee or keepsake or game.rematch),
        started=started and started.timestamp(),
        race=race,
        chart=chart(race, story.honoured(ranks)),
        moves=[move for move in moves if move.worth_keeping],
        bluffs=statistics.best_bluffs(moves),
        mentions=statistics.mentions(game.play),
    )


def _styles(*names: str) -> Markup:
    paths = (Path(current_app.root_path, "static", name) for name in names)
    return Markup("".join(path.read_text("utf-8") for path in paths if path.is_file()))
