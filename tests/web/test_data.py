import csv
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec
import pytest

from gm.games.dico.model import BoardCard
from gm.lists import make_card
from gm.play.changes import describe_cards
from gm.store import schema
from tests.laptop import FULL_MOVES, ROUND, Laptop, hands, words

FORMATS = sorted((Path(__file__).parents[1] / "formats").iterdir())
# An export spells out every option, those that the file predates included.
NEWER_OPTIONS = {"kids": {"hands": "player"}}


def restore(laptop, data):
    return laptop.upload("/data/restore", "backup", data)


def repacked(backup, tmp_path, statement):
    path, packed = tmp_path / "changed.db", io.BytesIO()
    path.write_bytes(zipfile.ZipFile(io.BytesIO(backup)).read("meneur.db"))
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        sql.execute(statement)
    with zipfile.ZipFile(packed, "w") as archive:
        archive.write(path, "meneur.db")
    return packed.getvalue()


@pytest.mark.parametrize("kind", FULL_MOVES)
def test_an_exported_game_imports_elsewhere_whole_and_only_once(laptop, elsewhere, kind):
    game = laptop.create(kind, cards=[{"at": [1, 2], "word": "Falot"}], actions=[FULL_MOVES[kind]])
    file = laptop.web.get(f"{game.page}/record.json").data
    answers = [
        server.upload("/data/import", "record", file).location for server in (elsewhere, elsewhere, laptop)
    ]
    assert [answer.split("?")[1].split("=")[0] for answer in answers] == ["imported", "known", "known"]
    [copy] = elsewhere.game_ids()
    assert all(elsewhere.game(copy).get()[part] == game.get()[part] for part in ("record", "report"))


def test_a_refused_import_names_the_action(laptop):
    file = json.dumps(
        {**laptop.create("dico").get()["record"], "actions": [ROUND, {"type": "slow"}]}
    ).encode()
    assert "Action 2: This is malformed" in words(laptop.upload("/data/import", "record", file))
    assert len(laptop.game_ids()) == 1


@pytest.mark.parametrize(("excel", "separator"), [("fr", ";"), ("en", ",")])
def test_results_open_in_excel_and_names_stay_text(laptop, excel, separator):
    laptop.create("kids", ["=1+1", "Bob 🐺", '<b>Zoé;,"', "007"], actions=[hands(p2=8)])
    data = laptop.web.get(f"/data/results.csv?excel={excel}").data
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))
    assert data.startswith(b"\xef\xbb\xbf")
    assert [row[3:7] for row in rows] == [
        ["Player", "Rank", "Win", "Score"],
        ["'=1+1", "2", "0", "0"],
        ["Bob 🐺", "1", "1", "8"],
        ['<b>Zoé;,"', "2", "0", "0"],
        ["'007", "2", "0", "0"],
    ]


@pytest.mark.parametrize(
    ("query", "start"), [("lang=fr", "Date;"), ("lang=en", "Date,"), ("lang=fr&excel=en", "Date,")]
)
def test_the_results_follow_the_pages_language_unless_the_link_says_otherwise(laptop, query, start):
    assert laptop.web.get(f"/data/results.csv?{query}").data.decode("utf-8-sig").startswith(start)


def test_a_backup_taken_in_mid_round_restores_everything_and_only_adds(laptop, elsewhere):
    done, going = laptop.create("kids", actions=[hands(p1=8)]), laptop.create("kids", actions=[hands(p1=1)])
    going.tap({"hands.of.p2": "3"})
    laptop.meneur.decks.create("d", "Mer", [make_card("drisse", "Une corde.", "")])
    theirs = elsewhere.create("dico")
    backup = laptop.web.get("/data/backup.zip").data
    assert restore(elsewhere, backup).location == "/data?games=2&decks=1"
    assert restore(elsewhere, backup).location == "/data?games=0&kept=2&decks_kept=1"
    assert set(elsewhere.game_ids()) == {done.id, going.id, theirs.id}
    assert elsewhere.game(going.id).get() == going.get() and "3 of 4" in elsewhere.game(going.id).text()
    assert elsewhere.meneur.decks.get("d") == laptop.meneur.decks.get("d")
    assert "Won by Léa" in elsewhere.web.get("/history").text


def test_an_older_backup_changes_nothing_and_a_diverging_one_comes_in_beside(laptop, elsewhere):
    game = laptop.create("kids")
    early = laptop.web.get("/data/backup.zip").data
    restore(elsewhere, early)
    game.act(hands(p1=1))
    elsewhere.game(game.id).act(hands(p2=2))
    before = laptop.dump()
    restore(laptop, early)
    assert laptop.dump() == before
    for _ in range(2):
        restore(laptop, elsewhere.web.get("/data/backup.zip").data)
    assert [laptop.game(each).scores for each in laptop.game_ids()] == [[0, 2, 0, 0], [1, 0, 0, 0]]


def test_a_game_played_on_elsewhere_catches_up_counts_once_and_keeps_its_names_here(laptop, elsewhere):
    game = laptop.create("kids", actions=[hands(p1=1)])
    restore(elsewhere, laptop.web.get("/data/backup.zip").data)
    elsewhere.web.post("/people/one?name=Léa", data={"erase": "1"})
    game.act({"type": "join", "player": {"id": "z", "name": "Zoé"}}, hands(z=8))
    for _ in range(2):
        restore(elsewhere, laptop.web.get("/data/backup.zip").data)
        game.do("undo")
        game.do("redo")
    assert elsewhere.game_ids() == [game.id] and elsewhere.game(game.id).scores == [1, 0, 0, 0, 8]
    wins = {row.name: (row.games, row.wins) for row in elsewhere.meneur.history.statistics()}
    assert wins == {"Zoé": (1, 1), "Marc": (1, 0), "Inès": (1, 0), "Tom": (1, 0)}
    assert elsewhere.game(game.id).send("undo").status_code == 200


def test_a_team_changed_here_and_an_arrival_there_both_survive_a_restore(laptop, elsewhere):
    game = laptop.create("kids")
    restore(elsewhere, laptop.web.get("/data/backup.zip").data)
    elsewhere.web.post(f"{game.page}/players", data={"version": 1, "members.1": "Max"})
    game.act({"type": "join", "player": {"id": "z", "name": "Zoé"}})
    restore(elsewhere, laptop.web.get("/data/backup.zip").data)
    [both] = (elsewhere.game(each).get()["record"] for each in elsewhere.game_ids())
    assert (both["actions"], both["players"][0]["team_members"]) == (game.actions, ["Max"])


def test_cards_described_since_the_last_restore_are_added(laptop, elsewhere):
    game = laptop.create("dico")
    restore(elsewhere, laptop.web.get("/data/backup.zip").data)
    for server, square, word in ((laptop, (1, 1), "Falot"), (elsewhere, (2, 1), "Aronde")):
        server.meneur.games.change(game.id, partial(describe_cards, cards=(BoardCard(at=square, word=word),)))
    restore(elsewhere, laptop.web.get("/data/backup.zip").data)
    assert [card["word"] for card in elsewhere.game(game.id).get()["record"]["cards"]] == ["Falot", "Aronde"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data, _: b"", "damaged"),
        (lambda data, _: data[: len(data) // 2], "damaged"),
        (lambda data, _: data[:700] + bytes([data[700] ^ 1]) + data[701:], "damaged"),
        (lambda data, _: data.replace(b"meneur.db", b"others.db"), "not a Meneur backup"),
        (lambda data, tmp: repacked(data, tmp, "PRAGMA user_version = 999"), "newer Meneur"),
        (lambda data, tmp: repacked(data, tmp, "PRAGMA application_id = 1"), "not made by Meneur"),
        (lambda data, tmp: repacked(data, tmp, "DROP TABLE seats"), "damaged"),
    ],
)
def test_a_damaged_or_newer_backup_is_refused_whole(laptop, elsewhere, tmp_path, spoil, cause):
    laptop.create("kids")
    before = elsewhere.dump()
    response = restore(elsewhere, spoil(laptop.web.get("/data/backup.zip").data, tmp_path))
    assert response.status_code == 422 and "Nothing was restored" in response.text and cause in response.text
    assert elsewhere.dump() == before


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
@pytest.mark.parametrize("way", ["database", "backup", "records"])
def test_what_each_released_format_stored_still_opens_whole(laptop, tmp_path, folder, way):
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    if way == "database":
        zipfile.ZipFile(folder / "backup.zip").extractall(tmp_path / "old")
        laptop = Laptop(tmp_path / "old")
    elif way == "backup":
        restore(laptop, (folder / "backup.zip").read_bytes())
    for game, report in expected["reports"].items():
        file = (folder / f"{game}.json").read_bytes()
        if way == "records":
            game = laptop.upload("/data/import", "record", file).location.split("=")[1]
        opened = laptop.game(game)
        stored = json.loads(file)
        stored["options"] = NEWER_OPTIONS.get(stored["game"], {}) | stored["options"]
        assert (opened.get()["record"], opened.get()["report"]) == (stored, report)
        assert laptop.web.get(opened.page).status_code == 200
    if way != "records":
        assert expected["draft"]["shows"] in laptop.game(expected["draft"]["game"]).text()
        assert [card.word for card in laptop.meneur.decks.get("sea").cards] == expected["deck"]
    if way != "records" and "groups" in expected:
        assert json.loads(msgspec.json.encode(laptop.meneur.groups.listing())) == expected["groups"]
    if "statistics" in expected:
        assert laptop.web.get("/api/statistics").json == expected["statistics"]
    laptop.meneur.close()


def test_a_migration_runs_on_databases_and_backups_and_a_failed_one_changes_nothing(laptop, monkeypatch):
    game = laptop.create("kids", actions=[hands(p1=1)])
    backup, released = laptop.web.get("/data/backup.zip").data, list(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, "DELETE FROM log; SELECT * FROM nowhere;"])
    with pytest.raises(Exception, match="nowhere"):
        laptop.restart()
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, "ALTER TABLE games ADD COLUMN place TEXT;"])
    laptop.restart()
    assert game.scores == [1, 0, 0, 0]
    laptop.web.post(f"{game.page}/delete")
    restore(laptop, backup)
    assert game.scores == [1, 0, 0, 0]
