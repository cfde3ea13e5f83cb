import re
from collections import Counter

from gm.lists import COLOURS, builtin_deck, read_deck, write_deck
from gm.text import loose_key


def test_at_least_240_cards_spread_evenly():
    counts = Counter(card.kind for card in builtin_deck())
    assert set(counts) == set(COLOURS)
    assert min(counts.values()) >= 60
    assert max(counts.values()) - min(counts.values()) <= 2


def test_words_and_definitions_are_unique():
    deck = builtin_deck()
    assert len({loose_key(card.word) for card in deck}) == len(deck)
    assert len({loose_key(card.definition) for card in deck}) == len(deck)


def test_no_definition_holds_its_word_or_its_stem():
    for card in builtin_deck():
        word = loose_key(card.word)
        parts = [loose_key(part) for part in re.findall(r"\w+", card.definition)]
        assert not any(word in part or part.startswith(word[:5]) for part in parts), card


def test_definitions_are_short_sentences():
    for card in builtin_deck():
        assert card.definition[0].isupper() and card.definition.endswith("."), card
        assert len(card.definition) <= 100, card


def test_it_is_read_once_and_survives_export():
    assert builtin_deck() is builtin_deck()
    assert tuple(read_deck(write_deck(builtin_deck(), ";"))) == builtin_deck()
