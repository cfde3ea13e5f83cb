"""An erased name is gone from what was only half entered, too."""

from tests.laptop import hands


def on_disk(laptop):
    return b"".join(file.read_bytes() for file in laptop.folder.iterdir() if file.is_file())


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
