"""The one exception that reaches users."""

import re
from collections.abc import Mapping

from gm.i18n.phrases import Phrase, say, spell


class Refusal(Exception):
    """Something that Meneur will not do: a code for scripts, and a sentence for people."""

    def __init__(self, code: str, phrase: Phrase) -> None:
        super().__init__(code)
        self.code = code
        self.phrase = phrase
        # Both are filled in by the replay, which knows the action's number and who sits at the table.
        self.action: int | None = None
        self.names: Mapping[str, str] = {}

    def __str__(self) -> str:
        return spell(self.phrase, self.names)

    def at(self, action: int) -> "Refusal":
        self.action = action
        return self

    def as_json(self, message: str | None = None) -> dict[str, object]:
        return {"error": {"action": self.action, "code": self.code, "message": message or str(self)}}


def bad_record(phrase: Phrase) -> Refusal:
    return Refusal("bad_record", phrase)


def malformed(detail: str) -> Refusal:
    """Returns the refusal of a malformed record. `detail` is in English, so translations give its place."""
    place = re.search(r"`\$\.([^`]+)`|field `([^`]+)`", detail)
    where = f" ({place[1] or place[2]})" if place else ""
    return bad_record(say("This is malformed: %(detail)s.", detail=detail, where=where))


def stale() -> Refusal:
    return Refusal("stale", say("This was changed from another screen meanwhile. Check, then try again."))
