import re
from collections import Counter

import pytest

from gm.games.kids.rules import KidsRules
from gm.service.history import Filter
from tests.laptop import FULL_MOVES, NAMES, ROUND, hands, words

END = {"type": "end"}


def listed(laptop, query=""):
    return list(dict.fromkeys(re.findall(r"/games/(\w+)/delete", laptop.web.get(f"/history?{query}").text)))


def figures(laptop, name, kind):
    [row] = laptop.meneur.history.statistics(Filter(None, kind, name))
    own = laptop.meneur.results.figures(kind, [row])
    counts = Counter({one.name: count for one, count in zip(own.statistics, own.lines[0][1], strict=True)})
    return [row.games, row.wins, *(counts[name] for name in ("fooled", "spotted", "exact", "curses"))]


def test_history_is_newest_first_paged_and_filtered(laptop):
    old = laptop.create("dico", ["Zoé", "Max", "Ana"], started_at="2020-01-01T10:00:00Z")
    games = [laptop.create("kids").id for _ in range(21)][::-1]
    assert listed(laptop) == games[:20]
    assert listed(laptop, "page=2") == [games[20], old.id]
    assert listed(laptop, "kind=dico") == listed(laptop, "player=ZOÉ") == [old.id]
    assert listed(laptop, "kind=kids&player=Zoé") == listed(laptop, "player=' OR 1 --") == []


def test_home_offers_each_game_to_play_and_to_learn_and_nothing_to_resume(laptop):
    home = laptop.web.get("/").text
    for key in ("dico", "kids", "maudit"):
        assert f'href="/new/{key}"' in home and f'href="/learn/{key}"' in home
    assert home.count('class="cover') == 3
    assert "Resume" not in home and "Play again" not in home


def test_home_resumes_unfinished_games_and_replays_the_last_finished_one(laptop):
    older, done = (laptop.create("kids", group=group, actions=[END]) for group in ("CE2", "CM1"))
    going = [laptop.create("dico"), laptop.create("maudit")]
    home = laptop.web.get("/").text
    assert sorted(re.findall(r'href="/games/(\w+)">Resume', home)) == sorted(game.id for game in going)
    assert f'action="{done.page}/rematch"' in home and older.id not in home
    assert "Same players · CM1 Play again" in words(home)


def test_undoing_a_mistaken_end_reopens_the_game_in_history_and_statistics(laptop):
    game = laptop.create("kids", actions=[hands(p1=8)])
    assert "Won by Léa" in laptop.web.get("/history").text and figures(laptop, "Léa", "kids")[:2] == [1, 1]
    game.do("undo")
    assert "Resume" in laptop.web.get("/history").text and laptop.meneur.history.statistics() == []


def test_a_finished_game_keeps_its_result_when_a_rule_changes(laptop, monkeypatch):
    game = laptop.create("kids", actions=[hands(p1=1, p2=2, p3=3, p4=4), END])
    monkeypatch.setattr(KidsRules, "merit", lambda self, state, player: (-state.scores[player],))
    laptop.restart()
    laptop.web.post(f"{game.page}/players", data={"version": 3, "name.4": "Tim"})
    assert game.get()["report"]["winners"] == ["p4"]
    assert "Won by Tim" in laptop.web.get("/history").text and "Tim wins!" in game.text()
    game.send("actions/1", "PUT", action=hands(p1=1, p2=2, p3=3, p4=5))
    assert "Won by Léa" in laptop.web.get("/history").text


def test_deleting_asks_first_then_kills_the_links_and_leaves_no_trace(laptop):
    game = laptop.create("kids", ["Philomène", "Max"], actions=[hands(p1=1)])
    assert "cannot be undone" in laptop.web.get(f"{game.page}/delete").text and laptop.game_ids()
    laptop.web.post(f"{game.page}/delete")
    paths = (game.api, game.page, game.watch, game.screen, f"{game.watch}/events")
    assert {laptop.web.get(path).status_code for path in paths} == {404}
    assert not any(b"Philom" in file for file in laptop.files())


def test_statistics_count_shared_wins_and_each_feat(laptop):
    laptop.create("dico", actions=[ROUND, END])
    laptop.create(
        "dico", ["léa", *NAMES[1:]], actions=[{"type": "round", "votes": dict.fromkeys(ROUND["votes"])}, END]
    )
    turn = {"type": "turn", "required": 2, "found_at": 2, "finders": ["p2"], "cursed": True}
    laptop.create("maudit", actions=[turn, END])
    assert figures(laptop, "Inès", "dico") == [2, 2, 2, 1, 0, 0]
    assert figures(laptop, "Léa", "dico") == [2, 1, 0, 1, 0, 0]
    assert figures(laptop, "Léa", "maudit") == [1, 0, 0, 0, 1, 1]
    assert "On time as giver Curses Marc 1 1 1 0 0 Inès 1 0 0 0 0 Léa 1 0 0 1 1" in words(
        laptop.web.get("/statistics")
    )


def test_a_name_is_corrected_across_games_and_merges_with_a_known_one(laptop):
    games = [laptop.create("kids", [name, "Max"], actions=[hands(p1=4)]) for name in ("Pual", "Pual", "Paul")]
    laptop.web.post("/people/one?name=pual", data={"new": "Paul"})
    assert [game.get()["record"]["players"][0]["name"] for game in games] == ["Paul"] * 3
    assert [game.get()["version"] for game in games] == [3, 3, 2]
    assert figures(laptop, "Paul", "kids")[0] == 3
    refused = laptop.web.post("/people/one?name=Paul", data={"new": "max"})
    assert refused.status_code == 422 and "someone else" in refused.text


def test_an_erased_name_is_gone_from_games_teams_undone_arrivals_and_the_disk(laptop):
    name = "Philomène"
    played = laptop.create("kids", [name, "Anonymous 1"], actions=[hands(p1=4)])
    teams = [{"id": "a", "name": "A", "team_members": [name, "Max"]}, {"id": "b", "name": "B"}]
    team = laptop.create("kids", players=teams)
    undone = laptop.create("kids", actions=[{"type": "join", "player": {"id": "z", "name": name}}])
    undone.do("undo")
    misspelt = laptop.create("kids", actions=[{"type": "join", "player": {"id": "z", "name": "Philomaine"}}])
    misspelt.send("actions/1", "PUT", action={"type": "join", "player": {"id": "z", "name": name}})
    laptop.web.post(f"/people/one?name={name}", data={"erase": "1"})
    assert not any(b"hilom" in file for file in laptop.files())
    assert "Anonymous 2 wins!" in played.text()
    assert team.get()["record"]["players"][0]["team_members"] == ["Max"]
    assert undone.send("redo").json["record"]["actions"][0]["player"]["name"] == "Anonymous 1"


def test_the_recap_has_the_race_the_best_bluffs_and_earned_awards(laptop):
    bluffing = {**ROUND, "proposals": {"p3": "Un <b>chapeau", "p2": "La vraie", "p1": "Sans voix"}}
    game = laptop.create("dico", actions=[bluffing, END])
    page = laptop.visitor().get(f"{game.watch}/recap").text
    assert "Inès wins!" in page and "Inès The biggest bluff: 2 votes" in words(page)
    assert "Léa Sharpest eye: 1 true answer" in words(page)
    assert [words(quote) for quote in re.findall("<blockquote.*</blockquote>", page)] == ["Un <b>chapeau"]
    assert '<polyline points="44.0,270.0 440.0,16.0"/>' in page
    assert "L Léa 1 M Marc 0 I Inès 3 T Tom 0" in words(page)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE log SET actions = '[{' WHERE game = :id",
        "UPDATE log SET actions = replace(actions, 'p1', 'p9') WHERE game = :id",
        "UPDATE log SET verb = 'redo' WHERE game = :id",
        "UPDATE games SET kind = 'chess', started_at = 'x', options = 3 WHERE id = :id",
        "UPDATE games SET result = '{\"over\": 1}' WHERE id = :id",
        "DELETE FROM players WHERE game = :id",
    ],
)
def test_one_damaged_game_takes_down_nothing_else_and_can_be_deleted(laptop, damage):
    broken, sound = (laptop.create("kids", actions=[hands(p1=1)]) for _ in range(2))
    with laptop.meneur.games.database.writing() as sql:
        sql.execute(damage, {"id": broken.id})
    laptop.restart()
    pages = ("/", "/history", "/statistics", "/new/kids", "/data/backup.zip", "/data/results.csv", sound.page)
    assert {laptop.web.get(page).status_code for page in pages} == {200}
    assert "damaged" in laptop.web.get(broken.page).text and broken.get()["error"]["code"] == "damaged"
    laptop.web.post(f"{broken.page}/delete")
    assert laptop.game_ids() == [sound.id]


def test_history_counts_rounds_cards_or_turns_according_to_the_game(laptop):
    for kind, move in FULL_MOVES.items():
        laptop.create(kind, actions=[move])
    assert re.findall(r"· 1 (\w+)", laptop.web.get("/history?lang=fr").text) == ["tour", "carte", "manche"]
