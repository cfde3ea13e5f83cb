import json

import pytest

from gm.errors import Refusal
from tests.rules.build import EXAMPLES, load


def cut_to(actual, expected):
    if isinstance(expected, dict):
        return {key: cut_to(actual[key], value) for key, value in expected.items()}
    return actual


def test_every_game_has_an_example():
    assert {json.loads(path.read_bytes())["game"] for path in EXAMPLES} == {"dico", "kids", "maudit"}


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_gives_its_expected_report(path):
    expected = json.loads(path.read_bytes())["expected"]
    try:
        actual = load(path.read_bytes()).report()
    except Refusal as refusal:
        actual = refusal.as_json()
    assert cut_to(actual, expected) == expected
