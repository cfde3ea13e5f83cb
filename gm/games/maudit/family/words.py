"""Cutting what people type into words."""

import re
import unicodedata

_TYPOGRAPHY = str.maketrans({"œ": "oe", "æ": "ae"} | dict.fromkeys("’‘ʼ`´′", "'") | dict.fromkeys("‐‑–", "-"))
_ELISION = re.compile(r"(?<![\w'])(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu)'\s*(?=\w)")
_PART = re.compile(r"[^\W_]+")
_WORD = re.compile(r"[^\W_]+(?:[-'][^\W_]+)*")

# Sharing one of these does not relate two compounds: arc-en-ciel, croc-en-jambe.
_LINKS = {"a", "à", "au", "aux", "de", "des", "du", "en", "et", "la", "le", "les", "un", "une", "se", "sur"}


def _plain(text: str) -> str:
    # Typography goes first because NFKC turns an acute accent used as an apostrophe into a space.
    text = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY)).casefold().translate(_TYPOGRAPHY)
    return "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn"))


def unaccented(word: str) -> str:
    """Drops the accents, letter for letter, so that positions still match the original."""
    return "".join(unicodedata.normalize("NFD", c)[0] if c < "\u0250" else c for c in word)


def content_words(phrase: str) -> list[str]:
    """Returns the parts of a `written` phrase that carry meaning, then all of it as one word."""
    parts = _PART.findall(phrase)
    if len(parts) < 2:
        return parts
    return [*(part for part in parts if len(part) > 1 and part not in _LINKS), "".join(parts)]


def written(text: str) -> str:
    """Returns the text in lower case, without elided articles or the punctuation around it."""
    return " ".join(_WORD.findall(_ELISION.sub(" ", _plain(text))))


def is_one_word(clue: str) -> bool:
    """Whether a clue is one word. Hyphens and apostrophes join; punctuation and emoji are ignored."""
    return len(_WORD.findall(_plain(clue))) == 1
