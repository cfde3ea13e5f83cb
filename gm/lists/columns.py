"""Which columns hold the word, the definition and the kind."""

import re
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.lists.headings import LIKELY, Role, heading, sure_role
from gm.lists.kinds import find_kind, named_kind, split_word
from gm.lists.refusals import excerpt
from gm.lists.rows import Row

Columns = dict[int, list[str]]

# Enough cells of a column to tell what it holds.
_SAMPLE = 200
_CODE = re.compile(r"\S*\d\S*|[\W\d_]+")


@dataclass(frozen=True, slots=True)
class Layout:
    word: int
    definition: int
    # Several when the kind is spread out, as in "Nature" and "Genre".
    kinds: tuple[int, ...]


def named_layout(header: Row, rows: list[Row]) -> Layout:
    columns = _columns(rows)
    named = {column: found for column, text in header.cells.items() if (found := heading(text))}
    word, definition = _named(header, named, "word"), _named(header, named, "definition")
    others = {column: texts for column, texts in columns.items() if column not in (word, definition)}
    # "Catégorie" may well hold themes, so its cells have to confirm it.
    kinds = [
        column
        for column, (role, rank) in named.items()
        if role == "kind" and (rank != LIKELY or any(map(find_kind, others.get(column, ()))))
    ] or [column for column, texts in others.items() if _holds_kinds(texts)]
    if word is None or definition is None:
        rest = _content({c: texts for c, texts in others.items() if c not in kinds}, len(rows), 1)
        if len(rest) != 1:
            raise _unclear(header) if rest else _one_column(header)
        word = rest[0] if word is None else word
        definition = rest[0] if definition is None else definition
    return Layout(word, definition, tuple(kinds))


def guessed_layout(rows: list[Row]) -> Layout:
    columns = _columns(rows)
    # With two columns only, "azur;bleu" is a definition and not a colour.
    kinds = [
        column
        for column, texts in columns.items()
        if (_holds_kinds(texts) if len(columns) > 2 else all(map(named_kind, texts)))
    ]
    rest = _content({c: texts for c, texts in columns.items() if c not in kinds}, len(rows), 2)
    if len(rest) < 2:
        raise _one_column(rows[0])
    length = {c: fmean(len(split_word(text)[0].split()) for text in columns[c]) for c in rest}
    word, definition, *extra = rest
    if extra:
        # Beside other text, only the usual order with one clearly longest column is safe.
        if any(length[c] > 0.6 * length[definition] for c in (word, *extra)):
            raise _unclear(rows[0])
    elif length[word] > length[definition]:
        if length[word] >= max(3, 1.5 * length[definition]):
            word, definition = definition, word
        elif length[word] >= 1.5 * length[definition]:
            raise _unclear(rows[0])
    # Half a header, such as "Mot;Ce que ça veut dire", must not become a card.
    first = rows[0].cells
    if sure_role(first.get(word, "")) == "word" and not first.get(definition, "").endswith("."):
        raise _unclear(rows[0])
    if sure_role(first.get(definition, "")) == "definition":
        raise _unclear(rows[0])
    # Nor the headings of a list that lacks a column, such as "Couleur;Mot".
    pair = (first.get(word, ""), first.get(definition, ""))
    if all(map(heading, pair)) and any(map(sure_role, pair)):
        raise _unclear(rows[0])
    return Layout(word, definition, tuple(kinds))


def has_kinds(rows: list[Row]) -> bool:
    columns = _columns(rows)
    return len(columns) > 2 and any(map(_holds_kinds, columns.values()))


def _columns(rows: list[Row]) -> Columns:
    columns: Columns = defaultdict(list)
    for row in rows:
        for column, text in row.cells.items():
            columns[column].append(text)
    return dict(sorted(columns.items()))


def _named(header: Row, named: dict[int, tuple[Role, int]], role: Role) -> int | None:
    ranked = sorted((rank, column) for column, (found, rank) in named.items() if found == role)
    if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
        first, second = (excerpt(header.cells[column]) for _, column in ranked[:2])
        raise header.place.refuse(
            say(
                "The headings “%(first)s” and “%(second)s” mean the same. Keep one.",
                first=first,
                second=second,
            )
        )
    return ranked[0][1] if ranked else None


def _holds_kinds(texts: list[str]) -> bool:
    """Half is enough, so that a misspelt kind is reported instead of hiding the column."""
    sample = texts[:_SAMPLE]
    return 2 * sum(find_kind(text) is not None for text in sample) >= len(sample)


def _content(columns: Columns, height: int, wanted: int) -> list[int]:
    """Set aside numbering, dates, remarks on a few rows and labels that repeat, while too many remain."""
    kept = [c for c, texts in columns.items() if not all(map(_CODE.fullmatch, (t[:40] for t in texts)))]
    if len(kept) < wanted and list(columns)[:1] == kept:
        # A word and then a number: the number is its definition.
        kept = list(columns)
    if len(kept) < wanted:
        # Unlike a class such as "CM2", words with a digit differ on each row.
        kept = [c for c, t in columns.items() if c in kept or (t[0][0].isalpha() and len(set(t)) == height)]
    filled = [c for c in kept if 2 * len(columns[c]) > height]
    kept = filled if len(filled) >= wanted else kept
    varied = [c for c in kept if 2 * len(set(columns[c])) > len(columns[c])]
    return varied if len(varied) >= wanted else kept


def _one_column(row: Row) -> Refusal:
    return row.place.refuse(say("A card needs a word and a definition, in two columns."))


def _unclear(row: Row) -> Refusal:
    return row.place.refuse(
        say("The columns cannot be told apart. Put the headings “Mot” and “Définition” above the right ones.")
    )
