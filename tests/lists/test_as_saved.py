import json
from pathlib import Path

import msgspec
import pytest

from gm.errors import Refusal
from gm.i18n.phrases import spell
from gm.lists import read_class_list, read_deck

HERE = Path(__file__).parent
EXPECTED = {
    HERE / folder / name: expected
    for folder in ("as-saved", "more")
    for name, expected in json.loads((HERE / folder / "expected.json").read_bytes()).items()
}
# The page asks about these, and about the next.
REFUSED = [
    HERE / "more/class-code-column.csv",
    HERE / "more/class-capitals-then-other-column.csv",
    HERE / "more/class-one-odd-row-keeps-surnames.txt",
    HERE / "more/class-full-names-on-one-line.txt",
]
SURNAME_FIRST = HERE / "more/class-surname-first-one-cell.txt"
CLEAR = [path for path in EXPECTED if path not in (*REFUSED, SURNAME_FIRST)]


@pytest.mark.parametrize("path", CLEAR, ids=lambda path: path.name)
def test_lists_as_people_save_them(path):
    read = read_deck if path.name.startswith("deck-") else read_class_list
    assert msgspec.to_builtins(read(path.read_bytes())) == EXPECTED[path]


@pytest.mark.parametrize("path", REFUSED, ids=lambda path: path.name)
def test_the_command_refuses_what_only_a_person_can_settle(path):
    with pytest.raises(Refusal, match="Surnames cannot be told from first names"):
        read_class_list(path.read_bytes())


def test_the_command_takes_the_first_of_two_words_for_the_first_name_and_says_so():
    notices = []
    assert read_class_list(SURNAME_FIRST.read_bytes(), notices.append)[0] == "Varnier"
    assert "several ways" in spell(*notices)
