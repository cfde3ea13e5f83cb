"""From rows to the names that a game uses. Of a surname, only the letters that tell namesakes apart leave."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import takewhile

from gm import limits
from gm.i18n.phrases import say
from gm.lists import delimited
from gm.lists.budget import Budget
from gm.lists.reader import named_like_notes, read_grids
from gm.lists.refusals import bad_deck, excerpt
from gm.lists.rows import TOP_ROWS, Grid, Row, check_text, read_each
from gm.text import loose_key, name_key

# A first name and a surname, which may be empty.
Child = tuple[str, str]

ROLES = ("first", "last", "last_first", "first_last")

# First names hold too little French to tell more encodings apart.
_ENCODINGS = ("cp1252",)

_TOO_MANY = say("A class list holds at most %(limit)s names.", limit=limits.CLASS_SIZE)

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
_LEVEL = r"(?:[PMG]S|CP|C[EM] ?[12]|[3-6] ?(?:e|[eè]me|°))[A-H\d]?"
_TITLE = re.compile(
    r"(?i:\b(?:liste?|classe?|[ée]cole|coll[èe]ge|school|[ée]l[èe]ves|pupils|students|effectifs?|total|moyenne"
    r"|ann[ée]e|enseignante?|export\w*|rapport|report|generated|généré|[ée]dit[ée]e? le|imprim[ée]e?)\b)"
    r"|^#|^```|:|^(?:Tableau|Table|Feuille|Page|Groupe) \d"
)
_TEACHER = re.compile(r"(?:M\.|Mme|Mr|Mrs|Ms|Madame|Monsieur)\.? ")
_BULLET = re.compile(r"^(?:\d{1,3} ?[-.)]? |\d{1,3}[.)]|[-–•*] )\s*(?=\S)")
# What follows a name in its cell, or fills a column of its own: a date, an address, a class.
_DETAIL = re.compile(
    rf"(?:^|[ (]+)(?:n[ée]\S* le |\d+[/.-]\d|\d{{4}}|\d+ (?:ans|\w+ \d{{4}})|\S+@|{_LEVEL}\b).*"
)
_MARK = re.compile(
    r"[fmghx]|filles?|gar[cç]ons?|f[ée]minin|masculin|(?:fe)?male|girl|boy|oui|non|yes|no", re.I
)
_CAPITALS = re.compile(r"[A-ZÀ-ÖØ-ÞŒŸĀ]{2}")
_ARTICLE = re.compile(r"(?:les?|la|the|[ée]quipe|team) ", re.IGNORECASE)


def read_class_list(data: bytes) -> list[str]:
    """Returns the names in a file, with no preview. Refuses identical names, as nobody can mend them."""
    names = names_in(survey(data))
    if not names:
        raise bad_deck(say("No names were found. Give one child on each row."))
    if same := identical(names):
        raise bad_deck(say("Listed more than once: %(names)s. Add an initial.", names=", ".join(same)))
    return names


def read_pasted_class_list(text: str) -> list[str]:
    return names_in(survey(text))


def identical(names: Sequence[str]) -> list[str]:
    counts = Counter(map(name_key, names))
    return list({name_key(name): name for name in names if counts[name_key(name)] > 1}.values())


def survey(source: bytes | str) -> list[Grid]:
    """Returns a class list's grids, with the rows to skip and the columns' roles proposed."""
    grids = read_grids(source, _ENCODINGS, _split)
    if sum(len(grid.rows) for grid in grids) > 5 * limits.CLASS_SIZE:
        raise bad_deck(_TOO_MANY)
    for grid in grids:
        _skip_rows(grid)
        _give_roles(grid)
    lists = [grid for grid in grids if grid.header] or [g for g in grids if not named_like_notes(g)] or grids
    for grid in grids:
        grid.skipped = not any(grid is other for other in lists)
    return grids


def names_in(grids: list[Grid]) -> list[str]:
    children = [child for row in read_each(grids, _reader) for child in row]
    if len(children) > limits.CLASS_SIZE:
        raise bad_deck(_TOO_MANY)
    surnames = defaultdict(set)
    for first, last in children:
        surnames[name_key(first)].add(loose_key(last))
    return [
        _told_apart(first, last, surnames[name_key(first)] - {loose_key(last)}) for first, last in children
    ]


def _told_apart(first: str, last: str, others: set[str]) -> str:
    if not others or not last:
        return first
    for end in range(1, len(last)):
        if not any(other.startswith(loose_key(last[:end])) for other in others):
            return f"{first} {last[:end].title()}."
    return f"{first} {last.title()}"


def _split(text: str, budget: Budget) -> Grid:
    # After a bullet, a tab is only a wide space.
    text = re.sub(r"(?m)^[-–•*]\s.*", lambda line: line[0].replace("\t", " "), text)
    # "Élèves : Léa, Marc, Tom" is more than a title.
    text = re.sub(r"(?m)^[^:,;\t\n]{1,30}: (?=[^:,\d\n]+,[^:,\d\n]+,)", "", text)
    return delimited.split(
        text, delimited.likeliest_separator(text) or ("\t" if "\t" in text else ";"), budget
    )


def _name(text: str) -> str:
    """Returns the name in a cell, without bullet or details; empty if it holds none."""
    name = _DETAIL.sub("", _BULLET.sub("", text[:200])).strip(" ,;-–")
    return name if name_key(name) and not re.fullmatch(r"[\d\s.,:/%+=_*-]+", name) else ""


def _named_columns(row: Row) -> dict[str, int]:
    """Returns the column of each role that a row names: the leftmost, as the parents' come after."""
    keys = [(column, loose_key(text[:60])) for column, text in reversed(row.cells.items())]
    return {role: column for column, key in keys for role, names in _HEADINGS.items() if names.fullmatch(key)}


def _skip_rows(grid: Grid) -> None:
    # The last of several rows is never a heading: "24 élèves" is a count there.
    candidates = filter(_named_columns, grid.rows[:-1][:TOP_ROWS] or grid.rows)
    grid.header = header = max(candidates, key=lambda row: len(_named_columns(row)), default=None)
    above = True
    for row in grid.rows:
        lead = next(filter(_name, row.cells.values()), "")[:200]
        heads = header is not None and (row.number <= header.number or row.cells == header.cells)
        in_title = above and (row is not grid.rows[0] or re.search(_LEVEL, " ".join(row.cells.values())))
        teacher = in_title and _TEACHER.match(lead)
        row.skipped = bool(heads or teacher or not lead or _TITLE.search(lead))
        above = above and row.skipped
    # Any other title stands out by having no surname beside it, above rows that all have one.
    rows = grid.kept()
    titles = list(takewhile(lambda row: len(row.cells) == 1 and not _both(row.first), rows[:TOP_ROWS]))
    rest = rows[len(titles) :]
    if not header and len(rest) > 2 and all(len(row.cells) > 1 or _both(row.first) for row in rest):
        for row in titles:
            row.skipped = " " in row.first or rest[0].number > titles[-1].number + 1


def _give_roles(grid: Grid) -> None:
    header = grid.header
    named = _named_columns(header) if header else {}
    if "first" in named:
        grid.roles = {named[role]: role for role in ("first", "last") if role in named}
    elif role := next((role for role in ("last_first", "first_last") if role in named), None):
        grid.roles = {named[role]: role}
    else:
        columns = grid.columns()
        if header and len(header.cells) > 1:
            column = named.get("whole", named.get("last", 0))
            # Under "Nom", surnames alone may have their first names beside them, under any heading.
            alone = _mostly(columns.get(column, []), str.isupper)
            columns = {c: texts for c, texts in columns.items() if c == column or (alone and c == column + 1)}
        grid.roles = _roles_by_content(columns, len(grid.kept()))


def _mostly(texts: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(text)) for text in texts) > len(texts)


def _roles_by_content(columns: dict[int, list[str]], height: int) -> dict[int, str]:
    """Guesses the columns' roles from their cells; none if surnames and first names look alike."""
    names = {
        column: [name for text in texts if (name := _name(text))]
        for column, texts in columns.items()
        if len(columns) == 1 or _mostly(texts, lambda text: _name(text) and not _MARK.fullmatch(text))
    }
    capitals = [column for column, texts in names.items() if _mostly(texts, str.isupper)]
    others = [column for column in names if column not in capitals]
    if capitals and others and (height > 1 or len(names) == 2) and not any(map(_both, names[others[0]])):
        return {capitals[0]: "last", others[0]: "first"}
    # Beside a birth date, or in a long list of pairs, a row is one child.
    details = any(column > min(names) for column in columns.keys() - names.keys()) if names else False
    pairs = len(names) == 2 and all(len(texts) > 2 for texts in names.values())
    if len(names) > 1 and not (details or pairs):
        return dict.fromkeys(names, "first")
    for column, texts in names.items():
        if _mostly(texts, _both):
            return {column: "first"}
        if len(names) == 1 and len(texts) > 1 and all(text.count(",") == 1 for text in texts):
            return {column: "last_first"}
        if len(names) == 1 and len(texts) > 2 and all(map(_two_names, texts)):
            return {} if capitals else {column: "first_last"}
    return dict.fromkeys(names, "first") if len(names) == 1 else {}


def _both(text: str) -> bool:
    return bool(_child(text, "first")[1])


def _two_names(text: str) -> bool:
    """Whether a text looks like a first name and a surname, unlike "Léa M.", "Léa 2" and "Les Lions"."""
    return bool(re.search(r" \S*[^\W\d]{2}$", text)) and not _ARTICLE.match(text)


def _reader(grid: Grid) -> Callable[[Row], list[Child]]:
    roles = {column: role for column, role in sorted(grid.roles.items()) if role != "last"}
    if not roles:
        cause = say(
            "Surnames cannot be told from first names. Put the headings “Nom” and “Prénom” above them, "
            "or give one first name on each row."
        )
        raise grid.refuse(grid.kept()[0].number, cause)

    def children(row: Row) -> list[Child]:
        last = next((_name(row.cells[c]) for c in grid.having("last") if c in row.cells), "")
        found: list[Child] = []
        for column, role in roles.items():
            text = _name(row.cells.get(column, ""))
            if last:
                found.append((text.partition(",")[0].strip(), last))
            elif role == "first" and not (text.count(",") == 1 and _both(text)):
                found += [_child(_name(part.strip()), role) for part in re.split("[,;]", text)]
            else:
                found.append(_child(text, role))
        if not (found := [child for child in found if child[0]]):
            raise bad_deck(say("“%(text)s” has no first name.", text=excerpt(last or row.first)))
        for first, surname in found:
            check_text(first, limits.NAME_LENGTH)
            check_text(surname, limits.TEXT_LENGTH)
        return found

    return children


def _child(text: str, role: str) -> Child:
    """Splits a cell into first name and surname: by capitals, else a comma, else the order in `role`."""
    words = text.replace(",", " ").split()
    marked = [i for i, word in enumerate(words) if _CAPITALS.search(word) and not word.endswith(".")]
    if marked and marked[-1] < len(words) - 1 and (marked[0] == 0 or role != "first_last"):
        return " ".join(words[marked[-1] + 1 :]), " ".join(words[: marked[-1] + 1])
    if marked and marked[0] > 0:
        # "de" and "van" go with the surname.
        cut = next(i for i, word in enumerate(words) if i == marked[0] or (i and word.islower()))
    elif role == "first" or len(words) < 2:
        return text, ""
    elif "," in text:
        last, _, first = text.partition(",")
        return first.strip(), last.strip()
    elif role == "last_first":
        return words[-1], " ".join(words[:-1])
    else:
        cut = 1
    return " ".join(words[:cut]), " ".join(words[cut:])
