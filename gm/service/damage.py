"""A damaged database is set aside, and a new one takes all that could be read."""

import logging
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

import msgspec

from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say, spell
from gm.service.games import Games
from gm.store import salvage
from gm.store.database import DISK_FAILURES, Sql, explained, open_file, set_preference, swap, to_json

SET_ASIDE = "meneur-damaged-*"
_PREFERENCE = "damage"


class Damage(msgspec.Struct, frozen=True):
    file: str
    games_kept: int
    games_lost: int

    @property
    def phrase(self) -> Phrase:
        return say(
            "Meneur’s data was damaged. Games saved: %(kept)s. Games known to be lost: %(lost)s. "
            "The damaged file is set aside as %(file)s. "
            "To get back what is missing, restore a backup from the settings.",
            kept=self.games_kept,
            lost=self.games_lost,
            file=self.file,
        )


def _mend(path: Path, sql: Sql, put_in_place: Callable[[Sql, Path], None]) -> tuple[Damage, set[str]]:
    """Replaces a damaged database by its readable part. Returns the damage and the games' ids."""
    aside = path.with_name(SET_ASIDE.replace("*", f"{datetime.now():%Y-%m-%d-%H%M%S}.db"))
    with salvage.salvaged(sql) as saved:
        damage = Damage(str(aside), len(saved.kept), len(saved.lost))
        set_preference(saved.sql, _PREFERENCE, to_json(damage))
        put_in_place(saved.sql, aside)
    logging.getLogger("gm").warning("%s", spell(damage.phrase))
    return damage, saved.kept | saved.lost


def check_before_opening(path: Path) -> None:
    """Mends the database if it is damaged. On a full disk it is left as it is."""
    if path.is_file():
        with explained(), suppress(*DISK_FAILURES), closing(open_file(path)) as sql:
            if not salvage.sound(sql, "quick_check"):
                _mend(path, sql, partial(swap, path, sql))


class Repairs:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._database = games.database
        self._database.on_damage = self._mend_and_tell
        kept = self._database.preference(_PREFERENCE)
        # Until the referee has seen to it.
        self.damage = msgspec.json.decode(kept, type=Damage) if kept else None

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

    def dismiss(self) -> None:
        self._database.prefer(_PREFERENCE, "")
        self.damage = None
