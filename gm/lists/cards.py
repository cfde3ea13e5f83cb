"""One card, and the checks that it passes wherever it comes from."""

import re

import msgspec

from gm import limits
from gm.i18n.phrases import say
from gm.lists.kinds import Kind, find_kind
from gm.lists.refusals import bad_deck, excerpt, no_definition
from gm.text import tidy

# Soft hyphens, zero-width spaces, direction marks and BOMs come along with text copied from the web.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# The replacement character, or UTF-8 that was once read as Windows-1252 or Mac Roman.
_GARBLED = re.compile("\ufffd|Ã[©¨ª§¢®´«¯¹»‰]|â€|Å“|√[©®™†ß]")
_CELL_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,12}[!?])")
_NO_KIND = ("", "-", "–", "—", "?")


class Card(msgspec.Struct, frozen=True):
    word: str
    definition: str
    kind: Kind | None


def clean(text: str) -> str:
    return tidy(_INVISIBLE.sub("", text))


def make_card(word: str, definition: str, kind: str) -> Card:
    word, definition, kind = clean(word), clean(definition), clean(kind)
    if not word:
        raise bad_deck(say("The word is missing."))
    if not definition:
        raise bad_deck(no_definition(word))
    for text in (word, definition):
        _check(text)
    found = find_kind(kind)
    if found is None and kind not in _NO_KIND:
        raise bad_deck(
            say(
                "“%(kind)s” is not a kind of card. Write n. f., n. m., adj. or v., or leave it empty.",
                kind=excerpt(kind),
            )
        )
    return Card(word, definition, found)


def _check(text: str) -> None:
    if len(text) > limits.TEXT_LENGTH:
        raise bad_deck(
            say(
                "“%(text)s” is longer than %(limit)s characters.",
                text=excerpt(text),
                limit=limits.TEXT_LENGTH,
            )
        )
    if _CELL_ERROR.fullmatch(text):
        raise bad_deck(say("A cell shows the error %(text)s.", text=text))
    if _CONTROL.search(text):
        raise bad_deck(say("“%(text)s” holds an unreadable character. Type it again.", text=excerpt(text)))
    if _GARBLED.search(text):
        raise bad_deck(
            say(
                "The accents in “%(text)s” are damaged. Type them again, or save the original as UTF-8.",
                text=excerpt(text),
            )
        )
