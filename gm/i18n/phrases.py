"""Sentences kept as a template and its values, so that each device can read them in its own language."""

from collections.abc import Iterable, Mapping
from functools import reduce
from gettext import NullTranslations

from msgspec import Struct

from gm.i18n.elision import elided
from gm.text import isolated


class Who(Struct, frozen=True):
    """Players by id. Names are looked up when reading, so a rename reaches past sentences."""

    ids: tuple[str, ...]


class Phrase(Struct, frozen=True):
    text: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str | None = None
    count: int = 1


def who(players: str | Iterable[str]) -> Who:
    return Who((players,) if isinstance(players, str) else tuple(players))


def say(text: str, /, **values: object) -> Phrase:
    """Returns `text` as a phrase, marked for translation. Values are plain data, a `Who` or a phrase."""
    return Phrase(text, tuple(values.items()))


def say_n(one: str, many: str, count: int, /, **values: object) -> Phrase:
    """Returns a phrase with a singular and a plural; the count is `%(num)s`."""
    return Phrase(one, tuple({"num": count, **values}.items()), many, abs(count))


def in_a_row(*sentences: Phrase) -> Phrase:
    """Returns one phrase that says these, one after the other."""
    return reduce(lambda said, more: Phrase("%(said)s %(more)s", (("said", said), ("more", more))), sentences)


ENGLISH = NullTranslations()
_AND = say("%(first)s and %(last)s")


def spell(phrase: Phrase, names: Mapping[str, str] | None = None, words: NullTranslations = ENGLISH) -> str:
    """Returns a phrase in one language, with names filled in. It is plain text, which pages escape."""
    values: dict[str, object] = {}
    for name, item in phrase.values:
        if isinstance(item, Phrase):
            values[name] = spell(item, names, words)
        elif isinstance(item, Who):
            values[name] = listed([(names or {}).get(player, player) for player in item.ids], words)
        else:
            values[name] = isolated(item) if isinstance(item, str) else item
    if phrase.plural is None:
        text = words.gettext(phrase.text)
    else:
        text = words.ngettext(phrase.text, phrase.plural, phrase.count)
    return elided(text, values, words) % values


def listed(items: list[str], words: NullTranslations = ENGLISH) -> str:
    items = [isolated(item) for item in items]
    if len(items) < 2:
        return "".join(items)
    return words.gettext(_AND.text) % {"first": ", ".join(items[:-1]), "last": items[-1]}
