import re
from pathlib import Path

import pytest

from gm.lists import words as word_lists
from tests.laptop import words


@pytest.mark.parametrize("kind", ["dico", "kids", "maudit"])
def test_anyone_can_learn_a_game_from_four_pictures_and_read_its_rules(laptop, kind):
    page = laptop.visitor().get(f"/learn/{kind}")
    assert page.status_code == 200 and page.text.count('<svg class="drawing"') == 4
    assert "The aim:" in words(page) and "The game ends when" in words(page)
    assert f'href="/new/{kind}"' in page.text


@pytest.mark.parametrize("kind", ["dico", "kids"])
def test_a_lesson_gives_away_none_of_meneurs_words(laptop, kind):
    [word] = re.findall(r'class="d-word"[^>]*>(\w+)', laptop.web.get(f"/learn/{kind}").text)
    decks = [path.read_text("utf-8") for path in Path(word_lists.__file__).parent.glob("*.csv")]
    assert decks and not any(f"\n{word};" in deck for deck in decks)


def test_there_is_no_lesson_for_an_unknown_game(laptop):
    assert laptop.visitor().get("/learn/chess").status_code == 404
