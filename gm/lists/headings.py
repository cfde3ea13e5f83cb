"""Recognising the row that names the columns."""

import re
from typing import Literal

from gm.lists.rows import TOP_ROWS, Row
from gm.text import loose_key

Role = Literal["word", "definition", "kind"]

# A sure heading beats a likely one: beside "Mot", "Nom" is somebody's name.
SURE, STARTS_RIGHT, LIKELY = range(3)

_SURE: dict[Role, str] = {
    "word": "mot word",
    "definition": "definition def",
    "kind": "nature kind partofspeech pos classegrammaticale categoriegrammaticale wordclass wordtype "
    "typedemot",
}
_LIKELY: dict[Role, str] = {
    "word": "terme term nom name entree entry headword vocabulaire vocabulary expression recto front "
    "question",
    "definition": "sens signification meaning explication explanation description verso back reponse answer",
    "kind": "genre gender type categorie category classe class couleur colour color carte grammaire grammar",
}
_HEADINGS: dict[str, tuple[Role, int]] = {
    name + plural: (role, rank)
    for rank, names in ((SURE, _SURE), (LIKELY, _LIKELY))
    for role, spellings in names.items()
    for name in spellings.split()
    for plural in ("", "s")
}
_FILLER = re.compile("l[ea]|les|ton|[ts]a|votre|vraie|bonne|the|your|real|true|french|english")
_BLUFF = re.compile("invente|fausse|fake")


def heading(text: str) -> tuple[Role, int] | None:
    """The role and rank of a heading such as "Mots", "Définition du mot" or "couleur_carte"."""
    if len(text) > 40 or _BLUFF.search(loose_key(text)):
        return None
    words = [key for key in map(loose_key, re.split("[ _/]", text)) if key and not _FILLER.fullmatch(key)]
    if found := _HEADINGS.get("".join(words)):
        return found
    if not 0 < len(words) <= 4 or text.endswith(".") or not (found := _HEADINGS.get(words[0])):
        return None
    role, rank = found
    if rank == SURE:
        return role, STARTS_RIGHT
    # "nom masculin" is a value, so likely headings may run on only where the cells will confirm them.
    return found if role == "kind" else None


def sure_role(text: str) -> Role | None:
    found = heading(text)
    return found[0] if found and found[1] == SURE else None


def is_header(row: Row) -> bool:
    found = {match for text in row.cells.values() if (match := heading(text))}
    roles = {role for role, _ in found}
    # One heading must be more than a beginning: "Mots rares;Classe de CM2" is a title.
    exact = any(rank != STARTS_RIGHT and role != "kind" for role, rank in found)
    if {"word", "definition"} <= roles:
        return True
    return len(roles) == 2 and exact and len(row.cells) > 2 and any(rank == SURE for _, rank in found)


def find_header(rows: list[Row]) -> int | None:
    return next((index for index, row in enumerate(rows[:TOP_ROWS]) if is_header(row)), None)
