"""The rows of a class list that are not pupils: headings, titles, and the labels of its classes."""

import re
from collections import Counter
from itertools import takewhile

from gm.lists.pupils.cells import LEVEL, SEXES, has_marked_surname, is_mark, is_teacher, name_in
from gm.lists.refusals import excerpt
from gm.lists.rows import TOP_ROWS, Grid, Row
from gm.text import loose_key

# Headings, as loose keys.
_PUPIL = "(?:del|des?)?(?:eleve|enfant|etudiant|student|pupil|child|participant|joueur|player)s?"
_FIRST = "(?:(?:1er|premier)?prenoms?(?:1|usuel|dusage)?|(?:first|given|fore)names?)"
_LAST = "(?:noms?(?:defamille|dusage|denaissance)?|(?:last|sur|family)names?|famille)"
_HEADINGS = {
    role: re.compile(rf"\d*(?:{_PUPIL})?(?:{pattern})(?:{_PUPIL})?")
    for role, pattern in {
        "first": _FIRST,
        "last_first": f"{_LAST}(?:et|and)?{_FIRST}",
        "first_last": f"{_FIRST}(?:et|and)?{_LAST}",
        "last": _LAST,
        "whole": f"{_PUPIL}|(?:full)?names?|nomcomplet|identite",
    }.items()
}
_CLASS_HEADINGS = ("(?:libelle|nom)?(?:dela)?(?:classe?|division)", "niveau|grade|year|form", "groupe?")
_TITLE_WORD = re.compile(
    r"\b(?:liste?|classe?|[ée]cole|coll[èe]ge|lyc[ée]e|school|[ée]l[èe]ves|pupils|students|effectifs?|total"
    r"|moyenne|g[ée]n[ée]rale?|ann[ée]e|enseignante?|export\w*|rapport|report|generated|généré"
    r"|[ée]dit[ée]e? le|imprim[ée]e?|groupe scolaire)\b",
    re.IGNORECASE,
)
_TITLE_MARK = re.compile(r"^#(?!N/A|[A-Z/0]+[!?])|^```|:|^(?:Tableau|Table|Feuille|Page|Groupe|Group) \d")
_CLASS = re.compile(rf"\b{LEVEL}\b|(?i:^(?:classe?|groupe?)\b)")
_LABEL = re.compile(rf"{SEXES}|(?i:classe? (?:de )?)?{LEVEL}(?: [A-H\d])?")


def named_columns(row: Row | None) -> dict[str, int]:
    """Returns the column of each role that a row names: the leftmost, as the parents' come after."""
    keys = [(column, loose_key(text[:60])) for column, text in reversed(row.cells.items())] if row else []
    return {role: column for column, key in keys for role, names in _HEADINGS.items() if names.fullmatch(key)}


def skip_rows(grid: Grid) -> None:
    """Finds a grid's header, and marks the rows that hold no pupil."""
    # The last of several rows is never a heading: "24 élèves" is a count there.
    candidates = filter(named_columns, grid.rows[:-1][:TOP_ROWS] or grid.rows)
    grid.header = header = max(candidates, key=lambda row: len(named_columns(row)), default=None)
    named = {c: header.cells[c] for c in named_columns(header).values()} if header else {}
    repeats = Counter(cell for row in grid.rows if len(row.cells) > 1 for cell in row.cells.items())
    schools = {cell for cell, count in repeats.items() if count > 1 and is_title(name_in(cell[1]))}
    above = True
    for index, row in enumerate(grid.rows):
        cells = [cell for cell in row.cells.items() if cell not in schools]
        if header and len(header.cells) > 1 and named.keys() <= row.cells.keys():
            cells = [cell for cell in row.cells.items() if cell[0] >= min(named)]
        names = [name for _, text in cells if (name := name_in(text))]
        if not names or (header and _is_heading(row, header, named, above)):
            row.skipped = True
        elif is_title(names[0]):
            among_pupils = header or not above or _same_shape(grid.rows[index : index + 2])
            row.skipped = not (among_pupils and _is_surname_like_a_title(names))
        elif above and is_teacher(names[0]):
            row.skipped = bool(index or re.search(LEVEL, " ".join(row.cells.values())))
        above = above and row.skipped
    if not header:
        _skip_other_titles(grid.kept())


def is_title(name: str) -> bool:
    return bool(_TITLE_WORD.search(name) or _TITLE_MARK.search(name))


def title_like_a_pupil(grid: Grid) -> str | None:
    """Returns the last title of a list with no headings if, like "LIST Maïa", it could be the first pupil."""
    titles = [] if grid.header else list(takewhile(lambda row: row.skipped, grid.rows))
    text = " ".join(titles[-1].cells.values())[:200] if titles else ""
    return text if has_marked_surname(text) and _is_surname_like_a_title([text]) else None


def _is_heading(row: Row, header: Row, named: dict[int, str], above: bool) -> bool:
    """Whether a row is above the header, repeats it, or is its second line."""
    second_line = above and len(header.cells) > 1 and not named.keys() & row.cells.keys()
    return row.number <= header.number or named.items() <= row.cells.items() or second_line


def _is_surname_like_a_title(names: list[str]) -> bool:
    """Whether a row reads "LIST Maïa", unlike "Liste des élèves" and "Total"."""
    text = names[0] if " " in names[0] else " ".join(names[:2])
    words = text.split()
    named = all(len(word) > 1 and word[0].isupper() and name_in(word) for word in words)
    plain = not (_TITLE_MARK.search(text) or any(is_teacher(f"{word} ") or is_mark(word) for word in words))
    return len(words) > 1 and named and plain and len(_TITLE_WORD.findall(text)) == 1


def _same_shape(rows: list[Row]) -> bool:
    shapes = [[(column, text.isupper()) for column, text in row.cells.items()] for row in rows]
    return len(shapes) > 1 and shapes[0] == shapes[1] and len({upper for _, upper in shapes[0]}) > 1


def _skip_other_titles(rows: list[Row]) -> None:
    """Skips the rows that stand out by having no surname, above rows that all have one."""

    def bare(row: Row) -> bool:
        return len(row.cells) == 1 and not has_marked_surname(row.first[:200])

    titles = list(takewhile(bare, rows[:TOP_ROWS]))
    rest = rows[len(titles) :]
    if len(rest) > 2 and not any(map(bare, rest)):
        for row in titles:
            row.skipped = " " in row.first or rest[0].number > titles[-1].number + 1


def column_labels(grid: Grid) -> dict[int, str]:
    """Returns the labels, such as "Filles" or "CM2", of lists that stand side by side."""
    for row in takewhile(lambda row: row.skipped, grid.rows):
        if len(row.cells) > 1 and all(map(_LABEL.fullmatch, row.cells.values())):
            return row.cells
    return {}


def classes(grid: Grid) -> dict[int, str]:
    """Returns the class of each row, by number: from a column, else from the label above the row."""
    columns = {c: texts for c, texts in grid.columns().items() if c not in grid.roles and len(set(texts)) > 1}
    headings = {c: loose_key(text[:60]) for c, text in grid.header.cells.items()} if grid.header else {}
    found = [c for pattern in _CLASS_HEADINGS for c in columns if re.fullmatch(pattern, headings.get(c, ""))]
    found += [c for c, texts in columns.items() if all(re.match(rf"{LEVEL}\b", text) for text in texts)]
    if found:
        return {row.number: excerpt(row.cells.get(found[0], "")) for row in grid.rows}
    label, labels = "", {}
    for row in grid.rows:
        if row.skipped and not named_columns(row) and _CLASS.search(text := " ".join(row.cells.values())):
            label = excerpt(text)
        labels[row.number] = label
    return labels
