import pytest

from tests.laptop import words


@pytest.mark.parametrize("kind", ["dico", "kids", "maudit"])
def test_anyone_can_learn_a_game_from_four_pictures_and_read_its_rules(laptop, kind):
    page = laptop.visitor().get(f"/learn/{kind}")
    assert page.status_code == 200 and page.text.count('<svg class="drawing"') == 4
    assert "The aim:" in words(page) and "The game ends when" in words(page)
    assert f'href="/new/{kind}"' in page.text


def test_there_is_no_lesson_for_an_unknown_game(laptop):
    assert laptop.visitor().get("/learn/chess").status_code == 404
