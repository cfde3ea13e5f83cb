"""Deciding whether two words share a stem, and naming it."""

from collections.abc import Iterator
from typing import NamedTuple

from gm.games.maudit.family import irregular
from gm.games.maudit.family.stems import readings
from gm.games.maudit.family.words import content_words, unaccented, written

# The cost that two words may spend together, by stem length: short stems often coincide.
_BUDGETS = (0, 0, 0, 3, 4, 5, 7)
# Two derived readings are weaker evidence than a base word and its derivative.
_BOTH_DERIVED = 1


class _Reading(NamedTuple):
    cost: int
    word: str


def _budget(stem: str) -> int:
    return _BUDGETS[min(len(stem), len(_BUDGETS) - 1)]


def _irregular_heads() -> dict[str, str]:
    heads = {}
    for family in irregular.families():
        for form in family:
            key = form if form in irregular.ACCENT_NEEDED else unaccented(form)
            heads[key] = family[0]
            for ending in ("e", "er", "ir", "eur", "ant"):
                if key.endswith(ending) and len(key) - len(ending) >= 5:
                    heads.setdefault(key.removesuffix(ending), family[0])
    return heads


_IRREGULAR_HEADS = _irregular_heads()


def _stems(words: list[str]) -> dict[str, _Reading]:
    stems: dict[str, _Reading] = {}
    for word in sorted(set(words)):
        for stem, cost in readings(unaccented(word)).items():
            if stem not in stems or cost < stems[stem].cost:
                stems[stem] = _Reading(cost, word)
    return stems


def _irregular_families(words: list[str], stems: dict[str, _Reading]) -> set[str]:
    forms = [stem for stem, reading in stems.items() if reading.cost <= _budget(stem) // 3]
    # Stems have lost their accents, which a few forms need.
    forms += [word.removesuffix("s").removesuffix("e") for word in words if "é" in word]
    return {_IRREGULAR_HEADS[form] for form in forms if form in _IRREGULAR_HEADS}


def _matches(first: dict[str, _Reading], second: dict[str, _Reading]) -> Iterator[tuple[int, str]]:
    """Yields the cost and the text of each shared stem that is within budget."""
    for stem in first.keys() & second.keys():
        costs = first[stem].cost, second[stem].cost
        cost = sum(costs) + (_BOTH_DERIVED if all(costs) else 0)
        if cost <= _budget(stem):
            yield cost, stem


def _spelling(stem: str, *words: str) -> str:
    """Returns the stem as the shortest word that shows it spells it, or a whole word if none does."""
    word = min(words, key=lambda word: (stem not in unaccented(word), len(word), word.isascii(), word))
    start = unaccented(word).find(stem)
    return word if start < 0 else word[start : start + len(stem)]


def _common_stem(first: str, second: str) -> str | None:
    whole = unaccented(first)
    if whole == unaccented(second):
        return _spelling(whole, first, second)
    words = content_words(first), content_words(second)
    left, right = map(_stems, words)
    if matches := list(_matches(left, right)):
        _, stem = min(matches, key=lambda match: (match[0], -len(match[1]), match[1]))
        return _spelling(stem, left[stem].word, right[stem].word)
    return min(_irregular_families(words[0], left) & _irregular_families(words[1], right), default=None)


def shared_stem(first: str, second: str) -> str | None:
    """Returns a stem to show to a player, or None when the two words do not look related."""
    texts = written(first), written(second)
    if not all(texts):
        # Emoji and punctuation have no stem, but a repeat is still a repeat.
        return first.strip() if first.strip() == second.strip() != "" else None
    stem = _common_stem(*texts)
    return stem and stem.replace("oeu", "œu").replace("oei", "œi")
