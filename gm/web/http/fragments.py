"""Parts of phones' pages, kept while the scene stays the same: few taps change it, and no entry does."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from flask import Flask, current_app, request

from gm.play import phones
from gm.play.game import Game
from gm.play.scene import Scene
from gm.service.recent import Recent
from gm.web.http import renderings
from gm.web.http.language import language

MOST_A_SCENE = 1000


class _Kept(NamedTuple):
    game: Game
    scene: Scene
    parts: dict[Hashable, str]


def install(app: Flask) -> None:
    app.extensions["fragments"] = Recent[list[_Kept]](app.extensions["meneur"].games.hub)


def _recent() -> Recent[list[_Kept]]:
    """Two scenes a game: the one on show, and the one that a confirm would bring."""
    recent: Recent[list[_Kept]] = current_app.extensions["fragments"]
    return recent


def _same_but_for_entries(game: Game) -> _Kept | None:
    latest = _recent().get(game.id) or []
    return next((kept for kept in latest if phones.senders(kept.game, game) is not None), None)


def _kept(game: Game) -> tuple[Scene, dict[Hashable, str]]:
    if same := _same_but_for_entries(game):
        return same.scene, same.parts
    latest, scene = _recent().get(game.id) or [], renderings.scene(game)
    parts = next((kept.parts for kept in latest if kept.scene == scene), {})
    others = [kept for kept in latest if kept.parts is not parts]
    _recent().keep(game.id, [_Kept(game, scene, parts), *others[:1]])
    return scene, parts


def before_entries(game: Game) -> Game:
    """An earlier instant of the game since which phones' entries are the only change, or the game itself."""
    same = _same_but_for_entries(game)
    return same.game if same else game


def drawn(game: Game, key: Hashable, draw: Callable[[Scene], str]) -> str:
    """`draw` may depend on nothing but the scene, the key and the language."""
    scene, parts = renderings.shared(game, "fragments", lambda: _kept(game))
    key = (key, language(), request.script_root)
    if (found := parts.get(key)) is None:
        if len(parts) > MOST_A_SCENE:
            parts.clear()
        found = parts[key] = draw(scene)
    return found
