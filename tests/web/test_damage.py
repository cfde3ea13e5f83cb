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

from gm.lists import Card
from gm.service.meneur import Meneur, backup_of
from gm.store import groups
from gm.store.database import Database
from tests.laptop import LOCKED, Laptop, hands, words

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


def home(laptop):
    return words(laptop.web.get("/"))


def add_list(laptop, deck, size=3):
    cards = [Card(f"mot{n}", f"la définition {n} de {deck}", None) for n in range(size)]
    laptop.meneur.decks.create(deck, f"Liste {deck}", cards)


def furnish(laptop):
    """Puts something in every table that a warning speaks of, and has it backed up."""
    fill(laptop, 3)
    laptop.create("kids", group="CM1").tap({"hands.of.p1": "2"})
    add_list(laptop, "short")
    add_list(laptop, "long", 200)
    with laptop.meneur.games.database.writing() as sql:
        groups.save_setup(sql, "CE2", [groups.Member("Philomène"), groups.Member("Max")], "kids", {})
    laptop.restart()


def belongings(meneur):
    with meneur.games.database.reading() as sql:
        queries = {
            "games": "SELECT id, version FROM games",
            "decks": "SELECT id, CAST(cards AS BLOB) FROM decks",
            "groups": "SELECT key FROM groups",
            "members": "SELECT group_key, name FROM members",
            "drafts": "SELECT * FROM drafts",
        }
        return {table: set(map(tuple, sql.execute(query))) for table, query in queries.items()}


def strike(laptop, *trees):
    """Zeroes the first page of these tables or indexes while Meneur is stopped."""
    laptop.meneur.close()
    with closing(sqlite3.connect(laptop.folder / "meneur.db")) as sql:
        roots = dict(sql.execute("SELECT name, rootpage FROM sqlite_master"))
    for tree in trees:
        zero(laptop.folder, roots[tree])
    laptop.restart()


def garble(laptop, deck, noise=b"\0\0"):
    with laptop.meneur.games.database.writing() as sql:
        sql.execute(
            "UPDATE decks SET cards = replace(cards, 'mot1', CAST(? AS TEXT)) WHERE id = ?", (noise, deck)
        )


OFFER = "Get back what is missing"


def everything_in(folder):
    for path in filter(Path.is_file, folder.rglob("*")):
        if path.suffix not in LOCKED:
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
    lost = len(games) - len(laptop.game_ids())
    assert str(aside) in words(laptop.web.get("/data")) and f"{lost} games are lost." in home(laptop)
    assert "damaged" not in laptop.visitor().get(laptop.game(laptop.game_ids()[0]).watch + "/recap").text
    [automatic] = laptop.meneur.backups.automatic()
    laptop.web.post("/data/restore/automatic", data={"file": automatic})
    laptop.web.post("/data/damage")
    assert set(laptop.game_ids()) == games and "damaged" not in laptop.web.get("/").text
    assert laptop.web.post("/data/restore/automatic", data={"file": "meneur.db"}).status_code == 404


def test_whichever_page_is_zeroed_each_loss_is_told_and_the_offered_backup_makes_it_good(laptop, tmp_path):
    furnish(laptop)
    before = belongings(laptop.meneur)
    laptop.meneur.close()
    for page in range(1, (laptop.folder / "meneur.db").stat().st_size // PAGE + 1):
        folder = shutil.copytree(laptop.folder, tmp_path / str(page))
        zero(folder, page)
        with closing(Meneur(folder)) as meneur:
            if not meneur.repairs.damage:
                # SQLite cannot see damage within a text, which then shows on the list itself.
                assert belongings(meneur) == before or meneur.decks.damaged_name("long"), page
                continue
            loss, after = meneur.repairs.damage.loss, belongings(meneur)
            gone = {table: before[table] - after[table] for table in before}
            for table, told in (
                ("games", len(loss.games)),
                ("decks", len(loss.decks)),
                ("groups", loss.groups),
            ):
                assert told == len(gone[table]) or (told < len(gone[table]) and table in loss.uncounted), page
            assert not gone["members"] or loss.rosters or gone["groups"], page
            assert not gone["drafts"] or loss.rounds or gone["games"], page
            assert bool(meneur.backups.offered()) == any(gone.values()), page
            if any(gone.values()):
                meneur.backups.restore_offered()
                assert belongings(meneur) == before and not meneur.repairs.damage.incomplete, page


@pytest.mark.parametrize(
    ("trees", "told"),
    [
        (["decks"], "4 games were saved. 2 word lists are lost."),
        (["decks", "sqlite_autoindex_decks_1"], "Word lists may be lost: Meneur cannot tell how many."),
        (["games", "sqlite_autoindex_games_1"], "At least 4 games are lost."),
        (["groups"], "1 group is lost."),
        (["members"], "Names may be missing from 2 groups."),
        (["drafts"], "In 1 game, the round in progress may have to be entered again."),
        (["games_by_date"], "Nothing was found to be missing."),
    ],
)
def test_the_warning_says_what_is_lost(laptop, trees, told):
    furnish(laptop)
    strike(laptop, *trees)
    assert told in home(laptop)


def test_a_page_that_went_back_in_time_costs_its_games_rather_than_their_last_rounds(laptop):
    game = laptop.create("kids", actions=[hands(p1=1)])
    laptop.restart()
    page, before = page_holding(laptop.folder, b'"slips"'), (laptop.folder / "meneur.db").read_bytes()
    game.act(hands(p1=1))
    laptop.meneur.close()
    with (laptop.folder / "meneur.db").open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(before[(page - 1) * PAGE : page * PAGE])
    laptop.restart()
    laptop.meneur.backups.export()
    assert "1 game is lost." in home(laptop)


@pytest.mark.parametrize("column", ["log.actions", "games.settings"])
def test_a_game_whose_text_is_garbled_is_told_lost_and_the_offered_backup_has_it(laptop, column):
    games, (table, name) = fill(laptop, 3), column.split(".")
    laptop.restart()
    with laptop.meneur.games.database.writing() as sql:
        sql.execute(
            f"UPDATE {table} SET {name} = '[{{' WHERE {'game' if table == 'log' else 'id'} = ?", [min(games)]
        )
    strike(laptop, "games_by_date")
    assert "2 games were saved. 1 game is lost." in home(laptop) and OFFER in home(laptop)
    laptop.meneur.backups.restore_offered()
    assert [laptop.game(game_id).scores for game_id in games] == [[3, 8, 0, 0]] * 3


def test_a_database_cut_down_to_nothing_is_not_taken_for_a_new_one(laptop):
    furnish(laptop)
    laptop.meneur.close()
    (laptop.folder / "meneur.db").write_bytes(b"")
    laptop.restart()
    assert "Games may be lost: Meneur cannot tell how many." in home(laptop) and OFFER in home(laptop)


def test_a_warning_stored_by_an_earlier_release_still_shows(laptop):
    laptop.meneur.games.database.prefer("damage", '{"file":"aside.db","games_kept":3,"games_lost":0}')
    laptop.restart()
    assert "3 games were saved." in home(laptop) and "Word lists may be lost" in home(laptop)


def test_one_tap_restores_the_backup_from_before_the_damage_and_keeps_all_that_is_newer(laptop):
    furnish(laptop)
    [taken] = laptop.folder.glob("meneur-automatic-*")
    os.utime(taken.rename(laptop.folder / "meneur-automatic-2020-01-01-100000.zip"), (1e9, 1e9))
    (laptop.folder / "meneur-automatic-2020-01-02-100000.zip").write_bytes(b"the disk took this one too")
    os.utime(laptop.folder / "meneur-automatic-2020-01-02-100000.zip", (1e9, 1e9))
    [playing] = laptop.meneur.history.page(9, in_progress=True).games
    laptop.game(playing.id).act(hands(p1=1))
    laptop.game(playing.id).tap({"hands.of.p2": "1"})
    fill(laptop, 1)
    add_list(laptop, "newer")
    before = belongings(laptop.meneur)
    strike(laptop, "decks")
    assert len(laptop.meneur.backups.automatic()) == 3 and OFFER in home(laptop)
    done = words(laptop.web.post("/data/damage/restore", follow_redirects=True))
    assert "2 word lists added." in done and "1 word list is lost." in done and OFFER not in done
    assert belongings(laptop.meneur) == {**before, "decks": {d for d in before["decks"] if d[0] != "newer"}}
    assert laptop.web.post("/data/damage/restore").status_code == 409


def test_a_game_deleted_on_purpose_is_no_reason_to_offer_a_backup(laptop):
    furnish(laptop)
    laptop.web.post(f"/games/{laptop.game_ids()[0]}/delete")
    strike(laptop, "games_by_date")
    assert "3 games were saved." in home(laptop) and OFFER not in home(laptop)


def test_new_damage_adds_to_a_warning_that_still_shows(laptop):
    furnish(laptop)
    before = belongings(laptop.meneur)
    strike(laptop, "decks")
    strike(laptop, "members")
    assert "2 word lists are lost. Names may be missing" in home(laptop)
    laptop.web.post("/data/damage/restore")
    assert belongings(laptop.meneur) == before


def test_the_offered_backup_brings_back_no_erased_name(laptop):
    furnish(laptop)
    laptop.meneur.groups.erase_person("CE2", "Philomène", "Anonymous")
    strike(laptop, "members")
    assert laptop.web.post("/data/damage/restore").status_code == 303
    names = {name for _, name in belongings(laptop.meneur)["members"]}
    assert "Max" in names and "Philomène" not in names


@pytest.mark.parametrize("trees", [["members"], ["members", "preferences"]])
def test_damage_during_an_erasure_offers_no_backup_and_deletes_none_until_told(laptop, monkeypatch, trees):
    furnish(laptop)
    with monkeypatch.context() as patch:
        patch.setattr(Database, "scrub", lambda self: (laptop.folder / "full" / "disk").touch())
        laptop.web.post("/people/one?group=CE2&name=Philomène", data={"erase": "1"})
    strike(laptop, *trees)
    assert "Names may be missing" in home(laptop) and OFFER not in home(laptop)
    assert laptop.web.post("/data/damage/restore").status_code == 409
    assert "still hold the erased name" in words(laptop.web.get("/data"))
    assert any(b"hilom" in content for content in everything_in(laptop.folder))
    laptop.web.post("/data/damage")
    assert not any(b"hilom" in content for content in everything_in(laptop.folder))


@pytest.mark.parametrize("noise", [b"\0\0", b"\xff\xfe"], ids=["not JSON", "not UTF-8"])
def test_a_damaged_list_takes_down_no_page_and_can_be_deleted(laptop, elsewhere, noise):
    add_list(laptop, "bad")
    add_list(laptop, "good")
    answers = {"name": ["Léa", "Marc", "Tom"], "cards": "bad"}
    game = laptop.start("kids", **answers)
    garble(laptop, "bad", noise)
    assert "Liste bad Damaged list" in words(laptop.web.get("/decks"))
    for path in ("", "/cards", "/cards.csv", "/print"):
        page = laptop.web.get(f"/decks/bad{path}", follow_redirects=True)
        assert page.status_code == 200 and "This word list is damaged" in page.text
    assert "Liste bad" not in laptop.web.get("/new/kids?cards=bad").text
    assert laptop.start("kids", **answers).view()["html"] and game.do("draw")["html"]
    backup = laptop.web.get("/data/backup.zip").data
    told = words(elsewhere.web.get(elsewhere.upload("/data/restore", "backup", backup).location))
    assert "1 word list added." in told and "1 word list is damaged in the backup" in told
    assert "No automatic backup holds" in laptop.web.post("/decks/bad/damaged", data={"recover": "1"}).text
    laptop.web.post("/decks/bad", data={"delete": "1"}, follow_redirects=True)
    assert [deck.id for deck in laptop.meneur.decks.listing()] == ["good"]


@pytest.mark.parametrize("way", ["file", "tap"])
def test_a_damaged_list_is_replaced_by_a_backups(laptop, way):
    furnish(laptop)
    before, backup = belongings(laptop.meneur), laptop.web.get("/data/backup.zip").data
    garble(laptop, "short", b"\xff")
    if way == "file":
        laptop.upload("/data/restore", "backup", backup)
    else:
        laptop.web.post("/decks/short/damaged", data={"recover": "1"})
    assert belongings(laptop.meneur) == before


def test_a_file_that_cannot_be_read_at_all_is_set_aside_too(laptop):
    laptop.meneur.close()
    (laptop.folder / "meneur.db").write_bytes(b"not a database" * 100)
    laptop.restart()
    [aside] = laptop.folder.glob("meneur-damaged-*")
    assert aside.name in laptop.web.get("/data").text and laptop.create("kids").scores == [0] * 4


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
