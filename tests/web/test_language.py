import re

import pytest

from tests import messages


def placeholders(message):
    return set(re.findall(r"%\(\w+\)s", "".join(message)))


def test_every_message_has_its_french_and_none_is_left_over():
    french = messages.in_french()
    assert set(french) == set(messages.in_source()), "run: python -m tests.messages"
    assert [english for english, text in french.items() if not text or not all(text)] == []
    assert [english for english, text in french.items() if placeholders(english) != placeholders(text)] == []


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "fr"),
        ("de", "fr"),
        ("*", "fr"),
        ("en-GB,fr;q=0.8", "en"),
        ("de,en;q=0.5", "en"),
        ("en;q=0", "fr"),
    ],
)
def test_a_page_follows_the_device_and_falls_back_on_french(table, header, language):
    assert f'<html lang="{language}">' in table.web.get("/", headers={"Accept-Language": header}).text


def test_the_switch_is_remembered_by_that_device_alone(table):
    game = table.create("kids")
    switched, other = game.phone(), game.phone()
    switched.web.get(f"{game.watch}?lang=fr")
    assert "Objectif" in switched.html and "Target" in other.html
