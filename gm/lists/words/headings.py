"""The rows that are not cards: headings, titles and remarks. When in doubt a row is a card."""

import re
from collections.abc import Iterable

from gm.lists.rows import TOP_ROWS, Row
from gm.text import loose_key

# A sure heading beats a likely one: beside "Mot", "Nom" is somebody's name.
SURE, STARTS_RIGHT, LIKELY, LAST_RESORT = range(4)

_HEADINGS = {
    name + plural: found
    for found, names in {
        ("word", SURE): "mot word",
        ("word", LIKELY): "terme term nom name entree entry headword vocabulaire vocabulary expression "
        "recto front question",
        ("definition", SURE): "definition def",
        ("definition", LIKELY): "sens signification meaning explication explanation description verso "
        "back reponse answer",
        ("definition", LAST_RESORT): "synonyme synonym traduction translation",
        ("kind", SURE): "nature kind partofspeech pos classegrammaticale categoriegrammaticale wordclass "
        "wordtype typedemot",
        ("kind", LIKELY): "genre gender type categorie category classe class couleur colour color carte "
        "grammaire grammar",
    }.items()
    for name in names.split()
    for plural in ("", "s")
}
_FILLER = re.compile("l[ea]|les|ton|[ts]a|votre|vraie|bonne|the|your|real|true|french|english")
_TITLE_WORD = re.compile(
    "mots?|words?|liste?|vocabulaire|vocabulary|lexique|glossaire|glossary|dictionnaire|dictionary|dico|"
    "cartes|cards|deck|paquet|titre|title|classe?|auteur|author|date|ecole|school|theme|source|annee|"
    "export(?:ed?)?|generated|genere|cree|created|rapport|report|notes|enseignante?|niveau|nom"
)
_SECTION = (
    r"(?:tableau|table|feuille|sheet|liste?|semaine|week|p[ée]riode|le[çc]on|s[ée]rie|chapitre|page) \d+\b"
)
# A comment, one of Anki's settings, or the number or tick box of a row that was never filled.
_ALONE = re.compile(rf"#{{1,6}} .*|#[a-z ]+:.*|\d+\.?|FAUX|FALSE|(?i:{_SECTION}) ?:?")
_FILLING = re.compile(r"[-=_*:| ]{3,}|```\w*|(?:colonne|column) ?\d+", re.IGNORECASE)
_LANGUAGE = re.compile(
    "(?:mot|en)?(?:francais|anglais|espagnol|allemand|italien|latin|french|english|spanish|german|italian)"
)
_MOST_TITLES = 5


def _heading(text: str) -> tuple[str, int] | None:
    """Returns the role and rank of a heading such as "Mots", "Définition du mot" or "couleur_carte"."""
    if len(text) > 40 or re.search("invente|fausse|fake", loose_key(text)):
        return None
    words = [key for key in map(loose_key, re.split("[ _/:]", text)) if key and not _FILLER.fullmatch(key)]
    if found := _HEADINGS.get("".join(words)):
        return found
    if not 0 < len(words) <= 4 or text.endswith(".") or not (found := _HEADINGS.get(words[0])):
        return None
    # "nom masculin" is a value, so likely headings may run on only where the cells will confirm them.
    return (found[0], STARTS_RIGHT) if found[1] == SURE else found if found[0] == "kind" else None


def headings(row: Row) -> dict[int, tuple[str, int]]:
    return {column: found for column, text in row.cells.items() if (found := _heading(text))}


def names_both_columns(texts: Iterable[str], worst: int = LAST_RESORT) -> bool:
    found = filter(None, map(_heading, texts))
    return {"word", "definition"} <= {role for role, rank in found if rank <= worst}


def names_a_column(row: Row) -> bool:
    """Whether a first row has enough headings to be the header, as in "Mot;Ce que ça veut dire"."""
    found = headings(row).values()
    sure = {role for role, rank in found if rank == SURE}
    sentence = any(text.endswith(".") for text in row.cells.values())
    return len(row.cells) > 1 and not sentence and bool(sure - {"kind"} or (sure and len(found) > 1))


def heads_columns(rows: list[Row]) -> bool:
    """Whether the first row names languages, or is alone in having a capital at the start of each cell."""
    first, *rest = ([text for text in row.cells.values() if text[0].isalpha()] for row in rows[:TOP_ROWS])
    if len(first) < 2 or not all(text[0].isupper() and len(text) < 30 and text[-1] != "." for text in first):
        return False
    languages = all(_LANGUAGE.fullmatch(loose_key(text)) or _heading(text) for text in first)
    return languages or (len(rest) > 1 and all(len(texts) > 1 and "".join(texts).islower() for texts in rest))


def is_remark(row: Row) -> bool:
    """Whether a row is never a card, wherever it stands."""
    first, *rest = row.cells.values()
    if rest and loose_key(first[:20]) == "total" and all(map(str.isdigit, rest)):
        return True
    return bool(not rest and _ALONE.fullmatch(first)) or all(map(_FILLING.fullmatch, row.cells.values()))


def sounds_like_title(text: str) -> bool:
    return any(_TITLE_WORD.fullmatch(loose_key(word)) for word in text[:100].split()[:3])


def count_titles(rows: list[Row]) -> int:
    """Returns how many of the first rows are titles, in a list with no header."""
    top = rows[:TOP_ROWS]
    gaps = [index for index in range(1, len(top)) if top[index].number > top[index - 1].number + 1]
    # In a double-spaced list, a blank row sets nothing apart.
    apart = gaps[0] if gaps and gaps[0] <= _MOST_TITLES and gaps[0] + 1 not in gaps else 0
    cards = (index for index, row in enumerate(top[:-1]) if not _is_title(row, top[-1], index < apart))
    return next(cards, max(len(top) - 1, 0))


def _is_title(row: Row, card: Row, apart: bool) -> bool:
    """Whether a row is a title, judged against `card`, a later row that shows how cards are written."""
    first = row.first
    if re.match(f"# |{_SECTION}", first, re.IGNORECASE):
        return True
    sentence = row.cells[max(row.cells)].endswith(".")
    stands_out = min(row.cells) <= min(card.cells) and not first[0].islower()
    capital_differs = stands_out and first[0].isupper() and card.first[0].islower()
    if len(row.cells) > 1:
        return ((apart and stands_out) or capital_differs) and not sentence and sounds_like_title(first)
    if sounds_like_title(first) and not sentence and (stands_out or apart):
        return True
    return stands_out if apart else capital_differs and " " in first and not sentence
