"""Proposing which rows are cards and what each column holds. What is unclear gets no role."""

import re
from statistics import median

from gm.lists.reader import named_like_notes
from gm.lists.rows import TOP_ROWS, Grid, Row
from gm.lists.words import headings
from gm.lists.words.parts_of_speech import find_kind, is_part_of_speech, named_kind, split_word

Columns = dict[int, list[str]]

# Enough cells of a column to tell what it holds.
_SAMPLE = 200
_CODE = re.compile(r"\S*\d\S*|[\W\d_]+")


def propose(grids: list[Grid]) -> None:
    for grid in grids:
        _skip_rows(grid)
        _give_roles(grid)
    lists = [grid for grid in grids if grid.header or not named_like_notes(grid)] or grids
    sure = [grid for grid in lists if grid.header or grid.having("kind")]
    sure = sure or [grid for grid in lists if _may_hold_cards(grid)][:1] or lists[:1]
    for grid in grids:
        if not any(grid is other for other in sure):
            # Cards or notes? With no roles the sheet is refused, and so never dropped unseen.
            grid.skipped, grid.roles = named_like_notes(grid) or not _may_hold_cards(grid), {}


def _may_hold_cards(grid: Grid) -> bool:
    """Whether a grid has rows of several cells, beyond one caption such as "Auteur : Mme Roy"."""
    pairs = [row.first for row in grid.kept() if len(row.cells) > 1]
    return len(pairs) > 1 or not all(map(headings.sounds_like_title, pairs))


def _skip_rows(grid: Grid) -> None:
    for row in grid.rows:
        row.skipped = headings.is_remark(row)
    rows = grid.kept()
    titles = headings.count_titles(rows)
    named = [row for row in rows[:TOP_ROWS] if headings.names_both_columns(row.cells.values())]
    named += filter(headings.names_a_column, [] if grid.typed else rows[titles : titles + 1])
    if not grid.typed and rows[titles:] and headings.heads_columns(rows[titles:]):
        named.append(rows[titles])
    grid.header = header = grid.header or next(iter(named), None)
    for index, row in enumerate(rows):
        if header and row.number < header.number:
            row.skipped = not _could_be_card(row, header)
        else:
            # Lists that were put end to end repeat their header.
            row.skipped = _folded(row) == _folded(header) if header else index < titles


def _folded(row: Row) -> dict[int, str]:
    return {column: text.casefold() for column, text in row.cells.items()}


def _could_be_card(row: Row, header: Row) -> bool:
    named = [row.cells.get(c, "") for c in headings.headings(header)]
    label = row.first.endswith(":") or row.first.startswith("#") or headings.sounds_like_title(row.first)
    worded = sum(any(map(str.isalpha, text)) for text in named) > 1
    return worded and (any(map(find_kind, named)) or (not label and len(row.first.split()) <= 3))


def _give_roles(grid: Grid) -> None:
    columns = {c: texts[:_SAMPLE] for c, texts in grid.columns().items()}
    named = headings.headings(grid.header) if grid.header else {}
    for column, (role, rank) in named.items():
        best = rank == min(other for same, other in named.values() if same == role)
        # "Catégorie" may well hold themes, so its cells have to confirm it.
        confirmed = rank != headings.LIKELY or any(map(find_kind, columns.get(column, ())))
        if confirmed if role == "kind" else best:
            grid.roles[column] = role
    if grid.typed and named != {0: ("definition", headings.SURE), 1: ("word", headings.SURE)}:
        grid.roles = {0: "word", 1: "definition"}
    if not grid.having("kind"):
        grid.roles = {c: "kind" for c in columns if _holds_kinds(columns[c], len(columns))} | grid.roles
    missing = [role for role in ("word", "definition") if not grid.having(role)]
    free = {column: texts for column, texts in columns.items() if column not in grid.roles}
    rest = _content(free, min(len(grid.kept()), _SAMPLE), len(missing))
    if len(missing) == 2 and len(rest) > 1:
        rest = _word_then_definition(rest, columns)
    if len(rest) == len(missing):
        grid.roles |= zip(rest, missing, strict=True)


def _holds_kinds(texts: list[str], width: int) -> bool:
    """Whether a column holds parts of speech.

    Half of it is enough, so that a misspelt kind is reported. But in "azur;bleu", "bleu" is a definition.
    """
    return 2 * sum(map(is_part_of_speech, texts)) >= len(texts) if width > 2 else all(map(named_kind, texts))


def _content(columns: Columns, height: int, wanted: int) -> list[int]:
    """Returns the columns that may hold words and definitions.

    It drops numbering, dates, remarks on a few rows and labels that repeat, so long as `wanted` remain.
    """
    kept = list(columns)
    for useful in (
        {c for c, texts in columns.items() if not all(_CODE.fullmatch(text[:40]) for text in texts)},
        {c for c, texts in columns.items() if 2 * len(texts) > height},
        {c for c, texts in columns.items() if 2 * len(set(texts)) > len(texts)},
    ):
        fewer = [column for column in kept if column in useful]
        kept = fewer if len(fewer) >= wanted else kept
    # A number is never the word, though it may be the definition.
    return kept if not kept or any(map(str.isalpha, "".join(columns[kept[0]]))) else []


def _word_then_definition(candidates: list[int], columns: Columns) -> list[int]:
    length = {c: median(len(split_word(text)[0].split()) for text in columns[c]) for c in candidates}
    word, definition, *extra = candidates
    if extra:
        # Beside other text, only the usual order with one clearly longest column is safe.
        return (
            [word, definition] if all(length[c] <= 0.6 * length[definition] for c in (word, *extra)) else []
        )
    if length[word] < 1.5 * length[definition]:
        return [word, definition]
    return [definition, word] if length[word] >= 3 else []
