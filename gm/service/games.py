"""The games being played: one transaction a change, published only once it is on disk."""

import hashlib
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import msgspec
from msgspec import structs

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.play import record
from gm.play.game import REMATCH_SECONDS, Game, new_id, new_token
from gm.play.record import Record
from gm.play.replay import replay
from gm.play.timeline import Change, Timeline
from gm.service.changes import check_size, concluded, stale
from gm.service.hub import Hub
from gm.store import games as stored
from gm.store.database import Database, Sql
from gm.store.games import Request

Transition = Callable[[Game], Game]

GAMES_IN_MEMORY = 128


def fingerprint(*content: object) -> str:
    return hashlib.sha256(msgspec.json.encode(content, order="sorted")).hexdigest()[:32]


class Games:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.hub = Hub()
        # Least recently changed first.
        self._memory: dict[str, Game] = {}

    def get(self, game: str) -> Game:
        if found := self._memory.get(game):
            return found
        with self.database.reading() as sql:
            return self._memory.get(game) or self._remember(stored.load(sql, game))

    def watched(self, token: str) -> Game:
        with self.database.reading() as sql:
            return self.get(stored.id_for_token(sql, token))

    def sequel(self, game: Game) -> Game | None:
        """The rematch that this game's watch link moves on to."""
        if game.rematch and game.over and game.settings.link_follows_rematch:
            with suppress(Refusal):
                return self.get(game.rematch)
        return None

    def create(self, written: Record, origin: str | None = None) -> Game:
        """With an `origin`, creating again gives the same game back."""
        game, entries = _new_game(written)
        with self.database.lock:
            with self.database.writing() as sql:
                if origin and (known := stored.imported_from(sql, origin)):
                    return self.get(known)
                stored.insert(sql, game, entries, origin)
            return self._remember(game)

    def import_once(self, written: Record) -> tuple[Game, bool]:
        """The game, and whether it is new. One exported from here is recognised too."""
        origin = fingerprint(record.write(replay(written).record))
        with self.database.reading() as sql:
            if known := stored.imported_from(sql, origin):
                return self.get(known), False
            for twin in stored.started_at(sql, written.started_at) if written.started_at else ():
                with suppress(Refusal):
                    if fingerprint(record.write(self.get(twin).play.record)) == origin:
                        return self.get(twin), False
            return self.create(written, origin), True

    def change(self, game: str, change: Transition) -> Game:
        return self.transact(game, lambda _, old: change(old))

    def command(self, game: str, request: Request, version: int, change: Transition) -> Game:
        """A change to the log. The key comes first, so that a retry succeeds although it is stale."""

        def checked(sql: Sql, old: Game) -> Game:
            key, wanted = request
            asked = stored.asked_with(sql, game, key)
            if asked == wanted:
                return old
            if asked is not None:
                raise Refusal("key_reused", say("This key was already used for a different request."))
            if version != old.version:
                raise stale()
            return change(old)

        return self.transact(game, checked, request)

    def transact(
        self, game: str, change: Callable[[Sql, Game], Game], request: Request | None = None
    ) -> Game:
        with self.database.lock:
            old = self.get(game)
            with self.database.writing() as sql:
                new = change(sql, old)
                if new is old:
                    return old
                new = replace(new, revision=old.revision + 1)
                stored.save(sql, old, new, request)
            self.hub.publish(game, self._remember(new))
            return new

    def rematch(self, game: str) -> Game:
        """The players still present, the same options and the same phones. Asking twice gives one game."""

        def link(sql: Sql, old: Game) -> Game:
            if not old.over:
                raise Refusal("bad_record", say("This game is not over yet."))
            if old.rematch:
                return old
            table = old.play.position.table
            players = tuple(player for player in table.players if table.has(player.id))
            new, _ = _new_game(Record(old.game_type, players, old.play.record.options))
            # Seats follow only when the phones do.
            same_evening = time.time() - (old.ended_at or 0) <= REMATCH_SECONDS
            seats = {p: device for p, device in old.seats.items() if table.has(p) and same_evening}
            settings = structs.replace(old.settings, timer=None, link_follows_rematch=False)
            stored.insert(sql, replace(new, settings=settings, seats=seats), (), None)
            return replace(old, rematch=new.id).with_settings(link_follows_rematch=same_evening)

        return self.get(self.transact(game, link).rematch or game)

    def delete(self, game: str) -> None:
        with self.database.lock:
            with self.database.writing() as sql:
                earlier = stored.delete(sql, game)
            self.reload([game, *earlier])
            self.database.scrub()

    def reload(self, games: Iterable[str]) -> None:
        """After a change made straight in the database, with its lock still held."""
        for game in games:
            self._memory.pop(game, None)
            if self.hub.followed(game):
                try:
                    self.hub.publish(game, self.get(game))
                except Refusal:
                    self.hub.publish(game, None)

    def _remember(self, game: Game) -> Game:
        self._memory.pop(game.id, None)
        self._memory[game.id] = game
        if len(self._memory) > GAMES_IN_MEMORY:
            del self._memory[next(iter(self._memory))]
        return game


def _new_game(written: Record) -> tuple[Game, list[Change]]:
    started = written.started_at or datetime.now(UTC).replace(microsecond=0)
    play = replay(replace(written, started_at=started))
    check_size(play)
    # An entry an action, so that each can be undone as if it had been played here.
    entries = [Change(index + 2, "add", index, 0, (a,)) for index, a in enumerate(play.record.actions)]
    game = Game(new_id(), new_token(), play, Timeline.of(entries), version=len(entries) + 1)
    return concluded(game), entries
