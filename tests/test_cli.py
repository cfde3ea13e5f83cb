import json
import subprocess
import sys
from pathlib import Path

import pytest

from gm.lists.words.builtin import builtin_levels
from tests.laptop import hands

HERE = Path(__file__).parent


def run(*arguments, stdin=""):
    command = [sys.executable, "-m", "gm", *map(str, arguments)]
    return subprocess.run(command, cwd=HERE.parent, input=stdin, capture_output=True, encoding="utf-8")


def test_replay_prints_a_line_a_file_and_fails_if_any_did(tmp_path):
    (tmp_path / "broken.json").write_text("{")
    good = HERE / "examples/dico-arrival.json"
    assert run("replay", good).returncode == 0
    done = run("replay", tmp_path / "broken.json", good, tmp_path / "missing.json", tmp_path)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 1
    assert [line.get("end") or line["error"]["code"] for line in lines] == ["bad_record", "arrival"] + [
        "bad_record"
    ] * 2


def test_deck_prints_a_file_whatever_the_language():
    expected = json.loads((HERE / "lists/one-list/expected.json").read_text("utf-8"))
    for options in ((), ("--language", "en")):
        assert json.loads(run("deck", HERE / "lists/one-list/workbook.xlsx", *options).stdout) == expected


@pytest.mark.parametrize(
    ("options", "language"), [((), "fr"), (("--language", "fr"), "fr"), (("--language", "en"), "en")]
)
def test_deck_prints_the_built_in_words_with_their_levels(options, language):
    assert json.loads(run("deck", *options).stdout) == [
        {"word": card.word, "definition": card.definition, "kind": card.kind, "level": level}
        for card, level in builtin_levels(language).items()
    ]


def test_deck_names_its_languages_when_given_another():
    done = run("deck", "--language", "de")
    assert done.returncode and not done.stdout and "fr" in done.stderr and "Traceback" not in done.stderr


def test_names_prints_first_names_or_all_the_identical_ones(tmp_path):
    done = run("names", HERE / "lists/as-saved/class-namesakes.tsv")
    assert json.loads(done.stdout) == ["Léa M.", "Léa D.", "Lucas Mor.", "Lucas Mou.", "Ilyan"]
    (tmp_path / "class.txt").write_text("Léa\nTom\nZoé\nLéa\nTom", "utf-8")
    done = run("names", tmp_path / "class.txt")
    assert (done.returncode, done.stdout) == (1, "") and "Léa, Tom." in done.stderr


@pytest.mark.parametrize(("content", "cause"), [("a : b\nc :", "Row 2"), (None, "cards.txt")])
def test_deck_gives_the_cause_on_standard_error(tmp_path, content, cause):
    if content:
        (tmp_path / "cards.txt").write_text(content)
    done = run("deck", tmp_path / "cards.txt")
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr and "Traceback" not in done.stderr


def test_family_answers_line_for_line():
    assert run("family", stdin="\ufeffcheval\tchevaux\r\nété\tchien\n").stdout.split() == ["1", "0"]
    done = run("family", stdin="seul\njardin\tjardinier")
    assert (done.returncode, done.stdout.split()) == (1, ["0", "1"]) and "Line 1" in done.stderr


def test_a_backup_is_taken_beside_a_running_server_and_restored_on_a_new_machine(laptop, elsewhere, tmp_path):
    game, file = laptop.create("kids", actions=[hands(p1=2)]), tmp_path / "backup.zip"
    assert run("backup", file, "--data", laptop.folder).returncode == 0
    assert run("backup", file, "--data", laptop.folder).returncode == 1
    assert "already using" in run("restore", file, "--data", elsewhere.folder).stderr
    elsewhere.meneur.close()
    assert "Games added: 1." in run("restore", file, "--data", elsewhere.folder).stdout
    elsewhere.restart()
    assert elsewhere.game(game.id).scores == [2, 0, 0, 0]
