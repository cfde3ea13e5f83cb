"""Measure `shared_stem` on labelled pairs: `python -m bench.family PAIRS.tsv`."""

import argparse
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gm.games.maudit.family import shared_stem

LABELS = ("related", "lookalike", "unrelated")


class Pair(NamedTuple):
    first: str
    second: str
    label: str


def read_pairs(path: Path) -> list[Pair]:
    """Read lines of word, word and label, separated by tabs."""
    pairs = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        if not line.strip():
            continue
        fields = line.split("\t")
        if len(fields) != 3 or fields[2] not in LABELS:
            raise ValueError(f"line {number}: expected two words, then one of {', '.join(LABELS)}")
        pairs.append(Pair(*fields))
    return pairs


def split_by_family(pairs: Sequence[Pair]) -> tuple[list[Pair], list[Pair]]:
    """Return the tuning half and the held-out half.

    A family is a connected component of the related pairs. A pair that spans two families follows its
    first word, as linking those too would merge most of the file into one component.
    """
    parents: dict[str, str] = {}

    def family(word: str) -> str:
        while word in parents:
            word = parents[word]
        return word

    for pair in pairs:
        low, high = sorted((family(pair.first), family(pair.second)))
        if pair.label == "related" and low != high:
            parents[high] = low

    halves: tuple[list[Pair], list[Pair]] = ([], [])
    for pair in pairs:
        halves[hashlib.sha256(family(pair.first).encode()).digest()[0] % 2].append(pair)
    return halves


def flagged_rate(pairs: Sequence[Pair], label: str) -> str:
    flags = [shared_stem(pair.first, pair.second) is not None for pair in pairs if pair.label == label]
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)}/{len(flags)})" if flags else "-"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.family", description=__doc__)
    parser.add_argument("pairs", type=Path, help="tab-separated file: word, word, label")
    path = parser.parse_args().pairs
    try:
        pairs = read_pairs(path)
    except (OSError, ValueError) as error:
        parser.error(f"cannot read {path}: {error}")
    tuning, held_out = split_by_family(pairs)
    print(f"{'flagged':<10}" + "".join(f"{label:>20}" for label in LABELS))
    for name, part in (("tuning", tuning), ("held out", held_out), ("whole", pairs)):
        print(f"{name:<10}" + "".join(f"{flagged_rate(part, label):>20}" for label in LABELS))


if __name__ == "__main__":
    main()
