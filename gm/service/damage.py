"""A damaged database is set aside, and a new one takes all that could be read."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

import msgspec
from msgspec import structs

from gm.errors import Refusal
from gm.i18n.phrases import Phrase, in_a_row, say, say_n, spell
from gm.service.games import Games
from gm.store import salvage
from gm.store.backup import AUTOMATIC
from gm.store.database import DISK_FAILURES, Sql, explained, open_file, set_preference, swap, to_json
from gm.store.salvage import Loss

SET_ASIDE = "meneur-damaged-*"
_PREFERENCE = "damage"


class Damage(msgspec.Struct, frozen=True):
    file: str
    games_kept: int
    # Earlier releases stored a warning without it.
    loss: Loss = Loss(uncounted=frozenset({"games", "decks"}))
    # The automatic backups from before the damage, newest first; a list of them for each time that it struck.
    backups: tuple[tuple[str, ...], ...] = ()
    restored: bool = False

    @property
    def incomplete(self) -> bool:
        return self.loss != Loss()

    @property
    def sentences(self) -> list[Phrase]:
        """What happened, then each thing that is lost."""
        if self.restored:
            opening = say(
                "Meneur’s data was damaged, and a backup has been restored. "
                "Anything more recent than that backup may still be missing."
            )
        else:
            opening = say_n(
                "Meneur’s data was damaged. %(num)s game was saved.",
                "Meneur’s data was damaged. %(num)s games were saved.",
                self.games_kept,
            )
        nothing = [] if self.restored else [say("Nothing was found to be missing.")]
        return [opening, *(list(_losses(self.loss)) or nothing)]

    @property
    def set_aside(self) -> Phrase:
        return say("The damaged file is set aside as %(file)s.", file=self.file)

    @property
    def phrase(self) -> Phrase:
        return in_a_row(*self.sentences, self.set_aside)


def _losses(loss: Loss) -> Iterator[Phrase]:
    games, decks, groups = len(loss.games), len(loss.decks), loss.groups
    for table, count, exactly, at_least, unknown in (
        (
            "games",
            games,
            say_n("%(num)s game is lost.", "%(num)s games are lost.", games),
            say_n("At least %(num)s game is lost.", "At least %(num)s games are lost.", games),
            say("Games may be lost: Meneur cannot tell how many."),
        ),
        (
            "decks",
            decks,
            say_n("%(num)s word list is lost.", "%(num)s word lists are lost.", decks),
            say_n("At least %(num)s word list is lost.", "At least %(num)s word lists are lost.", decks),
            say("Word lists may be lost: Meneur cannot tell how many."),
        ),
        (
            "groups",
            groups,
            say_n("%(num)s group is lost.", "%(num)s groups are lost.", groups),
            say_n("At least %(num)s group is lost.", "At least %(num)s groups are lost.", groups),
            say("Groups may be lost: Meneur cannot tell how many."),
        ),
    ):
        if table in loss.uncounted:
            yield at_least if count else unknown
        elif count:
            yield exactly
    if loss.rosters:
        yield say_n(
            "Names may be missing from %(num)s group.",
            "Names may be missing from %(num)s groups.",
            len(loss.rosters),
        )
    if loss.rounds:
        yield say_n(
            "In %(num)s game, the round in progress may have to be entered again.",
            "In %(num)s games, the round in progress may have to be entered again.",
            len(loss.rounds),
        )
    if loss.details:
        yield say("Some settings, links, phones’ seats or words already drawn may be forgotten.")


def _stored(sql: Sql) -> Damage | None:
    with suppress(msgspec.MsgspecError):
        for (text,) in sql.execute("SELECT value FROM preferences WHERE name = ?", (_PREFERENCE,)).fetchall():
            return msgspec.json.decode(text, type=Damage)
    return None


def _automatic(path: Path) -> tuple[str, ...]:
    return tuple(sorted((file.name for file in path.parent.glob(AUTOMATIC)), reverse=True))


def _mend(path: Path, sql: Sql, put_in_place: Callable[[Sql, Path], None]) -> tuple[Damage, set[str]]:
    """Replaces a damaged database by its readable part. Returns the damage and the games' ids."""
    aside = path.with_name(SET_ASIDE.replace("*", f"{datetime.now():%Y-%m-%d-%H%M%S}.db"))
    with salvage.salvaged(sql) as saved:
        loss, backups = saved.loss, (_automatic(path),)
        # A warning that nobody has seen to yet is added to, not replaced.
        earlier = _stored(saved.sql) or Damage("", 0, Loss())
        damage = Damage(str(aside), len(saved.kept), loss | earlier.loss, backups + earlier.backups)
        set_preference(saved.sql, _PREFERENCE, to_json(damage))
        put_in_place(saved.sql, aside)
    logging.getLogger("gm").warning("%s", spell(damage.phrase))
    return damage, saved.kept | loss.games


def check_before_opening(path: Path) -> None:
    """Mends the database if it is damaged. On a full disk it is left as it is."""
    if path.is_file():
        with explained(), suppress(*DISK_FAILURES), closing(open_file(path)) as sql:
            # SQLite takes an empty file for a new database, but a backup shows that there was one.
            emptied = not path.stat().st_size and _automatic(path)
            if emptied or not salvage.sound(sql, "quick_check"):
                _mend(path, sql, partial(swap, path, sql))


class Repairs:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._database = games.database
        self._database.on_damage = self._mend_and_tell
        with self._database.reading() as sql:
            # Until the referee has seen to it.
            self.damage = _stored(sql)

    def mend(self) -> Damage | None:
        """Mends the open database, and returns the damage; None if it was sound."""
        database = self._database
        with database.reading() as sql:
            if salvage.sound(sql):
                return None
            self.damage, game_ids = _mend(database.path, sql, database.replace)
            with database.writing():
                self._games.reload(game_ids)
        return self.damage

    def _mend_and_tell(self) -> None:
        if damage := self.mend():
            raise Refusal("bad_database", damage.phrase)

    def recount(self, restored: bool = False, spent: str | None = None) -> None:
        """Takes what is back off the warning. `spent` is the backup on offer, once it is restored."""
        with self._database.writing() as sql:
            if not (damage := self.damage):
                return
            loss = salvage.still_lost(sql, damage.loss)
            backups = tuple(names for names in damage.backups if spent not in names)
            if not spent or any(backups):
                # The rest cannot be counted again, and a backup on offer may yet bring it back.
                loss = structs.replace(damage.loss, games=loss.games, decks=loss.decks)
            damage = structs.replace(damage, loss=loss, backups=backups, restored=restored or damage.restored)
            set_preference(sql, _PREFERENCE, to_json(damage))
        self.damage = damage

    def dismiss(self) -> None:
        self._database.prefer(_PREFERENCE, "")
        self.damage = None
