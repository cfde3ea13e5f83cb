"""Damaged files, automatic backups, and what an erasure leaves on the disk."""

import io
import os
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from gm.service.meneur import Meneur, backup_of
from gm.store.database import Database
from tests.laptop import Laptop, hands, words

PAGE = 4096
RELEASED = Path(__file__).parents[1] / "formats" / "1" / "backup.zip"


def fill(laptop, count=40):
    return {laptop.create("kids", actions=[hands(p1=3), hands(p2=8)], group="CM1").id for _ in range(count)}


def zero(folder, page):
    with (folder / "meneur.db").open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


def page_holding(folder, text):
    """A late one, which is a leaf."""
    return (folder / "meneur.db").read_bytes().rindex(text) // PAGE + 1


def spoil_while_running(laptop, text=b'"slips"'):
    laptop.restart()
    laptop.meneur.games.database.scrub()
    zero(laptop.folder, page_holding(laptop.folder, text))
    with laptop.meneur.games.database.reading() as sql:
        sql.execute("PRAGMA shrink_memory")


def everything_in(folder):
    for path in filter(Path.is_file, folder.rglob("*")):
        yield zipfile.ZipFile(path).read("meneur.db") if path.suffix == ".zip" else path.read_bytes()


def test_whichever_page_is_zeroed_meneur_starts_and_every_game_is_whole_or_told_lost(laptop, tmp_path):
    games = fill(laptop, 16)
    laptop.meneur.close()
    for page in range(2, (laptop.folder / "meneur.db").stat().st_size // PAGE + 1):
        folder = shutil.copytree(laptop.folder, tmp_path / str(page))
        zero(folder, page)
        with closing(Meneur(folder)) as meneur:
            kept = [meneur.games.get(summary.id) for summary in meneur.history.page(100).games]
            assert all(game.report["winners"] == ["p2"] and len(game.play.steps) == 2 for game in kept)
            assert {row.games for row in meneur.history.statistics()} <= {len(kept)}, page
            damage = meneur.repairs.damage
            assert len(kept) == (damage.games_kept if damage else len(games)), page
            assert backup_of(folder)[1]


def test_a_damaged_file_is_set_aside_and_an_automatic_backup_brings_the_rest_back(laptop):
    games = fill(laptop)
    laptop.restart()
    laptop.meneur.close()
    zero(laptop.folder, page_holding(laptop.folder, b'"slips"'))
    before = (laptop.folder / "meneur.db").read_bytes()
    laptop.restart()
    [aside] = laptop.folder.glob("meneur-damaged-*")
    assert aside.read_bytes() == before and 0 < len(laptop.game_ids()) < len(games)
    laptop.restart()
    assert str(aside) in words(laptop.web.get("/")) and "restore a backup" in words(laptop.web.get("/"))
    assert "damaged" not in laptop.visitor().get(laptop.game(laptop.game_ids()[0]).watch + "/recap").text
    [automatic] = laptop.meneur.backups.automatic()
    laptop.web.post("/data/restore/automatic", data={"file": automatic})
    laptop.web.post("/data/damage")
    assert set(laptop.game_ids()) == games and "damaged" not in laptop.web.get("/").text
    assert laptop.web.post("/data/restore/automatic", data={"file": "meneur.db"}).status_code == 404


def test_a_file_that_cannot_be_read_at_all_is_set_aside_too(laptop):
    laptop.meneur.close()
    (laptop.folder / "meneur.db").write_bytes(b"not a database" * 100)
    laptop.restart()
    [aside] = laptop.folder.glob("meneur-damaged-*")
    assert aside.name in laptop.web.get("/").text and laptop.create("kids").scores == [0] * 4


def test_a_damaged_database_of_the_first_release_is_salvaged_then_migrated(laptop, tmp_path):
    zipfile.ZipFile(RELEASED).extractall(tmp_path / "old")
    with closing(sqlite3.connect(tmp_path / "old" / "meneur.db")) as sql:
        [page] = sql.execute("SELECT rootpage FROM sqlite_master WHERE name = 'results'").fetchone()
    zero(tmp_path / "old", page)
    old = Laptop(tmp_path / "old")
    assert len(old.game_ids()) == 3 and "Won by Inès" in old.web.get("/history").text
    old.meneur.close()


def test_damage_met_by_a_backup_is_told_first_and_the_backup_then_restores(laptop, elsewhere):
    fill(laptop)
    spoil_while_running(laptop)
    assert "set aside" in laptop.web.get("/data/backup.zip", follow_redirects=True).text
    elsewhere.upload("/data/restore", "backup", laptop.web.get("/data/backup.zip").data)
    assert elsewhere.game_ids() == laptop.game_ids() != []


def test_damage_met_in_play_is_named_once_and_the_other_games_go_on(laptop):
    games = fill(laptop)
    spoil_while_running(laptop)
    answers = [laptop.web.get(f"/api/games/{game_id}") for game_id in games]
    [told] = [answer.json["error"]["message"] for answer in answers if answer.status_code == 500]
    assert "meneur-damaged-" in told
    assert laptop.game(laptop.game_ids()[0]).send("undo").status_code == 200


def test_a_good_backup_is_restored_over_damage(laptop):
    games, backup = fill(laptop), laptop.web.get("/data/backup.zip").data
    spoil_while_running(laptop)
    assert laptop.upload("/data/restore", "backup", backup).status_code == 303
    assert [laptop.game(game_id).scores for game_id in games] == [[3, 8, 0, 0]] * len(games)


def test_a_game_that_no_longer_opens_is_replaced_by_the_backups(laptop):
    [game_id], backup = fill(laptop, 1), laptop.web.get("/data/backup.zip").data
    with laptop.meneur.games.database.writing() as sql:
        sql.execute("UPDATE log SET actions = '[{'")
    laptop.restart()
    assert "further=1" in laptop.upload("/data/restore", "backup", backup).location
    assert laptop.game(game_id).scores == [3, 8, 0, 0]


def test_the_database_that_safari_takes_out_of_a_backup_is_restored(laptop, elsewhere):
    games = fill(laptop, 2)
    unzipped = zipfile.ZipFile(io.BytesIO(laptop.web.get("/data/backup.zip").data)).read("meneur.db")
    assert elsewhere.upload("/data/restore", "backup", unzipped[:-PAGE]).status_code == 422
    elsewhere.upload("/data/restore", "backup", unzipped)
    assert set(elsewhere.game_ids()) == games


def test_automatic_backups_are_taken_between_games_and_a_few_days_are_kept(laptop):
    laptop.web.get("/").close()
    assert laptop.meneur.backups.automatic() == {}
    fill(laptop, 1)
    old = [f"meneur-automatic-2020-01-0{day}-{hour}0000.zip" for day in range(1, 8) for hour in (10, 20)]
    for name in old:
        (laptop.folder / name).touch()
        os.utime(laptop.folder / name, (0, 0))
    for _ in range(2):
        laptop.web.get("/").close()
    assert list(laptop.meneur.backups.automatic())[1:] == old[:-9:-2]


@pytest.mark.parametrize("crash", [False, True])
def test_an_erased_name_leaves_backups_damaged_files_and_a_killed_restores_leftovers(
    laptop, monkeypatch, crash
):
    laptop.create("kids", ["Philomène", "Max"])
    (laptop.folder / "tmpabcd_123").mkdir()
    for left in ("tmpabcd_123/meneur.db", "meneur-damaged-2020-01-01-100000.db", "meneur-backup.partial"):
        (laptop.folder / left).write_bytes(b"Philomene")
    laptop.restart()
    with monkeypatch.context() as patch:
        if crash:
            patch.setattr(Database, "scrub", lambda self: (laptop.folder / "full" / "disk").touch())
        answer = laptop.web.post("/people/one?name=Philomène", data={"erase": "1"})
    if crash:
        assert "not yet from the disk" in answer.text
        laptop.restart()
    assert len(laptop.meneur.backups.automatic()) == 1
    assert not any(b"hilom" in content for content in everything_in(laptop.folder))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not replace open files")
def test_a_file_put_in_the_databases_place_during_play_is_left_alone(laptop, elsewhere):
    game = laptop.create("kids")
    (laptop.folder / "other").write_bytes(b"someone else's")
    (laptop.folder / "other").replace(laptop.folder / "meneur.db")
    assert "was replaced" in game.send("actions", action=hands(p1=1)).json["error"]["message"]
    elsewhere.upload("/data/restore", "backup", laptop.web.get("/data/backup.zip").data)
    assert elsewhere.game_ids() == [game.id]
