import re
from collections import Counter

import pytest

from gm.lists import COLOURS, LEVELS, builtin_deck, read_deck, write_deck
from gm.text import has_article, loose_key


def test_at_least_750_cards_each_with_a_level():
    assert len(builtin_deck()) == sum(len(builtin_deck(level)) for level in LEVELS) >= 750


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_has_200_cards_and_all_four_kinds(level):
    counts = Counter(card.kind for card in builtin_deck(level))
    assert counts.total() >= 200
    assert set(counts) == set(COLOURS) and min(counts.values()) >= 40


def test_nouns_for_children_start_with_an_article_as_their_own_slips_do():
    for card in builtin_deck("young") + builtin_deck("middle"):
        assert card.kind in ("adjective", "verb") or has_article(card.definition), card


def test_words_and_definitions_are_unique():
    deck = builtin_deck()
    assert len({loose_key(card.word) for card in deck}) == len(deck)
    assert len({loose_key(card.definition) for card in deck}) == len(deck)


def test_no_definition_holds_its_word_or_its_stem():
    for card in builtin_deck():
        word = loose_key(card.word)
        parts = [loose_key(part) for part in re.findall(r"\w+", card.definition)]
        assert not any(word in part or part.startswith(word[:5]) for part in parts), card


def test_definitions_are_short_and_written_like_a_slip():
    for card in builtin_deck():
        assert card.definition[0].islower() and not card.definition.endswith("."), card
        assert len(card.definition) <= 100, card


def test_it_is_read_once_and_survives_export():
    assert builtin_deck() is builtin_deck()
    assert tuple(read_deck(write_deck(builtin_deck(), ";"))) == builtin_deck()
