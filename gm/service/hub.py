"""Hands each change to whoever follows the game."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import NamedTuple

from gm import limits
from gm.play import phones
from gm.play.game import Game

# A phone that has not been heard from for this long is shown as away.
PRESENCE_SECONDS = 15
COURTESY_SECONDS = 0.03


class _Foreseen(NamedTuple):
    """A change that is being written to disk, and may yet fail. It can be drawn, but not sent."""

    game: Game


@dataclass(eq=False)
class Follower:
    game_id: str
    referee: bool
    # A phone's fingerprint: it is left asleep while other phones send their entries.
    device: str | None = None
    # None ends the stream: the game was deleted, or the server is stopping.
    changes: "SimpleQueue[Game | _Foreseen | None]" = field(default_factory=SimpleQueue)
    caught_up: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        self.caught_up.set()

    def next_change(self, timeout: float, prepare: Callable[[Game], object]) -> Game | None:
        """Raises `queue.Empty` after a silence."""
        while True:
            if self.changes.empty():
                self.caught_up.set()
            change = self.changes.get(timeout=timeout)
            if not isinstance(change, _Foreseen):
                return change
            if self.changes.empty():
                prepare(change.game)


class Hub:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._followers: dict[str, set[Follower]] = {}
        self._published: dict[str, Game | None] = {}
        self._counts: Counter[bool] = Counter()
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
            self._followers[follower.game_id].remove(follower)
            if not self._followers[follower.game_id]:
                del self._followers[follower.game_id]
                self._published.pop(follower.game_id, None)

    def followed(self, game_id: str) -> bool:
        return game_id in self._followers

    def foresee(self, old: Game, new: Game) -> None:
        """Puts the wait for the disk to use: one stream draws the view that is most awaited."""
        if phones.senders(old, new) is not None:
            return
        moved = new.timeline is not old.timeline
        with self._lock:
            for follower in self._followers.get(new.id, ()):
                if (follower.device is not None if moved else follower.referee) and follower.changes.empty():
                    follower.changes.put(_Foreseen(new))
                    return

    def publish(self, game_id: str, snapshot: Game | None) -> None:
        with self._lock:
            if game_id not in self._followers:
                return
            former, self._published[game_id] = self._published.get(game_id), snapshot
            senders = phones.senders(former, snapshot) if former and snapshot else None
            moved = not (former and snapshot and former.timeline is snapshot.timeline)
            for follower in self._followers[game_id]:
                if senders is None or follower.device is None or follower.device in senders:
                    if moved:
                        follower.caught_up.clear()
                    follower.changes.put(snapshot)

    def let_phones_go_first(self, game_id: str) -> None:
        """After a move. The referee's view is the slowest to draw, and one interpreter draws them all."""
        with self._lock:
            others = [follower for follower in self._followers.get(game_id, ()) if not follower.referee]
        deadline = time.monotonic() + COURTESY_SECONDS
        for other in others:
            other.caught_up.wait(max(deadline - time.monotonic(), 0))

    def hear(self, game: Game, player: str) -> None:
        self._heard[game.id, player] = time.monotonic()

    def connected(self, game: Game) -> frozenset[str]:
        since = time.monotonic() - PRESENCE_SECONDS
        return frozenset(player for player in game.seats if self._heard.get((game.id, player), since) > since)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            followed = list(self._followers)
        for game_id in followed:
            self.publish(game_id, None)
