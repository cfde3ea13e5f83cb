import re
from pathlib import Path

from gm.games import GAME_TYPES
from tests import toy
from tests.laptop import NAMES, words


def test_a_new_game_plays_to_its_recap_with_one_line_in_the_registry(laptop, monkeypatch):
    monkeypatch.setitem(GAME_TYPES, "toy", toy.GAME_TYPE)
    laptop.restart()
    assert "Two plums fill a basket." in laptop.web.get("/").text
    assert "Who is playing?" in laptop.web.get("/new/toy").text
    game = laptop.start("toy", name=NAMES[:2])
    assert "Plant a tree." in laptop.web.get(f"{game.page}/layout").text
    for player in ("p2", "p1", "p2"):
        game.tap({"player": player})
        game.do("confirm")
        assert "Picked so far" in game.phone().html + game.public_bytes()
    laptop.restart()
    assert "Picked so far: 3" in laptop.web.get(f"{game.page}/orchard").text
    assert "Léa picks a plum." in laptop.web.get(f"{game.page}/journal").text
    recap = words(laptop.visitor().get(f"{game.watch}/recap"))
    assert "Marc wins!" in recap and "Marc Best picker: 2" in recap
    assert re.search(r"Plums Marc 1 1 2 Léa 1 0 1", words(laptop.web.get("/statistics")))
    assert ",Plums," in laptop.web.get("/data/results.csv").text


def test_shared_code_names_no_game():
    root = Path(__file__).parents[2]
    files = [*root.glob("gm/**/*.py"), *root.glob("templates/**/*.html"), *root.glob("static/js/**/*.js")]
    shared = [
        file for file in files if not {*file.relative_to(root).with_suffix("").parts} & {"games", *GAME_TYPES}
    ]
    naming = {
        file.relative_to(root).as_posix()
        for file in shared
        if re.search(r"\b(dico|kids|maudit)\b", file.read_text("utf-8"))
    }
    # The `family` command, a word of a list's title, and a migration.
    assert naming == {
        "gm/cli.py",
        "gm/lists/words/headings.py",
        "gm/store/schema.py",
    }
