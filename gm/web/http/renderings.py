"""The one cache of the live path: a view of one instant of a game is made once, however many screens ask."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from flask import request

from gm.play.drafts import live_draft
from gm.play.game import Game
from gm.play.scene import Scene, scene_of
from gm.rules.form import Form
from gm.web.http.language import language

T = TypeVar("T")

MOST_A_GAME = 400

# They go when that instant does, so none may hold its game.
_made: WeakKeyDictionary[Game, dict[Hashable, Any]] = WeakKeyDictionary()


def shared(game: Game, key: Hashable, make: Callable[[], T]) -> T:
    """Returns what `make` gave for this instant, key and language, calling it the first time only."""
    # Links differ for a device that comes through a proxy.
    made, key = _made.setdefault(game, {}), (request.script_root, language(), key)
    with made.setdefault(("lock", key), threading.Lock()):
        found: T | None = made.get(key)
        if found is None:
            if len(made) > MOST_A_GAME:
                made.clear()
            found = made[key] = make()
        return found


def forget(game: Game) -> None:
    _made.pop(game, None)


def live_form(game: Game) -> Form[Any]:
    return shared(game, "form", lambda: live_draft(game).form)


def scene(game: Game) -> Scene:
    return shared(game, "scene", lambda: scene_of(game, form=live_form(game)))
