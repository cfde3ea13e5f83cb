import zipfile
from pathlib import Path

import pytest

from bench.server import record
from gm.service.groups import Group, Member
from tests.laptop import NAMES, Laptop

RELEASED = Path(__file__).parents[1] / "formats" / "1" / "backup.zip"


def roster(laptop, group):
    return [member.name for member in laptop.meneur.groups.get(group).members]


def test_a_group_keeps_its_roster_and_each_game_types_answers(laptop):
    groups, members = laptop.meneur.groups, (Member("Zoé", "red"), Member("Ana", None))
    groups.remember("L'Étude", [Member("Max")], "kids", {"teams": "6", "absent": "Max"})
    groups.remember("l’étude", members, "dico", {"absent": "Ana"})
    laptop.restart()
    answers = {"kids": {"teams": "6", "absent": ""}, "dico": {"absent": "Ana"}}
    assert laptop.meneur.groups.listing() == [Group("L'Étude", members, answers)]
    assert laptop.meneur.groups.get("CM2") == Group("CM2", (), {})


def test_groups_are_listed_by_their_last_game_and_their_players_join_them(laptop):
    game = laptop.create("kids", group="CM1")
    laptop.create("kids", ["Zoé", "Max"])
    laptop.create("kids", ["Ana", "léa"], group="cm 1")
    game.act({"type": "join", "player": {"id": "z", "name": "Hugo"}})
    assert [group.name for group in laptop.meneur.groups.listing()] == ["CM1", None]
    assert roster(laptop, "CM1") == [*NAMES, "Ana", "Hugo"] and roster(laptop, None) == ["Zoé", "Max"]
    game.do("undo")
    laptop.restart()
    assert roster(laptop, "CM1") == [*NAMES, "Ana"] and game.get()["record"]["group"] == "CM1"


@pytest.mark.parametrize("group", ["", " ", "x" * 41, 7])
def test_a_group_is_named_like_a_player(laptop, group):
    response = laptop.web.post("/api/games", json=record("kids", NAMES, group=group))
    assert (response.status_code, response.json["error"]["code"]) == (422, "bad_record")


def test_the_default_group_takes_the_games_of_the_release(laptop, tmp_path):
    zipfile.ZipFile(RELEASED).extractall(tmp_path / "old")
    old = Laptop(tmp_path / "old")
    [group] = old.meneur.groups.listing()
    assert (group.name, roster(old, None)) == (None, [*NAMES, "Zoé"])
    assert group.answers == {"dico": {"absent": "Zoé"}, "kids": {"absent": ""}, "maudit": {"absent": "Zoé"}}
    old.meneur.close()
