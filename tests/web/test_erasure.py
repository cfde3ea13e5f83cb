"""An erased name is in no byte of the data folder, and erasing takes nothing else."""

import errno
import io
import json
import os
import random
import sqlite3
import zipfile
from contextlib import closing

import pytest

from bench.server import record
from tests.laptop import FULL_MOVES, hands, words

ERASED, OTHERS = "Philomène", ["Max", "Zoé", "Tom"]
END = {"type": "end"}


def on_disk(laptop):
    """Every byte of the data folder, with its archives unpacked."""
    files = laptop.files()
    archives = [zipfile.ZipFile(io.BytesIO(data)) for data in files if data.startswith(b"PK")]
    return b"".join([*files, *(archive.read(name) for archive in archives for name in archive.namelist())])


def erase(laptop, group=None):
    return laptop.web.post("/people/one", query_string={"name": ERASED, "group": group}, data={"erase": "1"})


def imported(kind, *actions):
    """A record whose first player's id spells their name."""
    text = json.dumps(record(kind, [ERASED, *OTHERS], actions=[FULL_MOVES[kind], *actions]))
    return json.loads(text.replace('"p1"', '"philomene.r"'))


def create(laptop, written):
    return laptop.game(laptop.web.post("/api/games", json=written).json["id"])


def test_an_erased_name_leaves_a_half_entered_arrival_and_the_round_in_hand_stays(laptop):
    game = laptop.create("kids", ["Philomène", "Max", "Zoé"], actions=[hands(p1=1)])
    game.act({"type": "leave", "player": "p1"})
    game.tap({"word": "falot"})
    round_in_hand = game.state()["fields"]
    game.tap({"name": "Philomène"}, "add.join")
    assert "Philomène" in game.state("add.join")["fields"].values()

    assert laptop.web.post("/people/one?name=Philomène", data={"erase": "1"}).status_code == 303

    assert "hilom" not in game.view("add.join")["html"]
    assert b"hilom" not in on_disk(laptop)
    assert game.state()["fields"] == round_in_hand != {}


class History:
    """Random use of Meneur by one group, beside a game of another group that must lose nothing."""

    def __init__(self, laptop, seed):
        self.laptop, self.chance = laptop, random.Random(seed)
        self.group = self.chance.choice(["CE2", None])
        self.named = {"group": self.group} if self.group else {}
        self.games, self.backups, self.exports = [], [], []
        self.other = laptop.create("kids", OTHERS, group="Club", actions=[hands(p1=1)])
        self.other.tap({"word": "falot"})
        self.set_up()
        steps = [getattr(self, name) for name in vars(History) if not name.startswith("_")]
        for step in self.chance.choices(steps, k=14):
            step(self.chance.choice(self.games))

    def set_up(self, _=None):
        kind, form = self.chance.choice(
            [("dico", {}), ("maudit", {"first": ERASED}), ("kids", {"teams": "2"}), ("kids", {"absent": "0"})]
        )
        self.games.append(self.laptop.start(kind, name=[ERASED, *OTHERS], **form, **self.named))

    def set_up_with_no_group_then_move(self, _):
        self.games.append(self.laptop.start("dico", name=[ERASED, *OTHERS]))
        self.laptop.meneur.groups.move(self.games[-1].id, self.group)

    def import_with_telling_ids(self, _):
        written = imported(self.chance.choice(list(FULL_MOVES)))
        self.games.append(create(self.laptop, {**written, **self.named}))

    def arrive(self, _):
        self.games.append(self.laptop.create("kids", OTHERS, **self.named))
        self.games[-1].act({"type": "join", "player": {"id": "Philomène", "name": ERASED}})
        self.games[-1].act(hands(**{"Philomène": 2}))

    def half_enter_an_arrival(self, game):
        self.chance.choice([game, self.other]).order(
            "tap", "add.join", fields={"name": f"{ERASED.upper()} B."}
        )

    def half_enter_a_round(self, game):
        first, second, *_ = (player["id"] for player in game.get()["record"]["players"])
        game.order("tap", fields={"step": "vote", f"hands.of.{first}": "1", f"vote.{second}": first})

    def undo(self, game):
        game.send("undo")

    def end(self, game):
        game.send("actions", action=END)

    def rematch(self, game):
        self.end(game)
        self.laptop.web.post(f"{game.page}/rematch")

    def back_up(self, game):
        self.backups.append(self.laptop.meneur.backups.export())
        self.exports.append(self.laptop.web.get(f"{game.page}/record.json").data)

    def restart(self, _):
        for name in self.laptop.meneur.backups.automatic():
            os.utime(self.laptop.folder / name, (0, 0))
        self.laptop.restart()


def standings(laptop):
    return {game: list(laptop.game(game).get()["report"]["players"].values()) for game in laptop.game_ids()}


@pytest.mark.parametrize("seed", range(12))
def test_after_any_history_an_erased_name_is_in_no_byte_and_nothing_else_is_lost(laptop, seed):
    history = History(laptop, seed)
    history.back_up(history.games[-1])
    before, round_in_hand = standings(laptop), history.other.state()["fields"]
    assert b"hilom" in on_disk(laptop)

    assert erase(laptop, history.group).status_code == 303

    assert b"hilom" not in on_disk(laptop).lower()
    assert laptop.meneur.backups.automatic()
    for backup in history.backups:
        assert laptop.upload("/data/restore", "backup", backup).status_code == 303
    for export in history.exports:
        assert "known=" in laptop.upload("/data/import", "record", export).location
    laptop.restart()
    assert b"hilom" not in on_disk(laptop).lower()
    assert (standings(laptop), history.other.state()["fields"]) == (before, round_in_hand)
    assert laptop.meneur.groups.people(history.group) == sorted(OTHERS)


@pytest.mark.parametrize("seed", range(12, 15))
def test_after_any_history_an_erased_group_is_in_no_byte(laptop, seed):
    history = History(laptop, seed)
    laptop.meneur.groups.erase(history.group)
    assert b"hilom" not in on_disk(laptop).lower()
    assert laptop.game_ids() == [history.other.id]


def test_a_replaced_id_keeps_the_half_entered_round_the_seat_and_the_undo(laptop):
    game = create(laptop, imported("dico"))
    game.do("phones", on=True)
    game.phone("philomene.r")
    game.tap({"vote.philomene.r": "p2", "vote.p2": "philomene.r"})
    game.tap({"player": "p3"}, "add.leave")
    erase(laptop)
    assert game.state()["fields"].items() >= {"vote.erased-1": "p2", "vote.p2": "erased-1"}.items()
    assert list(laptop.meneur.games.get(game.id).seats) == ["erased-1"]
    assert game.state("add.leave")["fields"]["player"] == "p3"
    game.do("undo")
    assert b"hilom" not in on_disk(laptop)


def test_a_name_that_waits_in_a_lobby_is_erased(laptop):
    laptop.create("kids", [ERASED, *OTHERS])
    game = laptop.create("dico", OTHERS)
    laptop.meneur.games.change(game.id, lambda old: old.with_settings(newcomers={"a": ERASED, "b": "Oscar"}))
    erase(laptop)
    assert laptop.meneur.games.get(game.id).settings.newcomers == {"b": "Oscar"}


@pytest.mark.parametrize("whole_class", [True, False])
def test_a_set_up_form_from_before_an_erasure_does_not_store_the_name_again(laptop, whole_class):
    form = {"name": [ERASED, *OTHERS], "group": "CE2"}
    laptop.start("kids", **form)
    laptop.meneur.groups.erase("CE2") if whole_class else erase(laptop, "CE2")
    form["member"] = form["name"]
    reloaded = laptop.web.post("/new/kids", data=form, headers={"HX-Request": "true"})
    started = laptop.web.post("/new/kids", data=form)
    assert "erased on another page" in words(started)
    assert "hilom" not in reloaded.text + started.text and b"hilom" not in on_disk(laptop)
    assert ("CE2" in started.text, "Zoé" in started.text) == (not whole_class, not whole_class)


def test_the_page_names_the_other_groups_where_the_name_will_stay(laptop):
    for group in ("CE2", "Club"):
        laptop.create("kids", [ERASED, *OTHERS], group=group)
    assert "where it will stay: Club" in words(laptop.web.get(f"/people/one?group=CE2&name={ERASED}"))


def with_an_older_backup(laptop):
    laptop.create("kids", [ERASED, *OTHERS])
    laptop.meneur.backups.take_if_due()
    [name] = laptop.meneur.backups.automatic()
    return (laptop.folder / name).rename(laptop.folder / "meneur-automatic-2020-01-01-000000.zip")


def check_that_it_finishes_later(laptop, refused, older):
    assert "not yet from the disk" in words(refused) and older.exists()
    assert "An erasure is not finished" in words(laptop.web.get("/data"))
    laptop.meneur.backups.take_if_due()
    assert b"hilom" not in on_disk(laptop) and len(laptop.meneur.backups.automatic()) == 1
    assert "An erasure is not finished" not in words(laptop.web.get("/data"))


def test_an_erasure_beside_a_reader_says_that_it_is_not_finished(laptop):
    older = with_an_older_backup(laptop)
    with closing(sqlite3.connect(laptop.folder / "meneur.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        refused = erase(laptop)
    check_that_it_finishes_later(laptop, refused, older)


def test_an_erasure_with_no_room_for_a_new_backup_keeps_the_old_ones(laptop, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    older = with_an_older_backup(laptop)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        refused = erase(laptop)
    check_that_it_finishes_later(laptop, refused, older)
