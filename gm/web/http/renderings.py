"""Views of one instant of a game, made once however many screens ask."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from flask import request

from gm.play.game import Game
from gm.play.scene import Scene, scene_of

T = TypeVar("T")

MOST_A_GAME = 400

# They go when that instant does, so none may hold its game.
_made: WeakKeyDictionary[Game, dict[Hashable, Any]] = WeakKeyDictionary()


def shared(game: Game, key: Hashable, make: Callable[[], T]) -> T:
    # Links differ for a device that comes through a proxy.
    made, key = _made.setdefault(game, {}), (request.script_root, key)
    with made.setdefault(("lock", key), threading.Lock()):
        found: T | None = made.get(key)
        if found is None:
            if len(made) > MOST_A_GAME:
                made.clear()
            found = made[key] = make()
        return found


def already(game: Game, key: Hashable) -> Any:
    """What `shared` has made, or None."""
    return _made.get(game, {}).get((request.script_root, key))


def forget(game: Game) -> None:
    _made.pop(game, None)


def scene(game: Game) -> Scene:
    return shared(game, "scene", lambda: scene_of(game))
