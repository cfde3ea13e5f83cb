import re
from collections import Counter

import pytest

from gm.lists import COLOURS, LEVELS, builtin_deck, read_deck, write_deck
from gm.lists.words.builtin import LANGUAGES
from gm.lists.words.language import language_of
from gm.text import has_article, loose_key

each_language = pytest.mark.parametrize("language", LANGUAGES)


@each_language
def test_every_card_has_a_level(language):
    assert len(builtin_deck(None, language)) == sum(len(builtin_deck(level, language)) for level in LEVELS)


@pytest.mark.parametrize("level", LEVELS)
def test_a_french_level_has_250_cards_and_all_four_kinds(level):
    counts = Counter(card.kind for card in builtin_deck(level))
    assert counts.total() >= 250
    assert set(counts) == set(COLOURS) and min(counts.values()) >= 40


@pytest.mark.parametrize("level", LEVELS)
def test_an_english_level_has_160_cards_and_its_nouns_have_no_kind(level):
    counts = Counter(card.kind for card in builtin_deck(level, "en"))
    assert counts.total() >= 160
    assert set(counts) == {None, "adjective", "verb"} and min(counts.values()) >= 25


def test_french_nouns_for_children_start_with_an_article_as_their_own_slips_do():
    for card in builtin_deck("young") + builtin_deck("middle"):
        assert card.kind in ("adjective", "verb") or has_article(card.definition), card


def test_english_definitions_start_as_a_slip_of_their_kind_does():
    for card in builtin_deck("young", "en") + builtin_deck("middle", "en"):
        assert card.kind or has_article(card.definition), card
    for card in builtin_deck(None, "en"):
        assert card.kind != "verb" or card.definition.startswith("to "), card


@each_language
def test_words_and_definitions_are_unique(language):
    deck = builtin_deck(None, language)
    assert len({loose_key(card.word) for card in deck}) == len(deck)
    assert len({loose_key(card.definition) for card in deck}) == len(deck)


@each_language
def test_no_definition_holds_its_word_or_its_stem(language):
    for card in builtin_deck(None, language):
        word = loose_key(card.word)
        parts = [loose_key(part) for part in re.findall(r"\w+", card.definition)]
        assert not any(word in part or part.startswith(word[:5]) for part in parts), card


@each_language
def test_definitions_are_short_and_written_like_a_slip(language):
    for card in builtin_deck(None, language):
        assert card.definition[0].islower() and not card.definition.endswith("."), card
        assert len(card.definition) <= 100, card


@each_language
def test_the_cards_survive_export(language):
    deck = builtin_deck(None, language)
    assert tuple(read_deck(write_deck(deck, ";"))) == deck


@each_language
def test_any_ten_cards_in_a_row_tell_their_language(language):
    deck = builtin_deck(None, language)
    assert {language_of(deck[start : start + 10]) for start in range(len(deck) - 9)} == {language}
