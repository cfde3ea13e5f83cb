"""One card, and the checks that it passes wherever it comes from."""

import hashlib

import msgspec

from gm import limits
from gm.i18n.phrases import say
from gm.lists.refusals import bad_deck, excerpt
from gm.lists.rows import check_text, clean
from gm.lists.words.parts_of_speech import PartOfSpeech, find_kind, is_part_of_speech
from gm.text import name_key

_NO_KIND = ("", "-", "–", "—", "?")


class Card(msgspec.Struct, frozen=True, omit_defaults=True):
    word: str
    definition: str
    kind: PartOfSpeech | None
    # Set when its text no longer identifies it, as after a correction.
    key: str = ""


def card_key(card: Card) -> str:
    """Returns what identifies a card. It covers the definition, since two cards can have one word."""
    if card.key:
        return card.key
    digest = hashlib.sha256(msgspec.json.encode((card.word, card.definition))).hexdigest()
    return f"{name_key(card.word)[:40]} {digest[:8]}"


def is_kind(text: str) -> bool:
    """Whether a text names a part of speech, or says that there is none."""
    return text in _NO_KIND or is_part_of_speech(text)


def make_card(word: str, definition: str, kind: str) -> Card:
    word, definition, kind = clean(word), clean(definition), clean(kind)
    if not word:
        raise bad_deck(say("The word is missing."))
    if not definition:
        raise bad_deck(say("“%(word)s” has no definition.", word=excerpt(word)))
    for text in (word, definition):
        check_text(text, limits.TEXT_LENGTH)
    if not is_kind(kind):
        raise bad_deck(
            say(
                "“%(kind)s” is not a kind of card. Write n. f., n. m., adj. or v., or leave it empty.",
                kind=excerpt(kind),
            )
        )
    return Card(word, definition, find_kind(kind))
