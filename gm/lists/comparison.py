"""A class list beside the roster that it is imported into: who is known, who is new and who is gone."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from gm.lists.class_list import Pupil
from gm.text import loose_key, person_key

# The answer for a row of the roster that is none of the list's pupils.
NOBODY = -1


@dataclass(frozen=True, slots=True)
class Match:
    """A row of the roster or a former pupil, and the pupils of the list that it may be."""

    row: int
    name: str
    candidates: list[int]
    # A candidate or `NOBODY`; None until the referee says.
    pupil: int | None
    # Whether the answer needed no asking.
    sure: bool
    former: bool = False


@dataclass(frozen=True, slots=True)
class Comparison:
    # The name that each pupil will have.
    names: list[str]
    # The row of each pupil; None for one who needs a new row.
    rows: list[int | None]
    matches: list[Match]
    # The names of the rows that are not in the list, by row.
    gone: dict[int, str]
    # Whether the list holds most of the roster, and so replaces it rather than adds to it.
    whole: bool

    @property
    def settled(self) -> bool:
        return all(match.pupil is not None for match in self.matches)

    @property
    def new(self) -> list[str]:
        known = {match.pupil for match in self.matches}
        return [name for at, name in enumerate(self.names) if at not in known]


def _parts(name: str) -> tuple[str, str]:
    """Returns the keys of a first name and of the start of a surname: “Léa V.” has both."""
    found = re.fullmatch(r"(.+) (\S+)\.", name)
    first, last = found.groups() if found else (name, "")
    return loose_key(first) or person_key(first), loose_key(last)


def _may_be(known: str, pupil: Pupil, name: str) -> bool:
    (first, start), (their_first, their_start) = _parts(known), _parts(pupil.first)
    last = loose_key(pupil.last) or their_start
    if first == their_first:
        return last.startswith(start) or start.startswith(last)
    return first in (loose_key(name), their_first + last)


def _unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def _candidates(known: str, pupils: Sequence[Pupil], names: Sequence[str]) -> list[int]:
    """Returns the pupils that a known child may be. “Léa 2” may be a Léa, unless the list has a Léa 2."""

    def among(spelling: str) -> list[int]:
        return [at for at, pupil in enumerate(pupils) if _may_be(spelling, pupil, names[at])]

    return among(known) or among(_unnumbered(known))


def _confirmed(known: str, pupil: Pupil) -> bool:
    """Whether a candidate shares more than a first name with the row."""
    more = loose_key(_unnumbered(known)) != _parts(_unnumbered(pupil.first))[0]
    return more and bool(pupil.last or _parts(pupil.first)[1])


def compare(
    roster: Mapping[int, str],
    former: Mapping[int, str],
    pupils: Sequence[Pupil],
    names: Sequence[str],
    answers: Mapping[int, int],
) -> Comparison:
    """Matches a list with a roster. `answers` gives the pupil that the referee chose for a row.

    A first name alone is enough only if the list is `whole` and nobody else has that name. `former` has those
    who left the roster and have games, under numbers that no row has: nobody is taken for them unasked.
    """
    options = {row: _candidates(known, pupils, names) for row, known in roster.items()}
    whole = 2 * len({at for found in options.values() for at in found}) > len(roster)
    told_apart = {
        row: found[0]
        for row, found in options.items()
        if len(found) == 1 and _confirmed(roster[row], pupils[found[0]])
    }
    for row in options.keys() - told_apart.keys():
        options[row] = [at for at in options[row] if at not in told_apart.values()]
    rivals = Counter(at for found in options.values() for at in found)

    matches: list[Match] = []

    def match(row: int, name: str, found: list[int], *, sure: bool) -> None:
        pupil = answers[row] if answers.get(row) in (NOBODY, *found) else found[0] if sure else None
        taken = pupil != NOBODY and any(other.pupil == pupil for other in matches)
        matches.append(Match(row, name, found, None if taken else pupil, sure, row in former))

    for row, found in options.items():
        if found:
            alone = len(found) == 1 == rivals[found[0]]
            match(row, roster[row], found, sure=alone and (whole or row in told_apart))
    row_of = {each.pupil: each.row for each in matches}
    for row, known in former.items():
        if found := [at for at in _candidates(known, pupils, names) if at not in row_of]:
            match(row, known, found, sure=False)

    rows = [row_of.get(at) for at in range(len(pupils))]
    listed = {each.row for each in matches if each.pupil != NOBODY}
    final = [_name(roster, row, pupil, name) for row, pupil, name in zip(rows, pupils, names, strict=True)]
    # A former pupil's name carries their results: it goes to that child, and to no other.
    back = {each.pupil: each.name for each in matches if each.former}
    reserved = set(map(person_key, former.values()))
    for at, pupil in enumerate(pupils):
        if at in back:
            final[at] = back[at]
        elif person_key(final[at]) in reserved:
            others = [*former.values(), *roster.values(), *final]
            final[at] = roster[row_of[at]] if at in row_of else _free_name(pupil, others)
    # A newcomer would inherit the results of a namesake taken out: set-up must ask for an initial.
    in_use = set(map(person_key, final))
    gone = {row: name for row, name in roster.items() if row not in listed and person_key(name) not in in_use}
    return Comparison(final, rows, matches, gone, whole)


def _name(roster: Mapping[int, str], row: int | None, pupil: Pupil, name: str) -> str:
    """Returns a pupil's name. A known one keeps the fuller of the two; a namesake gains an initial."""
    if row is not None:
        return max(roster[row], name, key=lambda each: len(loose_key(each)))
    if name == pupil.first and pupil.last and person_key(name) in map(person_key, roster.values()):
        return f"{name} {pupil.last[0].upper()}."
    return name


def _free_name(pupil: Pupil, others: Collection[str]) -> str:
    """Returns a name that no other has: with the start of the surname, or else a number."""

    def endings() -> Iterator[str]:
        yield from (f"{pupil.last[:end].title()}." for end in range(1, len(pupil.last)))
        yield from map(str, count(2))

    taken = set(map(person_key, others))
    return next(name for ending in endings() if person_key(name := f"{pupil.first} {ending}") not in taken)
