"""Hands each change to whoever follows the game."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from queue import SimpleQueue

from gm import limits
from gm.play import phones
from gm.play.game import Game

# A phone that has not been heard from for this long is shown as away.
PRESENCE_SECONDS = 15


class Follower:
    def __init__(self, game_id: str, referee: bool, device: str | None, tv: bool) -> None:
        self.game_id, self.referee, self.tv = game_id, referee, tv
        # A phone's fingerprint: it is left asleep while other phones send their entries.
        self.device = device
        # None ends the stream: the game was deleted, or the server is stopping.
        self.changes: SimpleQueue[Game | None] = SimpleQueue()


class Hub:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._followers: dict[str, set[Follower]] = {}
        self._counts: Counter[bool] = Counter()
        # Least recently heard first.
        self._heard: dict[tuple[str, str], float] = {}
        self._closed = False
        # Asked whether the server has threads for so many followers, the last being a referee or not.
        self.can_hold: Callable[[int, bool], bool] = lambda followers, referee: True

    def follow(
        self, game_id: str, referee: bool, device: str | None = None, tv: bool = False
    ) -> Follower | None:
        """Adds a follower, or returns None when full. Referees have their own allowance."""
        with self._lock:
            if self._closed or self._counts[referee] >= (
                limits.REFEREE_STREAMS if referee else limits.STREAMS
            ):
                return None
            follower = Follower(game_id, referee, device, tv)
            self._counts[referee] += 1
            self._followers.setdefault(game_id, set()).add(follower)
            followers = self._counts.total()
        # Outside the lock, since it may start a thread.
        if self.can_hold(followers, referee):
            return follower
        self.leave(follower)
        return None

    def leave(self, follower: Follower) -> None:
        with self._lock:
            self._counts[follower.referee] -= 1
            self._followers[follower.game_id].remove(follower)
            if not self._followers[follower.game_id]:
                del self._followers[follower.game_id]

    def followed(self, game_id: str) -> bool:
        return game_id in self._followers

    def on_tv(self, game_id: str) -> bool:
        with self._lock:
            return any(follower.tv for follower in self._followers.get(game_id, ()))

    def publish(self, game_id: str, game: Game | None, former: Game | None = None) -> None:
        """Queues a committed change for each follower that it concerns."""
        senders = phones.senders(former, game) if former and game else None
        with self._lock:
            for follower in self._followers.get(game_id, ()):
                if senders is None or follower.device is None or follower.device in senders:
                    follower.changes.put(game)

    def hear(self, game: Game, player: str) -> None:
        now = time.monotonic()
        with self._lock:
            self._heard.pop((game.id, player), None)
            self._heard[game.id, player] = now
            while self._heard[oldest := next(iter(self._heard))] < now - PRESENCE_SECONDS:
                del self._heard[oldest]

    def connected(self, game: Game) -> frozenset[str]:
        since = time.monotonic() - PRESENCE_SECONDS
        return frozenset(player for player in game.seats if self._heard.get((game.id, player), since) > since)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            followed = list(self._followers)
        for game_id in followed:
            self.publish(game_id, None)
