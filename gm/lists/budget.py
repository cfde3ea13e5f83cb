"""What reading one list may cost. Every reader spends before it works, so no file can ask for more."""

from collections import Counter
from dataclasses import dataclass

from gm import limits
from gm.i18n.phrases import Phrase, say
from gm.lists.refusals import bad_deck


@dataclass(frozen=True, eq=False)
class Limit:
    most: int
    cause: Phrase

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise bad_deck(say("%(cause)s Copy the part that you need and paste it.", cause=self.cause))


_MB = limits.DECK_BYTES // limits.MB
_SHEETS, _COLUMNS, _ROWS, _FILLED, _SEEN = 100, 200, 2 * limits.DECK_CARDS, 200_000, 400_000

BYTES = Limit(limits.DECK_BYTES, say("This list is larger than %(limit)s MB.", limit=_MB))
UNZIPPED = Limit(limits.DECK_BYTES, say("Once unzipped, this workbook is over %(limit)s MB.", limit=_MB))
TEXT = Limit(limits.DECK_BYTES, say("The cells hold more than %(limit)s MB of text.", limit=_MB))
SHEETS = Limit(_SHEETS, say("This workbook has more than %(limit)s sheets.", limit=_SHEETS))
COLUMNS = Limit(_COLUMNS, say("More than %(limit)s columns are filled.", limit=_COLUMNS))
ROWS = Limit(_ROWS, say("More than %(limit)s rows are filled.", limit=_ROWS))
FILLED = Limit(_FILLED, say("More than %(limit)s cells are filled.", limit=_FILLED))
# Whatever a reader steps over: a line, an XML element, a record of an xls file, one copy of a repeated cell.
SEEN = Limit(_SEEN, say("There are more than %(limit)s rows, cells and formats, empty or not.", limit=_SEEN))


class Budget:
    """What one list has cost so far, all its sheets together."""

    def __init__(self) -> None:
        self._spent = Counter[Limit]()

    def spend(self, limit: Limit, amount: int = 1) -> None:
        self._spent[limit] += max(amount, 0)
        limit.check(self._spent[limit])
