"""Bringing in a backup or an exported game, so that no game is lost and none is counted twice."""

import time
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Literal

import msgspec

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.play import copies, ids, record
from gm.play.copies import DraftFate
from gm.play.game import Game
from gm.play.record import Record
from gm.play.replay import replay
from gm.play.timeline import Change, Timeline
from gm.service.games import Games, fingerprint
from gm.store import decks, merge
from gm.store import games as stored
from gm.store.database import Row, Sql

# A restore commits this often, or as soon as another table wants the database. It then waits for their tap.
SECONDS_AT_A_TIME = 0.1
PAUSE_SECONDS = 0.02

Outcome = Literal["added", "updated", "unchanged", "copy"]


@dataclass(frozen=True, slots=True)
class Merged:
    game_id: str
    outcome: Outcome
    draft: DraftFate | None = None


@dataclass(frozen=True, slots=True)
class Restored:
    games: list[Merged]
    decks_added: int
    decks_unchanged: int
    groups_added: int
    # In the backup, and so left out.
    decks_damaged: int

    def ids(self, fate: Outcome | DraftFate) -> list[str]:
        return [game.game_id for game in self.games if fate in (game.outcome, game.draft)]


def _origin(written: Record) -> str:
    """Returns a record's fingerprint as format 1 computed it, without the default of `hands`."""
    options = msgspec.to_builtins(written.options)
    if options.get("hands") == "player":
        del options["hands"]
    return fingerprint({**record.write(written), "options": options})


def import_record(games: Games, written: Record) -> Merged:
    written = replay(written).record
    origin = _origin(written)
    with games.database.writing() as sql:
        known = list(_opened(games, merge.imported_from(sql, origin)))
        if written.started_at:
            known += _twins(
                games, merge.started_together(sql, written.uid, written.started_at.timestamp()), written
            )
        if merged := _reconcile(games, sql, known, _Copy(written, copies.as_played(written.actions))):
            return merged
        game = games.create(written, origin)
        if not known:
            return Merged(game.id, "added")
        merge.mark_copy(sql, game.id, known[0].id)
        return Merged(game.id, "copy")


def _opened(games: Games, game_ids: Iterable[str]) -> Iterator[Game]:
    for game_id in game_ids:
        with suppress(Refusal):
            yield games.get(game_id)


def _twins(games: Games, game_ids: Iterable[str], written: Record) -> list[Game]:
    def is_twin(ours: Record) -> bool:
        starters = replace(ours, actions=())
        return copies.same_game(ours, ids.in_record(written, ids.matching(starters, (), written, ())))

    return [game for game in _opened(games, game_ids) if is_twin(game.play.record)]


@dataclass(frozen=True, slots=True)
class _Copy:
    """A game as a file has it. Only a backup has the whole `game`."""

    written: Record
    log: Sequence[Change]
    game: Game | None = None

    def with_ids(self, new: ids.NewIds) -> "_Copy":
        if not new:
            return self
        log, game = [replace(c, actions=ids.in_value(c.actions, new)) for c in self.log], self.game
        if game:
            drafts = {scope: ids.in_fields(fields, new) for scope, fields in game.drafts.items()}
            result = game.result and ids.in_report(game.result, new)
            game = replace(game, timeline=Timeline.of(log), drafts=drafts, result=result)
        return _Copy(ids.in_record(self.written, new), log, game)


def _reconcile(games: Games, sql: Sql, known: Sequence[Game], copy: _Copy) -> Merged | None:
    """Merges a game into the nearest of its `known` copies. Returns None if it differs from them all."""
    gaps = []
    for old in known:
        log = stored.log(sql, old)
        theirs = copy.with_ids(ids.matching(old.play.record, log, copy.written, copy.log))
        if (gap := copies.missing(log, theirs.log)) is not None:
            gaps.append((old, gap, theirs))
    for old, gap, theirs in sorted(gaps, key=lambda found: len(found[1])):
        written, backed_up = theirs.written, theirs.game
        try:
            new, lines = copies.caught_up(old, gap, time.time()) if gap else (old, [])
            new, draft = copies.with_cards_of(new, written), None
        except Refusal:
            # Such as an arrival whose name a player has since been given here.
            continue
        if backed_up:
            new = replace(new, result=backed_up.result, ended_at=backed_up.ended_at) if gap else new
            new, draft = copies.with_draft_of(new, backed_up, bool(gap) or backed_up.revision >= old.revision)
        if new is old:
            return Merged(old.id, "unchanged", draft)
        stored.save(sql, old, replace(new, revision=old.revision + 1), lines=lines)
        games.reload([old.id])
        return Merged(old.id, "updated", draft)
    return None


@contextmanager
def _told_if_cut_short() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "storage":
            refusal.phrase = say(
                "The restore stopped part-way: the disk is full or cannot be written. "
                "Free some space, then restore the same file again."
            )
        raise


class Restore:
    """Merges a backup in many short transactions. A restore that is cut short can be run again."""

    def __init__(self, games: Games, source: Sql) -> None:
        self._games, self._source = games, source
        self._rows = merge.rows(source, "games")
        self._ids = {row["id"] for row in self._rows}
        self._groups: dict[str, tuple[str | None, bool]] = {}

    def run(self, damaged_rosters: Collection[str] = ()) -> Restored:
        """Runs the restore. `damaged_rosters` are the tokens of groups that take the backup's names too."""
        database, source = self._games.database, self._source
        with database.writing() as sql:
            self._groups = {
                row["key"]: merge.add_group(source, sql, row) for row in merge.rows(source, "groups")
            }
            for key, (name, _) in self._groups.items():
                merge.refill_roster(source, sql, key, name, damaged_rosters)
            known = decks.sound(sql)
            held = {deck.id: merge.add_deck(sql, deck, known) for deck in decks.sound(source)}
        waiting, merged = deque(self._rows), []
        while waiting:
            with _told_if_cut_short(), database.writing() as sql:
                database.wanted, until = False, time.monotonic() + SECONDS_AT_A_TIME
                while waiting:
                    merged.append(self._game(sql, waiting.popleft()))
                    if (database.wanted and len(merged) % 10 == 0) or time.monotonic() > until:
                        break
            if database.wanted:
                time.sleep(PAUSE_SECONDS)
        with database.writing() as sql:
            for theirs, ours in held.items():
                merge.redirect_deck(sql, theirs, ours or theirs)
            self._games.reload(merge.unlink_missing_rematches(sql))
        decks_added = list(held.values()).count(None)
        groups_added = sum(new for _, new in self._groups.values())
        damaged = sum(deck.damaged for deck in decks.listing(source))
        return Restored(merged, decks_added, len(held) - decks_added, groups_added, damaged)

    def _game(self, sql: Sql, row: Row) -> Merged:
        games, source, game_id = self._games, self._source, row["id"]
        here = merge.exists(sql, game_id)
        if here and merge.identical(source, sql, game_id):
            return Merged(game_id, "unchanged")
        # A game that the backup holds under its own id is another game, however alike.
        imported, together = (
            [other for other in found if other not in self._ids]
            for found in (
                merge.imported_from(sql, row["origin"]),
                merge.started_together(sql, row["uid"], row["started_at"]),
            )
        )
        if not (here or imported or together):
            return self._add(sql, row, row["copy_of"])
        try:
            theirs = stored.load(source, game_id)
        except Refusal:
            return Merged(game_id, "unchanged") if here else self._add(sql, row, row["copy_of"])
        ours = list(_opened(games, [game_id]))
        if here and not ours:
            # It is damaged here, and sound in the backup.
            stored.delete(sql, game_id)
            return replace(self._add(sql, row, row["copy_of"]), outcome="updated")
        known = [*ours, *_opened(games, imported), *_twins(games, together, theirs.play.record)]
        merged = _reconcile(games, sql, known, _Copy(theirs.play.record, stored.log(source, theirs), theirs))
        if merged is None:
            return self._add(sql, row, known[0].id if known else row["copy_of"])
        if merged.outcome == "updated":
            merge.add_rows(source, sql, "draws", game_id, merged.game_id)
        return merged

    def _add(self, sql: Sql, row: Row, original: str | None) -> Merged:
        group, new = self._groups.get(row["group_key"], (row["group_name"], False))
        game_id = merge.add_game(self._source, sql, row, group, original, enrol=not new)
        return Merged(game_id, "copy" if original else "added")
