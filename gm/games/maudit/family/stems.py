"""Every stem that a word might be built on, with the cost of reading it that way."""

from collections.abc import Iterator

from gm.games.maudit.family import irregular
from gm.games.maudit.family.affixes import ALTERNATIONS, ENDINGS, INFIXES, PREFIXES
from gm.games.maudit.family.words import unaccented

Readings = dict[str, int]

_MAX_COST = 7
_LONGEST_WORD = 40
_OPAQUE_COST = 4
_VOWELS = frozenset("aeiouy")
_OPAQUE = frozenset(map(unaccented, irregular.opaque_words()))


def _keep(readings: Readings, stem: str, cost: int) -> None:
    if cost < readings.get(stem, _MAX_COST + 1) and not _VOWELS.isdisjoint(stem):
        readings[stem] = cost


def _without_prefixes(word: str) -> Readings:
    readings = {word: 0}
    for _ in range(2):
        for form, spent in list(readings.items()):
            for pattern, cost in PREFIXES:
                if (found := pattern.match(form)) and len(form) - found.end() >= 3:
                    _keep(readings, form[found.end() :], spent + cost + (spent > 0))
    return readings


def _inflections(word: str) -> Iterator[tuple[str, int]]:
    """Yields the word, and each singular or adjective that it may come from, with a cost."""
    yield word, 0
    if word.endswith(("s", "aux", "eux", "oux")):
        yield word[:-1], 0 if len(word) > 4 else 1
    if word.endswith("aux"):
        yield word[:-2] + "l", 0
        yield word[:-2] + "il", 0
    if word.endswith(("amment", "emment")):
        yield word[:-5] + "nt", 0
    elif word.endswith("ment") and len(word) > 6 and word[-5] in _VOWELS:
        yield word[:-4], 1


def _cuts(form: str, suffixes: dict[str, int]) -> Iterator[tuple[str, int]]:
    for end in range(2, len(form)):
        if form[end:] in suffixes:
            yield form[:end], suffixes[form[end:]]


def _without_suffixes(word: str) -> Readings:
    whole: Readings = {}
    cut: Readings = {}
    for form, spent in _inflections(word):
        _keep(whole, form, spent)
        for stem, cost in _cuts(form, ENDINGS):
            _keep(cut, stem, spent + cost)
    for _ in range(3):
        for form, spent in list(cut.items()):
            for stem, cost in _cuts(form, INFIXES):
                _keep(cut, stem, spent + cost)
    for form, spent in whole.items():
        _keep(cut, form, spent)
    return cut


def readings(word: str) -> Readings:
    """Maps each possible stem of an unaccented, lower-case word to its lowest cost."""
    found = {word: 0}
    if len(word) > _LONGEST_WORD or not word.isalpha():
        return found
    opaque = word in _OPAQUE or (word.endswith(("s", "x")) and word[:-1] in _OPAQUE)
    # An opaque word still has derivatives of its own: école, écolier.
    own_stems = (word, word.rstrip("sx"), word.rstrip("es") if len(word) > 4 else word)
    for form, prefix_cost in _without_prefixes(word).items():
        for stem, suffix_cost in _without_suffixes(form).items():
            spent = prefix_cost + suffix_cost
            if opaque and stem not in own_stems:
                spent += _OPAQUE_COST
            _keep(found, stem, spent)
            for pattern, replacement, cost in ALTERNATIONS:
                if pattern.search(stem):
                    _keep(found, pattern.sub(replacement, stem), spent + cost)
    return found
