"""What is worth keeping in memory about each game."""

import threading
from typing import Generic, TypeVar

from gm.service.hub import Hub

T = TypeVar("T")

UNFOLLOWED_GAMES = 16


class Recent(Generic[T]):
    """A value for every game that a screen follows, and for the few others that changed last."""

    def __init__(self, hub: Hub) -> None:
        self._hub, self._lock = hub, threading.Lock()
        # Least recently changed first.
        self._values: dict[str, T] = {}

    def get(self, game_id: str) -> T | None:
        return self._values.get(game_id)

    def keep(self, game_id: str, value: T) -> None:
        with self._lock:
            self._values.pop(game_id, None)
            self._values[game_id] = value
            unfollowed = [other for other in self._values if not self._hub.followed(other)]
            for other in unfollowed[:-UNFOLLOWED_GAMES]:
                del self._values[other]

    def drop(self, game_id: str) -> None:
        with self._lock:
            self._values.pop(game_id, None)
