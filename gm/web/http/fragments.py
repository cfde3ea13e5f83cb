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
    app.extensions["fragments"] = Recent[_Kept](app.extensions["meneur"].games.hub)


def _latest() -> Recent[_Kept]:
    latest: Recent[_Kept] = current_app.extensions["fragments"]
    return latest


def _same_but_for_entries(game: Game) -> _Kept | None:
    former = _latest().get(game.id)
    return former if former and phones.senders(former.game, game) is not None else None


def _kept(game: Game) -> tuple[Scene, dict[Hashable, str]]:
    if same := _same_but_for_entries(game):
        return same.scene, same.parts
    former, scene = _latest().get(game.id), renderings.scene(game)
    parts = former.parts if former and former.scene == scene else {}
    _latest().keep(game.id, _Kept(game, scene, parts))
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
