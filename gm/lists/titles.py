"""Telling a title or a remark from a card. When in doubt it is a card, which is read or refused."""

import re
from collections.abc import Sequence

from gm.lists.rows import TOP_ROWS, Row
from gm.text import loose_key

_TITLE_WORD = re.compile(
    "mots|words|liste?|vocabulaire|vocabulary|lexique|glossaire|glossary|dictionnaire|dictionary|dico|"
    "cartes|cards|deck|paquet|titre|title|classe?|auteur|author|date|ecole|school|theme|source|annee|"
    "export(?:ed?)?|generated|genere|cree|created|rapport|report|notes|enseignante?|niveau|nom"
)
_RULE = re.compile(r"[-=_*:| ]{3,}|```\w*")
_SECTION = re.compile(
    r"(?:tableau|table|feuille|sheet|liste?|semaine|week|p[ée]riode|le[çc]on|s[ée]rie|chapitre|page) \d+\b",
    re.IGNORECASE,
)
# A comment, or the number or tick box of a row that was prepared and never filled.
_ALONE = re.compile(r"#{1,6} .*|\d+\.?|FAUX|FALSE")
_UNNAMED = re.compile(r"(?:colonne|column) ?\d+", re.IGNORECASE)
_MOST_TITLES = 5


def is_remark(row: Row) -> bool:
    """A row that is never a card, wherever it stands."""
    texts = list(row.cells.values())
    if len(texts) == 1 and (_ALONE.fullmatch(texts[0]) or _SECTION.fullmatch(texts[0].rstrip(" :"))):
        return True
    return all(map(_RULE.fullmatch, texts)) or all(map(_UNNAMED.fullmatch, texts))


def sounds_like_title(text: str) -> bool:
    return any(_TITLE_WORD.fullmatch(loose_key(word)) for word in text[:100].split()[:3])


def count_titles(rows: Sequence[Row]) -> int:
    """How many of the first rows are titles, where no header shows where the cards start."""
    top = rows[:TOP_ROWS]
    gaps = [index for index in range(1, len(top)) if top[index].place.row > top[index - 1].place.row + 1]
    # In a double-spaced list, a blank row sets nothing apart.
    apart = gaps[0] if gaps and gaps[0] <= _MOST_TITLES and gaps[0] + 1 not in gaps else 0
    for index, row in enumerate(top[:-1]):
        if not _is_title(row, top[-1], index < apart):
            return index
    return max(len(top) - 1, 0)


def _is_title(row: Row, card: Row, apart: bool) -> bool:
    """`card` is a later row, which shows how this list writes its cards."""
    texts = list(row.cells.values())
    first = texts[0]
    if first.startswith("# ") or _SECTION.match(first):
        return True
    sentence = texts[-1].endswith(".")
    stands_out = min(row.cells) <= min(card.cells) and not first[:1].islower()
    capital_differs = stands_out and first[:1].isupper() and next(iter(card.cells.values()))[:1].islower()
    if len(texts) > 1:
        return ((apart and stands_out) or capital_differs) and not sentence and sounds_like_title(first)
    several_words = len(first.rstrip(" :").split()) > 1
    if sounds_like_title(first) and not sentence and (stands_out or apart):
        return True
    if apart:
        return stands_out and (several_words or not first.endswith(":"))
    return capital_differs and several_words and not sentence
