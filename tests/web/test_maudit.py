import re

from tests.laptop import FULL_MOVES, NAMES, words


def boxes(html):
    return re.findall(r'data-field="((?:clue|guess)\.\d)"', html)


def test_a_player_has_one_score_with_a_true_minus_and_its_parts_only_when_there_are_some(laptop):
    game = laptop.create("maudit", actions=[{"type": "turn", "cursed": True}])
    standings = words(game.phone().html.split('class="standings')[1].split("</ol>")[0])
    assert standings.endswith("1 To Tom 0 4 Lé Léa −4 Points: 0 Malédiction −4")


def test_a_finder_with_no_guess_left_draws_a_warning_and_still_counts(laptop):
    game = laptop.create("maudit", [*NAMES, "Zoé"])
    game.tap({"counter": "2", **{f"guessed.2.p{n}": "1" for n in (2, 3, 4)}, "required": "2"})
    assert "not enough guesses" not in game.tap({"finder.p4": "1"})["html"]
    assert "not enough guesses left at this clue for Zoé." in game.tap({"finder.p5": "1"})["html"]
    game.do("confirm")
    assert game.actions[0]["finders"] == ["p4", "p5"]


def test_a_noted_clue_is_not_accused_of_its_own_family(laptop):
    game = laptop.create("maudit")
    game.tap({"counter": "2", "clue.1": "crin", "clue.2": "cheval"})
    page = laptop.web.get(f"{game.page}/clue").text
    assert 'name="earlier" value="crin"' in page and 'name="clue" value="cheval"' in page
    verdict = words(laptop.web.post(f"{game.page}/clue", data={"clue": "Cheval", "earlier": "crin, cheval"}))
    assert "same family" not in verdict and "already among the clues" in verdict


def test_a_correction_has_boxes_for_guesses_and_keeps_an_emptied_one(laptop):
    game = laptop.create("maudit", actions=[FULL_MOVES["maudit"]])
    scope = game.editor("replace", 1)
    before = boxes(game.view(scope)["html"])
    game.tap({"clue.3": "", "guess.1": "chien"}, scope)
    assert {"clue.3", "guess.3"} <= set(before) and boxes(game.view(scope)["html"]) == before
    game.do("confirm", scope)
    assert (game.actions[0]["clues"], game.actions[0]["guesses_by_clue"]) == (["poil"], ["chien"])


def test_a_bonus_for_a_player_who_then_has_the_box_is_gone_as_the_list_shows(laptop):
    game = laptop.create("maudit")
    game.tap({"finder.p3": "1", "required": "2", "found_at": "2", "hex": "p2"})
    assert "If you confirm" in game.tap({"giver": "p2"})["html"]
    game.do("confirm")
    assert "hex" not in game.actions[0]
