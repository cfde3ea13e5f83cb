"""Sentences kept as a template and its values, so that each device can read them in its own language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from gettext import NullTranslations

from gm.text import isolated


@dataclass(frozen=True, slots=True)
class Who:
    """Players by id. Names are looked up when reading, so a rename reaches past sentences."""

    ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    values: Mapping[str, object] = field(default_factory=dict)
    plural: str | None = None
    count: int = 1


def who(players: str | Iterable[str]) -> Who:
    return Who((players,) if isinstance(players, str) else tuple(players))


def say(text: str, /, **values: object) -> Phrase:
    """Mark `text` for translation. Values are plain data, a `Who` or another phrase."""
    return Phrase(text, values)


def say_n(one: str, many: str, count: int, /, **values: object) -> Phrase:
    """Like `say`, with a singular and a plural; the count is `%(num)s`."""
    return Phrase(one, {"num": count, **values}, many, abs(count))


ENGLISH = NullTranslations()
_AND = say("%(first)s and %(last)s")


def spell(phrase: Phrase, names: Mapping[str, str] | None = None, words: NullTranslations = ENGLISH) -> str:
    """Plain text, never markup: pages escape the result."""
    known = names or {}

    def value(item: object) -> object:
        if isinstance(item, Phrase):
            return spell(item, known, words)
        if isinstance(item, Who):
            return listed([known.get(player, player) for player in item.ids], words)
        return isolated(item) if isinstance(item, str) else item

    if phrase.plural is None:
        template = words.gettext(phrase.text)
    else:
        template = words.ngettext(phrase.text, phrase.plural, phrase.count)
    return template % {name: value(item) for name, item in phrase.values.items()}


def listed(items: list[str], words: NullTranslations = ENGLISH) -> str:
    items = [isolated(item) for item in items]
    if len(items) < 2:
        return "".join(items)
    return words.gettext(_AND.text) % {"first": ", ".join(items[:-1]), "last": items[-1]}
