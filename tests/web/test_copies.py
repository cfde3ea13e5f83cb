"""One game that arrives several times, by import or restore, is counted once."""

import json
import re

import pytest

from bench.server import record
from gm.service.groups import Member
from tests.laptop import NAMES, hands, words

WIN = hands(p1=8)
ZOE = {"type": "join", "player": {"id": "z", "name": "Zoé"}}


@pytest.fixture(params=[{}, {"started_at": "2026-01-02T20:00:00Z"}], ids=["new", "first release"])
def game(request, laptop):
    """One that comes with its date gets no uid, like those of the first release."""
    return laptop.create("kids", actions=[hands(p2=1)], **request.param)


def export(game):
    return game.laptop.web.get(f"{game.page}/record.json").data


def bring(laptop, file):
    return words(laptop.web.get(laptop.upload("/data/import", "record", file).location))


def backup(laptop):
    return laptop.web.get("/data/backup.zip").data


def restore(laptop, data, **form):
    return words(laptop.web.get(laptop.upload("/data/restore", "backup", data, **form).location))


def only_game(laptop):
    [game_id] = laptop.game_ids()
    return laptop.game(game_id)


def games_counted(laptop):
    return {row["games"] for row in laptop.web.get("/api/statistics").json}


def test_an_import_then_a_restore_give_one_game_with_its_half_entered_round(laptop, elsewhere, game):
    bring(elsewhere, export(game))
    game.act(ZOE, hands(z=2))
    game.tap({"hands.of.p2": "3"})
    told = restore(elsewhere, backup(laptop))
    assert "0 games added. 1 game brought up to date." in told and "takes up the round" in told
    assert only_game(elsewhere).actions == game.actions and "3 of 5" in only_game(elsewhere).text()
    assert "1 game already here, left alone" in restore(elsewhere, backup(laptop))
    game.act(WIN)
    restore(elsewhere, backup(laptop))
    restore(laptop, backup(elsewhere))
    assert games_counted(elsewhere) == games_counted(laptop) == {1} and len(laptop.game_ids()) == 1


def test_an_export_is_recognised_after_a_name_was_corrected_or_erased_or_the_game_moved(laptop, game):
    game.act(ZOE, WIN)
    file = export(game)
    laptop.web.post("/people/one?name=Léa", data={"new": "Léna"})
    laptop.web.post("/people/one?name=Zoé", data={"erase": "1"})
    laptop.web.post(f"{game.page}/move", data={"group": "CM1"})
    before = laptop.dump()
    assert "This game was already here." in bring(laptop, file) and laptop.dump() == before


@pytest.mark.parametrize("order", [1, -1])
def test_two_exports_made_a_round_apart_give_the_later_game(elsewhere, game, order):
    early = export(game)
    game.act(WIN)
    told = [bring(elsewhere, file) for file in [early, export(game)][::order]]
    assert only_game(elsewhere).actions == game.actions and games_counted(elsewhere) == {1}
    assert ("now up to date" in told[1]) == (order == 1)


def test_a_correction_made_since_an_export_is_kept_here_and_reaches_elsewhere_by_backup(
    laptop, elsewhere, game
):
    game.send("actions/1", "PUT", action=hands(p2=2))
    file = export(game)
    bring(elsewhere, file)
    game.send("actions/1", "PUT", action=hands(p3=1))
    assert "This game was already here." in bring(laptop, file)
    restore(elsewhere, backup(laptop))
    assert only_game(elsewhere).scores == only_game(laptop).scores == [0, 0, 1, 0]


@pytest.mark.parametrize("way", ["import", "restore"])
@pytest.mark.parametrize("ending", ["delete the first", "count both"])
def test_a_game_that_went_another_way_is_a_marked_copy_until_the_referee_decides(
    laptop, elsewhere, game, way, ending
):
    restore(elsewhere, backup(laptop))
    game.act(WIN)
    theirs = elsewhere.game(game.id)
    theirs.act(hands(p3=8))

    def arrive():
        return bring(laptop, export(theirs)) if way == "import" else restore(laptop, backup(elsewhere))

    assert "second copy, which is not counted" in arrive() and "second copy" not in arrive()
    [copy] = set(laptop.game_ids()) - {game.id}
    assert games_counted(laptop) == {1} and "second copy, not counted" in laptop.web.get("/history").text
    assert "Won by Inès" in laptop.web.get(f"/games/{copy}/copy").text
    laptop.web.post(f"{game.page}/delete" if ending == "delete the first" else f"/games/{copy}/copy")
    wins = {row["name"]: row["wins"] for row in laptop.web.get("/api/statistics").json}
    assert wins == {"Léa": int(ending == "count both"), "Inès": 1, "Marc": 0, "Tom": 0}


def test_tables_that_started_in_the_same_second_stay_apart(laptop, elsewhere):
    start = {"started_at": "2026-01-02T20:00:00Z", "actions": [WIN]}
    games = [laptop.create("kids", uid=uid, **start) for uid in ("a", "b")]
    games += [laptop.create("kids", names, **start) for names in (NAMES, ["Ana", "Bob", "Cléo", "Dan"])]
    assert all("The game is imported" in bring(elsewhere, export(game)) for game in games)
    assert "4 games already here" in restore(elsewhere, backup(laptop))


def test_a_file_without_a_date_that_the_first_release_imported_is_recognised(laptop):
    file = json.dumps(record("kids", NAMES, actions=[WIN])).encode()
    bring(laptop, file)
    with laptop.meneur.games.database.reading() as sql:
        assert sql.execute("SELECT origin FROM games").fetchone()[0] == "5b18e75a5b8dd87a22990c10e56a11f5"
    assert "This game was already here." in bring(laptop, file)


def test_a_half_entered_round_is_completed_from_a_newer_backup_and_never_overwritten(laptop, elsewhere, game):
    game.tap({"hands.of.p1": "1"})
    restore(elsewhere, backup(laptop))
    game.tap({"hands.of.p2": "2"})
    assert "takes up the round" in restore(elsewhere, backup(laptop))
    here = only_game(elsewhere)
    assert "3 of 4" in here.text()
    here.tap({"hands.of.p1": "0"})
    game.tap({"hands.of.p3": "1"})
    assert "the half-entered round differs" in restore(elsewhere, backup(laptop)) and "2 of 4" in here.text()


def test_a_restore_brings_groups_whole_and_follows_one_that_was_renamed(laptop, elsewhere):
    laptop.create("kids", group="CM1")
    laptop.meneur.groups.save_setup("CM1", [Member("Tom", "red"), Member("Ana")], "kids", {"absent": "Ana"})
    restore(elsewhere, backup(laptop))
    assert elsewhere.meneur.groups.listing() == laptop.meneur.groups.listing()
    elsewhere.web.post("/people/group?group=CM1", data={"new": "CM2"})
    later = laptop.create("kids", ["Tom", "Hugo"], group="CM1")
    restore(elsewhere, backup(laptop))
    [group] = elsewhere.meneur.groups.listing()
    assert [member.name for member in group.members] == ["Tom", "Ana", "Hugo"]
    assert elsewhere.game(later.id).get()["record"]["group"] == "CM2"


def test_a_restore_sent_twice_tells_what_the_first_one_did(laptop, elsewhere, game):
    once = re.search(r'name="once" value="(\w+)"', elsewhere.web.get("/data").text)[1]
    assert all("1 game added" in restore(elsewhere, backup(laptop), once=once) for _ in range(2))
