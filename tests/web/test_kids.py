"""The children's round, and what the TV may know at each step."""

import json
import re

import pytest

from gm.lists import COLOURS, builtin_deck, make_card
from gm.play.drafts import live_draft
from gm.play.scene import scene_of
from gm.play.show import beats_of
from tests.laptop import NAMES, hands, words

CARD = {"card.face": "word", "card.word": "aronde", "card.definition": "Ancien nom de l’hirondelle."}
TEXTS = {"text.p1": "une danse", "text.p2": "UN OUTIL !", "text.p3": "un gâteau", "text.p4": "un pli"}
SEA = [("drisse", "Une corde."), ("mousse", "Un jeune marin."), ("mousse", "Des bulles.")]


def form(game):
    return live_draft(game.laptop.meneur.games.get(game.id)).form


def tv(game):
    return game.laptop.visitor().get(game.screen).text


def choices(game):
    """Return the texts that the TV shows, by number."""
    shown = scene_of(game.laptop.meneur.games.get(game.id)).public.choices
    screen = words(tv(game))
    assert all(f"{number} {text}".strip() in screen for number, text in shown.items())
    return dict(shown)


def at_the_vote(laptop, **fields):
    game = laptop.create("kids")
    game.tap({"step": "card", **CARD, **TEXTS, **fields})
    game.onward()
    return game


def approve(game, seat):
    """Return the fields of the "Approve" button, as the referee's page now has it."""
    return button(game, f"approved.{seat}")


def button(game, field):
    """Return the fields of the first button that sets this one."""
    setters = (json.loads(fields) for fields in re.findall("data-also='([^']*)'", game.view()["html"]))
    return next(fields for fields in setters if fields.get(field))


@pytest.fixture
def with_phones(laptop):
    game = laptop.create("kids", options={"truth_point": True})
    game.do("phones", on=True)
    game.tap(CARD)
    return game


@pytest.fixture
def sea(laptop):
    laptop.meneur.decks.create("sea", "Mer", [make_card(*card, "") for card in SEA])
    return lambda: laptop.start("kids", name=NAMES, cards="sea")


def test_with_the_box_a_round_opens_on_the_vote_and_keeps_the_place_of_the_true_answer(laptop):
    def place(game):
        return re.search(r"in position (\d) of 5", game.text())[1]

    game = laptop.create("kids")
    first = place(game)
    game.tap({"hands.of.p2": "3"})
    laptop.restart()
    assert place(game) == first and "Take a card from the box" in game.text()
    game.do("confirm")
    assert game.scores == [0, 3, 0, 0] and "How many hands" in game.text()
    assert {place(laptop.create("kids")) for _ in range(80)} == set("12345")


def test_with_a_list_the_card_is_drawn_already_and_a_round_is_three_buttons(sea):
    game = sea()
    card = form(game).card
    assert card.word in tv(game) and card.definition not in game.public_bytes()
    game.onward()
    game.tap({"hands.of.p1": "2"})
    assert card.definition not in game.public_bytes()
    game.do("confirm")
    following = form(game).card
    assert card.definition in tv(game) and following.definition not in game.public_bytes()
    game.onward()
    assert form(game).card == following != card and form(game).step == "card"


def test_what_an_undo_changed_is_told_once_and_does_not_cover_the_next_card(sea):
    game = sea()
    game.onward()
    game.tap({"hands.of.p1": "2"})
    game.do("confirm")
    game.do("undo")
    assert 'id="story"' not in game.view()["html"]
    game.tap({"hands.of.p1": "3"})
    assert "Compared with before the undo" in game.text() and "If you confirm" not in game.text()
    game.do("confirm")
    assert "Compared with before the undo" in game.text()
    for step in ("card", "vote"):
        game.onward()
        assert form(game).step == step and 'id="story"' not in game.view()["html"]


def test_a_childs_initial_stays_on_the_line_of_her_name(laptop):
    game = laptop.create("kids", ["Léa D.", "Anne Sophie"], actions=[hands(p1=1, p2=1), {"type": "end"}])
    assert "Léa\N{NO-BREAK SPACE}D. and Anne Sophie share" in tv(game)


def test_both_cards_with_one_word_are_dealt_none_twice_and_an_empty_list_says_so(sea):
    game = sea()
    drawn = [form(game).card]
    for _ in range(2):
        game.do("draw")
        drawn.append(form(game).card)
    assert sorted((card.word, card.definition) for card in drawn) == sorted(SEA)
    assert "no other card" in game.refusal("draw")
    game.do("draw", built_in=True)
    assert form(game).card.word in {card.word for card in builtin_deck()}


def test_cards_not_played_recently_come_first(sea):
    drawn = [form(sea()).card.definition for _ in range(6)]
    assert len(set(drawn)) == 3 and drawn[:3] == drawn[3:]


def test_another_card_asked_on_two_tablets_uses_up_one(sea):
    game = sea()
    revision = game.state()["revision"]
    game.do("draw", screen="a")
    card = form(game).card
    assert game.order("draw", screen="b", revision=revision).status_code == 409 and form(game).card == card
    game.do("draw")


def test_once_its_list_is_deleted_a_game_draws_from_meneurs_words(laptop, sea):
    game = sea()
    laptop.web.post("/decks/sea", data={"delete": 1})
    game.do("draw")
    assert form(game).card.word in {card.word for card in builtin_deck()}


def test_a_word_is_picked_from_those_left(laptop):
    game = laptop.start("kids", name=NAMES, cards="built-in", level="young")
    wanted = next(card for card in builtin_deck("young") if card.word != form(game).card.word)
    page = laptop.web.get(f"{game.page}/words", query_string={"start": wanted.word.upper()}).text
    game.do("draw", card=re.search(rf'name="pick" value="({wanted.word} \w+)"', page)[1])
    assert form(game).card.definition == wanted.definition


def test_reading_definitions_instead_keeps_the_word_off_the_tv(sea):
    game = sea()
    game.do("turn_over", face="definition")
    card = form(game).card
    assert card.definition in tv(game) and card.word not in game.public_bytes()


def test_an_idea_is_another_cards_side_of_the_same_kind_and_stays_on_the_tablet(laptop):
    game = laptop.start("kids", name=NAMES, cards="built-in", level="young")
    game.do("suggest")
    card, idea = form(game).card, form(game).get("idea")
    [source] = (other for other in builtin_deck("young") if other.definition == idea)
    assert COLOURS[source.kind] == card.colour and source.word != card.word
    assert idea in game.text() and idea not in words(game.public_bytes())


def test_another_card_takes_the_old_ones_slips_away(sea):
    game = sea()
    game.do("phones", on=True)
    phone = game.phone("p1")
    late = phone.round
    phone.enter("text", "un oiseau")
    game.tap({"text.p2": "une danse"})
    game.do("draw")
    assert phone.enter("text", "un poisson", late).status_code == 409
    game.onward()
    assert not re.search("oiseau|danse|poisson", game.text() + game.public_bytes())


def test_typed_slips_reach_the_tv_at_the_vote_numbered_and_in_one_style(laptop):
    game = at_the_vote(laptop)
    shown = choices(game)
    assert sorted(shown.values()) == [
        "ancien nom de l’hirondelle",
        "un gâteau",
        "un outil",
        "un pli",
        "une danse",
    ]
    laptop.restart()
    assert choices(game) == shown
    game.tap({"step": "card"})
    assert "danse" not in game.public_bytes()


def test_with_a_slip_left_on_paper_the_pile_is_read_as_it_comes_and_no_text_goes_out(laptop):
    game = at_the_vote(laptop, **{"text.p4": ""})
    assert "of 5" in game.text() and "danse" not in game.public_bytes()


@pytest.mark.parametrize("leaver", ["p1", "p2", "p3", "p4"])
def test_numbers_stay_when_a_child_leaves_or_slips_are_merged(laptop, leaver):
    game = at_the_vote(laptop)
    shown = choices(game)
    game.tap({f"hands.of.p{seat}": str(seat) for seat in range(1, 5)})
    game.act({"type": "leave", "player": leaver})
    assert choices(game) == shown
    game.tap({"wrote.p2": "1"})
    assert choices(game) == {number: text for number, text in shown.items() if text != "un outil"}
    game.do("confirm")
    assert game.scores == [seat * (f"p{seat}" != leaver) for seat in range(1, 5)]


def test_only_the_very_text_that_the_adult_approved_goes_out(with_phones):
    game, lea = with_phones, with_phones.phone("p1")
    game.tap({field: text for field, text in TEXTS.items() if field != "text.p1"})
    lea.enter("text", "une danse")
    assert "new une danse" in game.text()
    seen = approve(game, "p1")
    lea.enter("text", "un gros mot")
    game.tap(seen)
    game.onward()
    assert "changed un gros mot" in game.text() and "Still to read and approve: Léa" in game.text()
    assert choices(game) == {} and "gros mot" not in game.public_bytes() + game.phone("p2").html
    game.tap(approve(game, "p1"))
    assert "un gros mot" in choices(game).values()


@pytest.mark.parametrize("fields", [{"aside.p1": "1"}, {}])
def test_a_text_set_aside_or_never_approved_is_not_recorded(with_phones, fields):
    with_phones.phone("p1").enter("text", "un gros mot")
    with_phones.tap({"step": "vote", "hands.of.p2": "1", **fields})
    with_phones.do("confirm")
    assert "gros mot" not in json.dumps(with_phones.actions) + with_phones.public_bytes()


def test_one_phone_text_or_one_mark_drops_no_paper_from_the_reading(with_phones):
    lea = with_phones.phone("p1")
    lea.enter("text", "une danse")
    with_phones.tap({"wrote.p2": "1", "step": "vote"})
    assert [paper.authors for paper in form(with_phones).papers] == [("p1",), ("p3",), ("p4",), ("p2",)]
    assert len(lea.ballot) == 3


def test_a_slip_like_the_true_answer_holds_the_list_back_until_the_adult_decides(laptop):
    game = at_the_vote(laptop, **{"text.p3": "ancien nom de l'hirondelle"})
    assert "reads like the true answer" in game.text() and "hirondelle" not in game.public_bytes()
    game.tap({"wrote.p3": "1"})
    assert list(choices(game).values()).count("ancien nom de l’hirondelle") == 1


@pytest.mark.parametrize(("ticks", "scores"), [({}, [4, 0, 0, 0]), ({"found.p1": "0"}, [3, 0, 0, 0])])
def test_phone_votes_add_to_hands_and_an_unticked_voter_gets_no_truth_point(with_phones, ticks, scores):
    game, lea, marc = with_phones, with_phones.phone("p1"), with_phones.phone("p2")
    game.tap(TEXTS)
    game.onward()
    assert "une danse" in words(marc.html) and len(marc.ballot) == 4
    lea.enter("vote", form(game).vote_for("truth"))
    marc.enter("vote", form(game).vote_for("of.p1"))
    game.tap({"hands.of.p1": "2", **ticks})
    game.do("confirm")
    assert game.scores == scores


def test_identical_slips_keep_their_hands_and_too_many_is_only_a_warning(laptop):
    game = laptop.create("kids")
    game.tap({"hands.of.p3": "3", "hands.truth": "2"})
    game.tap({"twin.p3": "p1"})
    assert "5 votes for 4 voters" in game.text()
    game.do("confirm")
    assert game.scores == [3, 0, 3, 0]
    assert game.get()["report"]["warnings"] == [{"action": 1, "code": "too_many_hands"}]


@pytest.mark.parametrize(
    ("fields", "warned"),
    [
        ({}, True),
        ({"answer": "Une hirondelle"}, False),
        ({"text.p4": "outil de marin"}, False),
        ({"card.definition": ""}, False),
    ],
)
def test_the_referee_is_told_when_an_article_would_give_the_true_answer_away(laptop, fields, warned):
    game = laptop.create("kids")
    game.tap({"step": "card", **CARD, **TEXTS, **fields})
    assert ("may give it away" in game.text()) == warned
    assert "give it away" not in game.public_bytes()


def test_a_name_stays_text_in_a_suggestion(laptop):
    game = laptop.create("kids", ["<i>Léa", "Marc"])
    game.tap({"step": "card", "text.p1": "une danse", "text.p2": "Une danse !"})
    assert "<i>Léa and Marc seem to have written the same thing." in game.text()


def test_two_rounds_that_differ_in_who_wrote_what_and_what_is_true_look_the_same(laptop):
    views = []
    for order in (["truth", "of.p1", "of.p2"], ["of.p2", "truth", "of.p1"]):
        game = laptop.create("kids", NAMES[:2])
        fields = ["card.definition" if key == "truth" else f"text.{key[3:]}" for key in order]
        game.tap(
            {
                "step": "card",
                "card.face": "word",
                **dict(zip(fields, ["Un.", "deux", "Trois !"], strict=True)),
            }
        )
        writing = game.public_bytes()
        numbers = {f"number.{key}": str(number) for number, key in enumerate(order, 1)}
        game.tap({**numbers, "step": "vote", f"hands.{order[1]}": "2"})
        assert choices(game) == {1: "un", 2: "deux", 3: "trois"}
        views.append((writing, game.public_bytes()))
    assert views[0] == views[1]


@pytest.mark.parametrize("step", ["slips", "read", "count", "truth", "authors", "quick"])
def test_a_round_left_at_a_step_of_format_1_goes_on(laptop, step):
    game = laptop.create("kids")
    game.tap({"step": step, "in.p1": "1", "text.p1": "une danse", "hands.of.p1": "2", **CARD})
    if step == "slips":
        game.onward()
    game.do("confirm")
    assert game.actions[0]["slips"] == [{"authors": ["p1"], "votes": 2, "text": "une danse"}]


def test_in_a_crowd_the_tv_shows_leaders_and_those_who_just_scored_and_no_zero(laptop):
    names = [f"Child{number}" for number in range(1, 28)]
    first = hands(**{f"p{seat}": 9 - seat for seat in range(1, 8)})
    game = laptop.create("kids", names, actions=[first, hands(p20=1)])
    standings = words(tv(game).split('class="standings"')[1])
    assert re.findall(r"Child(\d+)", standings) == ["1", "2", "3", "20"]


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


def test_a_tv_joins_with_a_short_code_in_the_referees_language(laptop):
    game, television = laptop.create("kids"), laptop.visitor()
    page = television.get("/tv").text
    code, ask = re.search(r'class="code[^>]*>([\d ]+)', page)[1], re.search(r'data-url="([^"]+)', page)[1]
    guesser = laptop.visitor()
    assert guesser.post(f"{game.page}/tv", data={"code": code}).status_code == 401
    assert "No TV is showing" in laptop.web.post(f"{game.page}/tv", data={"code": "1"}).text
    assert television.get(ask).json == {"go": None}
    laptop.web.post(f"{game.page}/tv", data={"code": code}, headers={"Accept-Language": "fr"})
    assert guesser.get("/tv", query_string={"ticket": code.replace(" ", "")}).json == {"go": "/tv"}
    assert '<html lang="fr">' in television.get(television.get(ask).json["go"]).text


def test_a_tvs_code_expires(laptop, monkeypatch):
    monkeypatch.setattr("gm.web.pages.tv.SECONDS_VALID", -1)
    code = re.search(r'class="code[^>]*>([\d ]+)', laptop.visitor().get("/tv").text)[1]
    assert laptop.web.post(f"{laptop.create('kids').page}/tv", data={"code": code}).status_code == 422


def test_there_is_a_slip_to_print_for_everyone(laptop):
    assert "Léa Marc Inès Tom The true answer" in words(laptop.web.get(f"{laptop.create('kids').page}/slips"))


def test_the_view_of_a_class_fits_the_streams_compression_window(laptop):
    names = [f"Prénom {number}" for number in range(30)]
    laptop.web.environ_base["HTTP_ACCEPT_LANGUAGE"] = "fr"
    for cards in ("", "built-in"):
        game = laptop.start("kids", name=names, cards=cards, teams="")
        for _ in range(2):
            game.tap({"step": "vote", **{f"hands.of.p{seat}": "3" for seat in range(1, 11)}})
            assert len(game.view()["html"].encode()) < 30_000
            game.do("confirm")
            assert len(game.view()["html"].encode()) < 30_000


def test_whoever_types_the_slips_of_the_box_starts_the_next_card_there(laptop):
    game = at_the_vote(laptop, typing="1", **{"hands.of.p1": "1"})
    game.do("confirm")
    game.onward()
    assert "Typed slips: 0 of 4" in game.text()


def test_a_crowds_referee_has_every_score_one_link_away(laptop):
    game = laptop.create("kids", [f"Child{number:02}" for number in range(20)], actions=[hands(p2=3)])
    assert f"{game.page}/scores" in game.view()["html"]
    assert re.search(r"Child00 0 Child01 3 .* Child19 0", words(laptop.web.get(f"{game.page}/scores")))


def test_a_round_is_incomplete_for_the_page_exactly_when_it_is_for_the_server(laptop):
    for fields in ({}, {"hands.of.p2": "1"}, {"hands.truth": "1"}, {"counted": "1"}, {"found.p1": "1"}):
        game = laptop.create("kids", options={"truth_point": True})
        game.tap(fields)
        complete = form(game).holds(form(game).needs)
        assert complete == bool(fields) == (game.order("confirm").status_code == 200)


def test_the_writing_timer_stops_when_the_vote_opens(sea):
    game = sea()
    game.do("start_timer", name="write")
    game.tap({"typing": "1"})
    assert 'role="timer"' in tv(game)
    game.onward()
    assert 'role="timer"' not in tv(game)


@pytest.mark.parametrize("cards", ["", "built-in"])
def test_a_first_game_says_to_sign_the_slips_and_to_copy_the_true_answer(laptop, cards):
    text = laptop.start("kids", name=NAMES, cards=cards, coach="1").text()
    assert "add your name" in text and "copy the true answer onto a paper just like theirs" in text
    assert "add your name" not in laptop.create("kids").text()


def test_a_class_on_paper_has_its_teams_on_the_tv_and_no_code(laptop):
    game = laptop.start("kids", name=NAMES, teams="2", cards="built-in", level="young")
    assert "Find your team" in tv(game) and 'class="qr"' not in tv(game)
    share = words(laptop.web.get(f"{game.page}/share"))
    assert share.index("The code that it shows") < share.index("Scan to follow")
    game.onward()
    assert form(game).card.word in words(tv(game)) and 'class="qr"' not in tv(game)


def test_the_true_answer_stays_on_the_tv_after_the_show_until_the_next_card(sea):
    game = sea()
    card = form(game).card
    game.tap({"step": "vote", "hands.of.p1": "2"})
    game.do("confirm")
    game.do("move_show")
    assert card.definition in tv(game)
    game.onward()
    assert card.definition not in tv(game)


@pytest.mark.parametrize(("length", "cards"), [("10", 3), ("4", 4)])
def test_set_up_offers_all_of_a_short_list_and_warns_of_a_longer_game(laptop, sea, length, cards):
    assert "6 cards list too short All the list" in words(laptop.web.get("/new/kids?cards=sea"))
    game = laptop.start("kids", name=NAMES, cards="sea", length=length)
    assert game.get()["record"]["options"]["max_rounds"] == cards


def test_once_the_list_runs_out_one_tap_finishes_or_goes_on_with_meneurs_words(sea):
    game = sea()
    assert game.order("finish").status_code == 409
    for _ in SEA:
        last = form(game).card
        game.tap({"step": "vote", "hands.of.p1": "1"})
        game.do("confirm")
    game.do("move_show")
    assert "Finish the game" in game.text() and "Next card" not in game.text()
    assert last.definition in tv(game) and "Write your slip" not in tv(game)
    game.do("finish")
    assert game.get()["report"]["winners"] == ["p1"]
    game.do("undo")
    game.do("draw", built_in=True)
    assert form(game).step == "card" and "Finish the game" not in game.text()


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"hands.of.p1": "3"}, None),
        ({"hands.of.p1": "3", "answer": "un oiseau"}, None),
        ({"hands.of.p1": "3", "hands.truth": "0"}, "0 hands out of 4 for the true answer missed"),
        ({"hands.of.p1": "3", "hands.of.p2": "1"}, "0 hands out of 4 for the true answer missed"),
    ],
)
def test_a_blank_row_for_the_true_answer_is_zero_only_if_every_hand_went_elsewhere(laptop, fields, said):
    game = laptop.create("kids")
    game.tap({**CARD, **fields})
    game.do("confirm")
    assert ("Nobody found it" in repr(beats_of(laptop.meneur.games.get(game.id)))) == bool(said)
    game.act({"type": "end"})
    recap = words(laptop.web.get(f"{game.page}/recap"))
    assert said in recap if said else "missed" not in recap and "for the true answer" not in recap
    assert recap.index("The words of the game") < recap.index("The race")


@pytest.mark.parametrize(("voters", "offered"), [("member", False), ("player", True)])
def test_a_teams_vote_can_be_noted_only_if_it_has_one(laptop, voters, offered):
    game = laptop.start("kids", name=NAMES, teams="2", hands=voters)
    assert ("Note who voted" in game.text()) == offered


def test_the_tv_says_why_the_teams_off_the_podium_have_no_total(laptop):
    game = laptop.start("kids", name=NAMES, teams="4")
    game.act(hands(p2=1, p4=2))
    assert "scores kept secret: The Foxes The Lizards" in words(tv(game))


def test_an_award_names_the_word(laptop):
    cards = [{**hands(p1=3), "card": {"word": "bief"}}, {**hands(p2=1), "card": {"word": "falot"}}]
    game = laptop.create("kids", actions=[*cards, {"type": "end"}])
    assert "“falot”: the best bluff" in words(tv(game))
