"""Comparing and tidying what people type."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´", "'"))
_ARTICLE = re.compile(r"^(?:c’est |it’s )?(?:une? |des |les? |la |l’|an? |the )")
# Excel reads the class "6e2" as 600, and the word "faux" as a boolean.
_VALUE_WITH_LETTERS = re.compile(r"[\d.,]+e[+-]?\d+|true|false|vrai|faux", re.IGNORECASE)


# Every arrival compares all the names again, which is slow in a record near the limit on actions.
@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Returns a key that ignores a name's case, spacing and Unicode form; empty for a blank name."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) not in ("Cf", "Cc"))


def person_key(name: str) -> str:
    """Returns a `name_key` that also ignores the apostrophe's shape. A record may hold both spellings."""
    return name_key(name.translate(_APOSTROPHES))


def sort_key(name: str) -> tuple[object, ...]:
    """Returns a key that sorts Émile with the other Es, and “Child 2” before “Child 10”."""
    parts = re.split(r"([0-9]{1,9})", loose_key(name))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def isolated(text: str) -> str:
    """Wraps right-to-left text in isolation marks, or it would drag nearby numbers and commas along."""
    if text.isascii() or not any(unicodedata.bidirectional(c) in ("R", "AL", "RLO", "RLE") for c in text):
        return text
    return f"\u2068{text}\u2069"


def loose_key(text: str) -> str:
    """Returns a key that ignores a text's case, accents, spacing and punctuation."""
    return "".join(
        c for c in unicodedata.normalize("NFKD", text.casefold()).translate(_LIGATURES) if c.isalnum()
    )


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def uniform(text: str) -> str:
    """Drops capitals and punctuation, so that a child's slip and a printed definition look alike."""
    plain = tidy(text).lower().translate(_LIGATURES).replace("'", "’")
    plain = re.sub(r"[«»\"“”]", "", plain)
    return tidy(re.sub(r"\s*(?:[;:!?…]|[.,](?!\d))[\s.,;:!?…]*", " ", plain)) or plain


def has_article(text: str) -> bool:
    return bool(_ARTICLE.match(uniform(text)))


def without_article(text: str) -> str:
    """Returns `uniform` of a text, less the article that it starts with."""
    return _ARTICLE.sub("", uniform(text)) or uniform(text)


def cell(text: str) -> str:
    """Returns a text as a spreadsheet cell, with an apostrophe if it would pass for a formula or value."""
    start = unicodedata.normalize("NFKC", text).lstrip()[:1]
    formula = start in tuple("=+-@'") or text[:1] in ("\t", "\r", "\n")
    value = not any(map(str.isalpha, text)) or _VALUE_WITH_LETTERS.fullmatch(text.strip())
    return f"'{text}" if text and (formula or value) else text


def spreadsheet(rows: Iterable[Iterable[object]], separator: str) -> bytes:
    """Returns a CSV file for Excel. Users' text must have been through `cell`."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    # Without the BOM, Excel takes the file for Windows-1252.
    return out.getvalue().encode("utf-8-sig", "replace")
