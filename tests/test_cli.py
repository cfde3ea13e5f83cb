import json
import shutil
import subprocess
import sys
import tempfile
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


posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither these permissions nor limits")
# Permissions do not bind root, so the command becomes nobody, once it has imported what it needs.
UNPRIVILEGED = "import os, encodings.utf_8_sig, gm.service.meneur; os.getuid() or os.setuid(65534)"
FULL_DISK = "from resource import *; setrlimit(RLIMIT_FSIZE, (0, -1))"


def back_up_after(preparation, file, folder):
    script = f"from gm.cli import main, _parser; _parser(); {preparation}; raise SystemExit(main())"
    command = [sys.executable, "-c", script, "backup", file, "--data", folder]
    return subprocess.run(command, cwd=HERE.parent, capture_output=True, encoding="utf-8")


@posix
@pytest.mark.parametrize("left", [(), ("-wal",), ("-wal", "-shm")], ids=["stopped", "log", "log and index"])
def test_a_backup_is_taken_from_a_read_only_folder_with_all_that_a_crash_left(laptop, elsewhere, left):
    game = laptop.create("kids", actions=[hands(p1=2)])
    if not left:
        laptop.meneur.close()
    # Only its owner may enter tmp_path.
    with tempfile.TemporaryDirectory() as name:
        folder, file = Path(name, "100% read #only?"), Path(name, "backup.zip")
        folder.mkdir()
        for suffix in ("", *left):
            Path(shutil.copy(laptop.folder / f"meneur.db{suffix}", folder)).chmod(0o444)
        folder.chmod(0o555)
        Path(name).chmod(0o777)
        before = {path: path.read_bytes() for path in folder.iterdir()}
        assert "Permission denied" in back_up_after(UNPRIVILEGED, folder / "backup.zip", folder).stderr
        done = back_up_after(UNPRIVILEGED, file, folder)
        assert (done.returncode, done.stderr) == (0, "")
        assert {path: path.read_bytes() for path in folder.iterdir()} == before
        elsewhere.upload("/data/restore", "backup", file.read_bytes())
    assert elsewhere.game(game.id).scores == [2, 0, 0, 0]


@posix
def test_a_backup_to_a_full_disk_names_the_cause_leaves_no_file_and_harms_none(laptop, tmp_path):
    laptop.create("kids")
    laptop.meneur.close()
    file = tmp_path / "backup.zip"
    done = back_up_after(FULL_DISK, file, laptop.folder)
    assert (done.returncode, done.stderr) == (1, f"Nothing was saved to {file}: File too large.\n")
    assert not file.exists()
    file.write_bytes(b"last week's")
    assert "File exists" in back_up_after(FULL_DISK, file, laptop.folder).stderr
    assert file.read_bytes() == b"last week's"
