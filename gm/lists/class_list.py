"""From rows to the names that a game uses. Of a surname, only the letters that tell namesakes apart leave."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import Phrase, say
from gm.lists import delimited
from gm.lists.budget import Budget, Limit
from gm.lists.pupils import columns, headings
from gm.lists.pupils.cells import SEXES, has_marked_surname, may_show_more, name_in, split_name
from gm.lists.reader import named_like_notes, read_grids
from gm.lists.refusals import bad_deck, excerpt
from gm.lists.rows import Grid, Roles, Row, check_text, read_each
from gm.text import loose_key, name_key

ROLES = ("first", "last", "last_first", "first_last")

# First names hold too little French to tell more encodings apart.
_ENCODINGS = ("cp1252",)
_ROWS = Limit(1000, say("A class list has at most %(limit)s rows.", limit=1000))
_CELLS = Limit(50_000, say("More than %(limit)s cells are filled.", limit=50_000))
_TEXT = Limit(limits.MB, say("The cells hold more than %(limit)s MB of text.", limit=1))


@dataclass(frozen=True, slots=True)
class Pupil:
    first: str
    # Empty if the list gives none.
    last: str
    # The class or the sheet, where a file holds several.
    group: str
    # Whether `first` may be, or may hold, a surname or a date.
    doubtful: bool


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    # Whether it may show a whole surname or a date, which must be said before it is kept.
    doubtful: bool


def read_class_list(source: bytes | str, notify: Callable[[Phrase], object] = lambda _: None) -> list[str]:
    """Returns the names in a list, with nobody to ask: an unclear one is read as usual, or refused."""
    grids = survey(source)
    for grid in grids:
        grid.roles = grid.roles or grid.usual
    found = names_of(pupils_in(grids))
    if not found:
        raise bad_deck(say("No names were found. Give one child on each row."))
    if same := identical(found):
        raise bad_deck(say("Listed more than once: %(names)s. Add an initial.", names=", ".join(same)))
    for grid in grids:
        if grid.readings and not grid.skipped:
            notify(say("This list can be read in several ways. Check the names, or add headings."))
        if not grid.skipped and (title := headings.title_like_a_pupil(grid)):
            notify(say("“%(text)s” was taken for a title. If it is a child, add headings.", text=title))
    if doubtful := [name.text for name in found if name.doubtful]:
        notify(say("These may show a whole surname or a date: %(names)s.", names=", ".join(doubtful)))
    return [name.text for name in found]


def identical(names: Sequence[Name]) -> list[str]:
    counts = Counter(name_key(name.text) for name in names)
    return list({key: name.text for name in names if counts[key := name_key(name.text)] > 1}.values())


def survey(source: bytes | str) -> list[Grid]:
    """Returns a class list's grids, with the rows to skip and the columns' roles proposed."""
    grids = read_grids(source, _ENCODINGS, _split)
    _ROWS.check(sum(len(grid.rows) for grid in grids))
    # Commas and semicolons may cut a cell into several names.
    texts = [text for grid in grids for row in grid.rows for text in row.cells.values()]
    _CELLS.check(sum(1 + text.count(",") + text.count(";") for text in texts))
    _TEXT.check(sum(map(len, texts)))
    for grid in grids:
        headings.skip_rows(grid)
        columns.give_roles(grid)
    lists = [grid for grid in grids if not named_like_notes(grid)] or grids
    lists = [grid for grid in grids if grid.header] or lists
    for grid in grids:
        grid.skipped = not any(grid is other for other in lists)
    return grids


def pupils_in(grids: list[Grid]) -> list[Pupil]:
    return [pupil for row in read_each(grids, _reader) for pupil in row]


def first_names(grid: Grid, roles: Roles) -> list[str]:
    """Returns the first names that a reading of a grid would give, passing over its faulty rows."""
    read, names = _reader(replace(grid, roles=roles)), []
    for row in grid.kept():
        with suppress(Refusal):
            names += [pupil.first for pupil in read(row)]
    return names


def names_of(pupils: Sequence[Pupil]) -> list[Name]:
    if len(pupils) > limits.CLASS_SIZE:
        raise bad_deck(say("A class list holds at most %(limit)s names.", limit=limits.CLASS_SIZE))
    surnames = defaultdict(set)
    for pupil in pupils:
        surnames[name_key(pupil.first)].add(loose_key(pupil.last))
    return [_told_apart(pupil, surnames[name_key(pupil.first)] - {loose_key(pupil.last)}) for pupil in pupils]


def _told_apart(pupil: Pupil, others: set[str]) -> Name:
    if not others or not pupil.last:
        return Name(pupil.first, pupil.doubtful)
    for end in range(1, len(pupil.last)):
        if not any(other.startswith(loose_key(pupil.last[:end])) for other in others):
            return Name(f"{pupil.first} {pupil.last[:end].title()}.", pupil.doubtful)
    return Name(f"{pupil.first} {pupil.last.title()}", doubtful=True)


def _split(text: str, budget: Budget) -> Grid:
    # After a bullet, a tab is only a wide space.
    text = re.sub(r"(?m)^[-–•*]\s.*", lambda line: line[0].replace("\t", " "), text)
    # "Élèves : Léa, Marc, Tom" and "Filles : Léa" are more than titles.
    text = re.sub(
        rf"(?m)^(?:[^:,;\t\n]{{1,30}}: (?=[^:,\d\n]+,[^:,\d\n]+,)|{SEXES}[^\S\n]?: (?=\D))", "", text
    )
    separator = delimited.likeliest_separator(text) or ("\t" if "\t" in text else ";")
    return delimited.split(text, separator, budget)


def _reader(grid: Grid) -> Callable[[Row], list[Pupil]]:
    roles = {column: role for column, role in sorted(grid.roles.items()) if role != "last"}
    if not roles and grid.header and any(len(reading) > 2 for reading in grid.readings):
        cause = say("These headings come twice, for more pupils or for parents. Keep one child on each row.")
        raise grid.refuse(grid.header.number, cause)
    if not roles:
        cause = say(
            "Surnames cannot be told from first names. Put the headings “Nom” and “Prénom” above them, "
            "or give one first name on each row."
        )
        raise grid.refuse(grid.kept()[0].number, cause)
    lasts, classes, labels = grid.having("last"), headings.classes(grid), headings.column_labels(grid)
    # Lists side by side each have their own surnames.
    beside = {c: lasts[i : i + 1] if len(lasts) == len(roles) else lasts for i, c in enumerate(roles)}
    under_surname = headings.named_columns(grid.header).get("last")

    def pupils(row: Row) -> list[Pupil]:
        found = []
        for column, role in roles.items():
            surname = next((name_in(row.cells[c]) for c in beside[column] if c in row.cells), "")
            label = next((labels[c] for c in reversed(labels) if c <= column), classes[row.number])
            group = " · ".join(filter(None, (excerpt(grid.name), label)))
            for first, last in _names(row.cells.get(column, ""), role, surname):
                check_text(first, limits.NAME_LENGTH)
                check_text(last, limits.TEXT_LENGTH)
                alone = not last and (column == under_surname or first.isupper())
                found.append(Pupil(first, last, group, alone or may_show_more(first)))
        if not found:
            raise _no_first_name(row.first)
        return found

    return pupils


def _names(cell: str, role: str, surname: str) -> list[tuple[str, str]]:
    """Returns the first name and the surname of each pupil in a cell."""
    text = name_in(cell)
    if surname:
        if not (first := text.partition(",")[0].strip()):
            raise _no_first_name(surname)
        return [(first, surname)]
    one = text.count(",") == 1 and (role != "first" or has_marked_surname(text))
    # `name_in` reads the start of a cell, and a whole class may be typed in one.
    parts = [text] if one else map(name_in, re.split("[,;] *", cell if len(cell) > 200 else text))
    return [split_name(part, role) for part in parts if part]


def _no_first_name(text: str) -> Refusal:
    return bad_deck(say("“%(text)s” has no first name.", text=excerpt(text)))
