"""The children's guided round, and what the TV may know at each step."""

import re

import pytest

from gm.play import drafts
from tests.laptop import NAMES, hands, words

CARD = {"card.face": "word", "card.word": "aronde", "card.definition": "Ancien nom de l’hirondelle."}
TEXTS = {"text.p1": "une danse", "text.p2": "UN OUTIL !", "text.p3": "un gâteau"}


def at_the_reading(laptop, **fields):
    game = laptop.create("kids")
    game.tap({"step": "slips", **CARD, **TEXTS, **fields})
    game.onward()
    return game


def on_tv(game):
    return re.findall(r'class="spoken">([^<]+)', game.laptop.visitor().get(game.screen).text)


def reading(game):
    game.tap({"step": "count"})
    return re.findall(r'class="grow spoken">([^<]+)', game.view()["html"])


def test_the_tv_shows_the_visible_side_only_once_the_card_is_announced(laptop):
    game = laptop.create("kids")
    game.tap({"step": "card", **CARD})
    assert "aronde" not in game.public_bytes()
    game.onward()
    assert "aronde" in game.public_bytes() and "hirondelle" not in game.public_bytes()


def test_the_order_survives_a_restart_and_the_true_answer_falls_anywhere(laptop):
    game = at_the_reading(laptop)
    order = reading(game)
    laptop.restart()
    assert reading(game) == order
    places = {reading(at_the_reading(laptop)).index("ancien nom de l’hirondelle") for _ in range(80)}
    assert places == {0, 1, 2, 3}


def test_texts_reach_the_tv_one_by_one_in_one_style_and_only_if_the_referee_wishes(laptop):
    game = at_the_reading(laptop)
    assert on_tv(game) == []
    game.tap({"tv": "1"})
    assert len(on_tv(game)) == 1
    game.onward()
    assert len(on_tv(game)) == 2
    assert reading(game) == on_tv(game)
    assert sorted(on_tv(game)) == ["ancien nom de l’hirondelle", "un gâteau", "un outil", "une danse"]


def test_with_a_slip_left_on_paper_no_text_goes_to_the_tv(laptop):
    game = at_the_reading(laptop, **{"in.p4": "1", "tv": "1"})
    assert len(reading(game)) == 4 and "The slip of Tom" in game.text()
    assert on_tv(game) == []


def test_going_on_with_no_tick_reads_everyones_slip(laptop):
    game = laptop.create("kids")
    game.tap({"step": "slips", "aside.p2": "1"})
    game.onward()
    assert "No. 1 of 4" in game.text()


@pytest.mark.parametrize(
    ("fields", "warned"),
    [
        ({}, True),
        ({"answer": "Une hirondelle"}, False),
        ({"text.p4": "outil de marin"}, False),
        ({"text.p2": "", "text.p3": ""}, False),
        ({"card.definition": ""}, False),
        ({"answer": "L'hirondelle", "text.p1": "danse", "text.p2": "légume", "text.p3": "dessert"}, True),
    ],
)
def test_the_referee_is_told_when_an_article_would_give_the_true_answer_away(laptop, fields, warned):
    game = laptop.create("kids")
    game.tap({"step": "slips", **CARD, **TEXTS, **fields})
    assert ("may give it away" in game.text()) == warned
    assert "give it away" not in game.public_bytes()


def test_a_name_stays_text_in_a_suggestion(laptop):
    game = laptop.create("kids", ["<i>Léa", "Marc"])
    game.tap({"step": "slips", "text.p1": "une danse", "text.p2": "Une danse !"})
    assert "<i>Léa and Marc seem to have written the same thing." in game.text()


def test_two_rounds_that_differ_in_who_wrote_what_and_what_is_true_look_the_same(laptop):
    games = [laptop.create("kids") for _ in range(2)]
    shown = []
    for game, authors in zip(games, (["p1", "p2"], ["p3", "p4"]), strict=True):
        game.tap({"step": "slips", "tv": "1", "card.face": "word", **{f"in.{p}": "1" for p in authors}})
        for seed in map(str, range(100)):
            sheet = drafts.live_draft(
                laptop.meneur.games.change(game.id, lambda g, s=seed: drafts.live_draft(g).write({"seed": s}))
            ).form
            if sheet.reading[len(shown)].true:
                break
        fields = ["card.definition" if p.true else f"text.{p.authors[0]}" for p in sheet.reading]
        game.tap(dict(zip(fields, ["Un.", "deux", "Trois !"], strict=True)))
        views = []
        for _ in range(4):
            game.onward()
            views.append(game.public_bytes())
        game.tap({f"hands.of.{authors[0]}": "2"})
        shown.append([*views, game.public_bytes()])
        assert on_tv(game) == ["un", "deux", "trois"]
    assert shown[0] == shown[1]
    for game in games:
        game.onward()
    assert games[0].public_bytes() != games[1].public_bytes()


def test_the_truth_comes_first_then_the_authors_then_the_points(laptop):
    game = at_the_reading(laptop, **{"twin.p3": "p1", "aside.p2": "1"})
    game.tap({"step": "count", "hands.of.p1": "3", "hands.truth": "2"})
    assert "5 of 4 · too many" in game.text()
    assert game.order("confirm").status_code == 422
    game.onward()
    tv = words(laptop.visitor().get(game.screen))
    assert "The true answer" in tv and "Léa and Inès" not in tv
    game.onward()
    assert "Léa and Inès 3 hands" in words(laptop.visitor().get(game.screen))
    game.do("confirm")
    assert game.scores == [3, 0, 3, 0]
    assert game.get()["report"]["warnings"] == [{"action": 1, "code": "too_many_hands"}]
    assert "Take a card" in game.text() and "Léa: 3 hands" in game.text()


@pytest.mark.parametrize(
    ("scores", "podium"),
    [
        ((8, 3, 2, 1, 0), 3),
        ((8, 3, 2, 1), 2),
        ((8, 3, 3, 1), 1),
        ((8, 8, 0, 0), 2),
        ((8, 1), 1),
        ((8, 1, 1, 1, 1, 0, 0), 5),
    ],
)
def test_the_podium_leaves_nobody_alone_at_the_bottom(laptop, scores, podium):
    names = [*NAMES, "Zoé", "Hugo", "Jade"][: len(scores)]
    final = hands(**{f"p{seat}": score for seat, score in enumerate(scores, 1)})
    game = laptop.create("kids", names, options={"target": 8}, actions=[final])
    visitor = laptop.visitor()
    for page in (game.view()["html"], *(visitor.get(game.watch + p).text for p in ("", "/screen", "/recap"))):
        steps = page.split('class="podium"')[1].split("</ol>")[0]
        assert [name for name in names if name in steps] == names[:podium]
        assert 'class="standings' not in page


def test_the_printable_slips_are_numbered_as_the_round_numbers_them(laptop):
    assert "1 Léa 2 Marc 3 Inès 4 Tom" in words(laptop.web.get(f"{laptop.create('kids').page}/slips"))
