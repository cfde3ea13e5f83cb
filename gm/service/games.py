"""The games being played: one transaction a change, published only once it is on disk."""

import hashlib
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import msgspec

from gm.errors import Refusal, stale
from gm.i18n.phrases import say
from gm.play import phones, self_running, show
from gm.play.changes import check_size, concluded
from gm.play.game import Game, Settings, new_id, new_token
from gm.play.record import Record
from gm.play.replay import replay
from gm.play.timeline import Change, Timeline
from gm.service import clock
from gm.service.hub import Hub
from gm.service.recent import Recent
from gm.store import games as stored
from gm.store.database import Database, Sql
from gm.store.games import Request


def fingerprint(*content: object) -> str:
    return hashlib.sha256(msgspec.json.encode(content, order="sorted")).hexdigest()[:32]


class Games:
    def __init__(self, database: Database, *, takes_phones: bool) -> None:
        self.database = database
        self._takes_phones = takes_phones
        self.hub = Hub()
        self._memory = Recent[Game](self.hub)

    def get(self, game_id: str) -> Game:
        if found := self._memory.get(game_id):
            return found
        with self.database.reading() as sql:
            if found := self._memory.get(game_id):
                return found
            game = self._playable_here(stored.load(sql, game_id))
            # What an unfinished transaction has written may yet be rolled back.
            return game if sql.in_transaction else self._keep_in_memory(game)

    def watched(self, token: str) -> Game:
        with self.database.reading() as sql:
            return self.get(stored.id_for_token(sql, token))

    def rematch_to_follow(self, game: Game) -> Game | None:
        """Returns the rematch that this game's watch link moves on to."""
        if game.rematch and game.over and game.settings.link_follows_rematch:
            with suppress(Refusal):
                return self.get(game.rematch)
        return None

    def create(self, written: Record, origin: str | None = None, settings: Settings | None = None) -> Game:
        """Stores a new game. `origin` is the fingerprint of the file that it was imported from."""
        if written.started_at is None:
            written = replace(written, started_at=datetime.now(UTC).replace(microsecond=0), uid=new_id())
        play = replay(written)
        check_size(play)
        # A change an action, so that each can be undone as if it had been played here.
        log = [Change(index + 2, "add", index, 0, (a,)) for index, a in enumerate(play.record.actions)]
        game = Game(
            new_id(), new_token(), play, Timeline.of(log), len(log) + 1, settings=settings or Settings()
        )
        game = concluded(self._playable_here(game), time.time())
        with self.database.writing() as sql:
            stored.insert(sql, game, log, origin)
            self.database.after_commit(lambda: self._keep_in_memory(game))
        return game

    def save(self, sql: Sql, old: Game, new: Game, request: Request | None = None) -> Game:
        """Writes a change within a transaction. Memory and screens get it only after the commit."""
        if new is old:
            return old
        new = self_running.paused_by_the_log(old, new)
        new = show.cued(old, new, clock.now(), self.hub.on_tv(new.id))
        new = replace(new, revision=old.revision + 1)
        stored.save(sql, old, new, request)
        self.database.after_commit(lambda: self.hub.publish(new.id, self._keep_in_memory(new), old))
        return new

    def change(self, game_id: str, transition: Callable[[Game], Game]) -> Game:
        with self.database.writing() as sql:
            old = self.get(game_id)
            return self.save(sql, old, transition(old))

    def change_once(
        self, game_id: str, request: Request, version: int, transition: Callable[[Game], Game]
    ) -> Game:
        """Applies a script's request. Its key is checked first, so a retry succeeds although stale."""
        key, wanted = request
        with self.database.writing() as sql:
            old, asked = self.get(game_id), stored.asked_with(sql, game_id, key)
            if asked == wanted:
                return old
            if asked is not None:
                raise Refusal("key_reused", say("This key was already used for a different request."))
            if version != old.version:
                raise stale()
            return self.save(sql, old, transition(old), request)

    def reload(self, game_ids: Iterable[str]) -> None:
        """Reads these games again after the commit of a transaction that changed their rows directly."""
        changed = list(game_ids)
        self.database.after_commit(lambda: self._reload(changed))

    def _reload(self, game_ids: Iterable[str]) -> None:
        for game_id in game_ids:
            self._memory.drop(game_id)
            if self.hub.followed(game_id):
                try:
                    self.hub.publish(game_id, self.get(game_id))
                except Refusal:
                    self.hub.publish(game_id, None)

    def _playable_here(self, game: Game) -> Game:
        """Returns the game on paper if no phone can reach it, as when it comes from a computer's backup."""
        return game if self._takes_phones else replace(phones.switch(game, False), seats={})

    def _keep_in_memory(self, game: Game) -> Game:
        self._memory.keep(game.id, game)
        return game
