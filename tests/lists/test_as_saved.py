import json
from pathlib import Path

import msgspec
import pytest

from gm.lists import read_class_list, read_deck

FOLDER = Path(__file__).with_name("as-saved")
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_lists_as_people_save_them(name):
    read = read_deck if name.startswith("deck-") else read_class_list
    assert msgspec.to_builtins(read((FOLDER / name).read_bytes())) == EXPECTED[name]
