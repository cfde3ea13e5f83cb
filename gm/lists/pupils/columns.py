"""Which columns of a class list hold the names. Where it can be read in several ways, all are given."""

from collections.abc import Callable, Iterable
from itertools import cycle

from gm.lists.pupils import headings
from gm.lists.pupils.cells import has_marked_surname, has_several_words, is_mark, is_teacher, name_in
from gm.lists.rows import Grid, Roles, Row

Columns = dict[int, list[str]]
# The possible readings, and whether the first is the one to take when nobody can be asked.
Readings = tuple[list[Roles], bool]


def give_roles(grid: Grid) -> None:
    """Sets the roles if there is one reading, and else the readings to choose from."""
    readings, usual = _by_headings(grid, grid.header) if grid.header else _by_content(grid, grid.columns())
    if len(readings) == 1:
        grid.roles = readings[0]
    else:
        grid.readings, grid.usual = readings, readings[0] if usual else {}


def _by_headings(grid: Grid, header: Row) -> Readings:
    named = headings.named_columns(header)
    roles: Roles
    if "first" in named:
        roles = {named[role]: role for role in ("first", "last") if role in named}
    elif role := next((role for role in ("last_first", "first_last") if role in named), None):
        roles = {named[role]: role}
    else:
        columns = grid.columns()
        if len(header.cells) > 1:
            column = named.get("whole", named.get("last", 0))
            # Under "Nom", surnames alone may have their first names beside them, under any heading.
            alone = _mostly(columns.get(column, []), lambda text: text.isupper() and " " not in text)
            wanted = [column, column + 1] if alone else _alike(header, column)
            columns = {c: texts for c, texts in columns.items() if c in wanted}
        return _by_content(grid, columns)
    repeated = {c: role for column, role in roles.items() for c in _alike(header, column)}
    if sum(role != "last" for role in repeated.values()) == 1:
        return [roles], True
    # The same headings again are a second list if they all repeat, or else may well be the parents'.
    texts = list(header.cells.values())
    if single := [column for column, text in header.cells.items() if texts.count(text) == 1]:
        return [roles, repeated], any(max(roles) < c < max(repeated) and c not in repeated for c in single)
    banner = any(len(row.cells) > 1 for row in grid.rows if row.number == header.number - 1)
    return ([repeated, roles], False) if banner and not headings.column_labels(grid) else ([repeated], True)


def _alike(header: Row, column: int) -> list[int]:
    return [other for other, text in header.cells.items() if text == header.cells.get(column)]


def _mostly(texts: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(text)) for text in texts) > len(texts)


def _by_content(grid: Grid, columns: Columns) -> Readings:
    height = len(grid.kept())
    names = _name_columns(columns, height)
    if len(names) < 2 or names.keys() <= headings.column_labels(grid).keys():
        return _one_cell_each(names, height)
    details = any(column > min(names) for column in columns.keys() - names.keys())
    capitals = [column for column, texts in names.items() if _mostly(texts, str.isupper)]
    marked = {column: texts for column, texts in names.items() if _mostly(texts, has_marked_surname)}
    if height == 1 and not details and (marked or len(names) > 2 or len(capitals) != 1):
        return _one_cell_each(names, height)
    first, second, *others = names
    whole = marked or {column: texts for column, texts in names.items() if _are_full_names(texts)}
    if marked or first in whole:
        # A second column of full names holds more pupils, or their parents.
        leftmost = _one_cell_each({min(whole): whole[min(whole)]}, height)
        return (
            leftmost if len(whole) == 1 else (_one_cell_each(whole, height)[0][:2] + leftmost[0][:2], False)
        )
    pair, swapped = {first: "last", second: "first"}, {first: "first", second: "last"}
    if capitals == [first] and (second == first + 1 or not others):
        return [pair], True
    if capitals == [second] and not others:
        return [swapped], True
    readings = [pair, swapped]
    if len(names) % 2 == 0 and others:
        readings.append(dict(zip(names, cycle(("last", "first")))))
    elif others:
        readings.append({second: "last", others[0]: "first"})
    if details or 0 < len(capitals) < len(names):
        return readings, False
    # A grid of first names is wide or ends short, where a table of pupils is narrow and full.
    ragged = len(names[max(names)]) < height
    usual = (ragged and height < 3) or (bool(others) and (ragged or height < 3 or len(names) > 3))
    all_first = dict.fromkeys(names, "first")
    return ([all_first, *readings], True) if usual else ([*readings, all_first], False)


def _name_columns(columns: Columns, height: int) -> Columns:
    """Returns the names in each column that may hold pupils' names."""

    def is_name(text: str) -> bool:
        return bool(name_in(text)) and (height == 1 or not (is_mark(text) or is_teacher(text)))

    names = {
        column: [name for text in texts if (name := name_in(text))]
        for column, texts in columns.items()
        if len(columns) == 1 or _mostly(texts, is_name)
    }
    # One text on every row is the school or the team, unless it leaves a lone word: they may be siblings.
    varied = {column: texts for column, texts in names.items() if len(texts) < 2 or len(set(texts)) > 1}
    enough = len(varied) > 1 or any(_mostly(texts, has_several_words) for texts in varied.values())
    schools = {c for c, texts in names.items() if c not in varied and (enough or headings.is_title(texts[0]))}
    return {column: texts for column, texts in names.items() if column not in schools}


def _are_full_names(names: list[str]) -> bool:
    several = sum(map(has_several_words, names))
    return several > 1 and 2 * several >= len(names)


def _one_cell_each(columns: Columns, height: int) -> Readings:
    """Returns the readings of columns in which each cell is a pupil."""

    def readings(roles: Iterable[str]) -> list[Roles]:
        return [dict.fromkeys(columns, role) for role in roles]

    names = [name for texts in columns.values() for name in texts]
    if _mostly(names, has_marked_surname):
        return readings(["first"]), True
    if len(columns) == 1 and len(names) > 1 and all(name.count(",") == 1 for name in names):
        return readings(["last_first"]), True
    if not _are_full_names([part.strip() for name in names for part in name.split(",")]):
        return readings(["first"]), True
    usual = height > 2 and all(map(has_several_words, names)) and not _mostly(names, str.isupper)
    return readings(["first_last", "last_first", "first"]), usual
