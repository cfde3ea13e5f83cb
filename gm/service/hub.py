"""Hands each change to whoever follows the game."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from queue import SimpleQueue
from typing import NamedTuple

from gm import limits
from gm.play import phones
from gm.play.game import Game

# A phone that has not been heard from for this long is shown as away.
PRESENCE_SECONDS = 15
COURTESY_SECONDS = 0.03


class _Foreseen(NamedTuple):
    """A change that is not on disk, and may never be. It can be drawn, but not sent."""

    game: Game


class Follower:
    def __init__(self, game_id: str, referee: bool, device: str | None) -> None:
        self.game_id, self.referee = game_id, referee
        # A phone's fingerprint: it is left asleep while other phones send their entries.
        self.device = device
        # Clear while it has an awaited view to send.
        self.served = threading.Event()
        self.served.set()
        self._changes: SimpleQueue[Game | _Foreseen | None] = SimpleQueue()
        self._given = self._taken = 0

    @property
    def behind(self) -> bool:
        return self._taken < self._given

    def awaits(self, old: Game, new: Game) -> bool:
        """After a move all eyes are on the table's screens, and after a tap on the referee's."""
        moved = new.timeline is not old.timeline
        return not self.referee if moved else self.referee and phones.senders(old, new) is None

    def foresee(self, game: Game) -> None:
        self._changes.put(_Foreseen(game))

    def give(self, game: Game | None) -> None:
        """None ends the stream: the game was deleted, or the server is stopping."""
        self._given += 1
        self._changes.put(game)

    def next_change(self, timeout: float, prepare: Callable[[Game], object]) -> Game | None:
        """Raises `queue.Empty` after a silence."""
        if not self.behind:
            self.served.set()
        while isinstance(change := self._changes.get(timeout=timeout), _Foreseen):
            if self._changes.empty():
                prepare(change.game)
        self._taken += 1
        return change


class Hub:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._followers: dict[str, set[Follower]] = {}
        self._counts: Counter[bool] = Counter()
        # Least recently heard first.
        self._heard: dict[tuple[str, str], float] = {}
        self._closed = False

    def follow(self, game_id: str, referee: bool, device: str | None = None) -> Follower | None:
        """None when full. Referees have their own allowance, so that phones never crowd them out."""
        with self._lock:
            if self._closed or self._counts[referee] >= (
                limits.REFEREE_STREAMS if referee else limits.STREAMS
            ):
                return None
            follower = Follower(game_id, referee, device)
            self._counts[referee] += 1
            self._followers.setdefault(game_id, set()).add(follower)
            return follower

    def leave(self, follower: Follower) -> None:
        with self._lock:
            self._counts[follower.referee] -= 1
            follower.served.set()
            self._followers[follower.game_id].remove(follower)
            if not self._followers[follower.game_id]:
                del self._followers[follower.game_id]

    def followed(self, game_id: str) -> bool:
        return game_id in self._followers

    def refereed(self, game_id: str) -> bool:
        with self._lock:
            return any(follower.referee for follower in self._followers.get(game_id, ()))

    def foresee(self, old: Game, new: Game) -> None:
        """Puts a wait to use: one stream draws the view that will be awaited if `new` comes about."""
        with self._lock:
            awaited = (one for one in self._followers.get(new.id, ()) if one.awaits(old, new))
            # A phone's view serves all the others.
            if first := max(awaited, key=lambda one: one.device is not None, default=None):
                first.foresee(new)

    def publish(self, game_id: str, snapshot: Game | None, former: Game | None = None) -> None:
        with self._lock:
            if game_id not in self._followers:
                return
            senders = phones.senders(former, snapshot) if former and snapshot else None
            for follower in self._followers[game_id]:
                if former and snapshot and follower.awaits(former, snapshot):
                    follower.served.clear()
            for follower in self._followers[game_id]:
                if senders is None or follower.device is None or follower.device in senders:
                    follower.give(snapshot)

    def give_way(self, game_id: str) -> None:
        """Waits for the awaited views to leave, since one interpreter draws them and all the others."""
        with self._lock:
            followers = list(self._followers.get(game_id, ()))
        deadline = time.monotonic() + COURTESY_SECONDS
        for follower in followers:
            follower.served.wait(max(deadline - time.monotonic(), 0))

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
