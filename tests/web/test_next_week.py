"""A class that plays week after week: its teams, and its way through a word list."""

import html
import re
import time

import pytest
from werkzeug.datastructures import MultiDict

from gm.lists import COLOURS, builtin_deck, make_card
from gm.lists.words.cards import card_key
from tests.laptop import hands, words

CLASS = ["Léa", "Marc", "Inès", "Tom", "Zoé", "Oscar"]
CARDS = [make_card(f"mot{letter}", f"Définition {letter}.", "") for letter in "abcdef"]
END = {"type": "end"}


@pytest.fixture(autouse=True)
def _list(laptop):
    laptop.meneur.decks.create("six", "Six", CARDS)


def lesson(laptop, group="CE2", **form):
    return laptop.start("kids", **{"name": CLASS, "group": group, "cards": "six", **form})


def in_hand(game):
    return game.state()["fields"].get("card.word")


def play_card(game):
    word = in_hand(game)
    game.tap({"step": "vote", "hands.of.p1": "1"})
    game.do("confirm")
    return word


def teams(game):
    return {p["name"]: set(p["team_members"]) for p in game.get()["record"]["players"]}


def as_it_opens(page):
    """What the set-up form would send untouched."""
    form = MultiDict()
    page = re.sub(r"(?s)<template.*?</template>", "", page.split('id="setup"')[1].split("</form>")[0])
    for tag in re.findall(r"<input[^>]*>", page):
        if "checked" in tag or not re.search('type="(radio|checkbox)"', tag):
            value = re.search('value="([^"]*)"', tag)
            form.add(re.search('name="([^"]*)"', tag)[1], html.unescape(value[1]) if value else "")
    for name, options in re.findall(r'(?s)<select[^>]* name="([^"]*)"(.*?)</select>', page):
        form.add(name, re.search('value="([^"]*)"[^>]* selected', options)[1])
    return form


@pytest.mark.parametrize("next_week", [True, False])
def test_play_again_keeps_the_teams_fits_in_the_absent_and_goes_on_in_the_list(
    laptop, monkeypatch, next_week
):
    first = lesson(laptop, teams="2", absent="5")
    laptop.web.post(f"{first.page}/players", data={"name.1": "Les Lynx"})
    seen = [play_card(first) for _ in range(3)]
    first.act(END)
    if next_week:
        later = time.time() + 7 * 24 * 3600
        monkeypatch.setattr(time, "time", lambda: later)

    asked = laptop.web.post(f"{first.page}/rematch", data={} if next_week else {"home": ""})
    started = laptop.web.post("/new/kids", data=as_it_opens(laptop.web.get(asked.location).text))
    second = laptop.game(started.location.split("/")[2])

    smallest = min(teams(first), key=lambda name: len(teams(first)[name]))
    assert teams(second) == {**teams(first), smallest: {*teams(first)[smallest], "Oscar"}}
    assert "Les Lynx" in teams(second)
    assert sorted(seen + [play_card(second) for _ in range(3)]) == [card.word for card in CARDS]


def test_a_rematch_in_the_same_lesson_starts_at_once(laptop):
    first = lesson(laptop, teams="2", absent="5")
    first.act(END)
    assert teams(laptop.game(laptop.web.post(f"{first.page}/rematch").location.split("/")[2])) == teams(first)


def test_two_classes_each_go_through_a_shared_list(laptop):
    seen = {"CE2": [], "CM1": []}
    for group in ("CE2", "CM1") * 2:
        game = lesson(laptop, group, length="other", max_rounds="3")
        seen[group] += [play_card(game) for _ in range(3)]
    assert [len(set(each)) for each in seen.values()] == [6, 6]


def test_the_picker_marks_what_this_group_has_seen_and_lists_it_last(laptop):
    word = play_card(lesson(laptop))
    mine, other = (words(laptop.web.get(f"{lesson(laptop, group).page}/words")) for group in ("CE2", "CM1"))
    assert mine.count("Seen before") == 1
    assert f"{word[-1]}. Seen before" in mine and "Définition" not in mine.partition("Seen before")[2]
    assert "Seen before" not in other


def test_six_picked_words_give_six_cards(laptop):
    game, played = lesson(laptop), []
    for _ in range(5):
        offered = re.findall('name="pick" value="([^"]*)"', laptop.web.get(f"{game.page}/words").text)
        game.do("draw", card=offered[0])
        played.append(play_card(game))
    assert sorted([*played, in_hand(game)]) == [card.word for card in CARDS]


def edit(laptop, card, **form):
    version = laptop.meneur.decks.get("six").version
    address = {"card": card_key(card)}
    return laptop.web.post("/decks/six/cards", query_string=address, data={"version": version, **form})


def test_a_corrected_card_is_not_drawn_again(laptop):
    game = lesson(laptop)
    word = play_card(game)
    for text in ("corrigé", "recorrigé"):
        edit(laptop, next(card for card in CARDS if card.word == word), word=text, definition="Mieux dit.")
    assert "recorrigé" not in laptop.web.get(f"{game.page}/words").text
    assert "recorrigé Mieux dit. Seen before" in words(laptop.web.get(f"{lesson(laptop).page}/words"))


def test_a_card_deleted_on_another_screen_never_stands_for_the_next_one(laptop):
    for _ in range(2):
        assert edit(laptop, CARDS[0], delete="1").status_code == 303
    refused = edit(laptop, CARDS[0], word="neuf", definition="Tout neuf.")
    assert refused.status_code == 409 and "deleted on another screen" in refused.text
    assert "Tout neuf." in refused.text and 'action="/decks/six/cards"' in refused.text
    assert list(laptop.meneur.decks.get("six").cards) == CARDS[1:]


def test_a_card_added_with_the_first_text_of_a_corrected_one_is_another_card(laptop):
    edit(laptop, CARDS[0], word="corrigé", definition="Mieux dit.")
    laptop.web.post("/decks/six/cards", data={"word": CARDS[0].word, "definition": CARDS[0].definition})
    assert len(set(map(card_key, laptop.meneur.decks.get("six").cards))) == 7


@pytest.mark.parametrize("cards", ["", "six"])
def test_an_idea_keeps_to_the_kind_that_the_referee_gives_when_the_card_has_none(laptop, cards):
    game = lesson(laptop, cards=cards)
    game.tap({"step": "card"})
    game.laptop.meneur.games.change(game.id, lambda old: old.with_preferences(language="fr"))
    assert "What kind of word" in game.text()
    verbs = {card.definition for card in builtin_deck() if card.kind == "verb"}
    for _ in range(4):
        game.do("suggest", colour=COLOURS["verb"])
        assert game.state()["fields"]["idea"] in verbs


def test_a_renamed_team_has_its_new_name_everywhere(laptop):
    game = lesson(laptop, teams="2")
    game.act(hands(p1=2))
    laptop.web.post(f"{game.page}/players", data={"name.1": "Lynx"})
    pages = [game.text(), game.public_bytes(), laptop.web.get(f"{game.page}/journal").text]
    game.act(END)
    pages += [laptop.web.get(path).text for path in (game.page, "/results", "/data/results.csv")]
    assert [("Lynx" in page, "Foxes" in page) for page in pages] == [(True, False)] * 6


def test_no_child_is_in_two_teams(laptop):
    game = lesson(laptop, teams="2")
    before = teams(game)
    (child, *foxes), whales = (sorted(members) for members in before.values())
    moved = {"members.2": ", ".join([*whales, child.upper()])}
    refused = laptop.web.post(f"{game.page}/players", data=moved)
    assert "is already in the team “The Foxes”" in words(refused)
    game.tap({"name": child}, "add.join")
    assert "already in the team" in game.refusal("confirm", "add.join")
    assert teams(game) == before
    assert (
        laptop.web.post(f"{game.page}/players", data={**moved, "members.1": ", ".join(foxes)}).status_code
        == 303
    )


def test_french_sentences_suit_a_team(laptop):
    game = laptop.create("kids", ["Les Renards", "Les Loutres"], actions=[hands(p1=1)])
    journal = words(laptop.web.get(f"{game.page}/journal?lang=fr"))
    assert "pour ce papier" in journal and "de Les" not in journal


def started_from(laptop, address):
    started = laptop.web.post("/new/kids", data=as_it_opens(laptop.web.get(address).text))
    return laptop.game(started.location.split("/")[2])


def test_play_again_from_home_takes_the_register_even_if_everyone_was_there(laptop):
    first = lesson(laptop, teams="2")
    first.act(END)
    assert laptop.web.post(f"{first.page}/rematch", data={"home": ""}).location.startswith("/new/kids")


@pytest.mark.parametrize("rematch_first", [False, True])
def test_the_missed_words_are_played_by_the_same_teams_on_the_same_projector(laptop, rematch_first):
    first = on_screen = lesson(laptop, teams="3")
    first.tap({"step": "vote", "hands.of.p1": "2", "hands.truth": "1"})
    first.do("confirm")
    first.act(END)
    if rematch_first:
        on_screen = laptop.game(laptop.web.post(f"{first.page}/rematch").location.split("/")[2])
    second = started_from(laptop, laptop.web.post("/results/missed?group=CE2&kind=kids").location)
    assert teams(second) == teams(first)
    assert laptop.visitor().get(on_screen.screen).location.startswith(second.screen)
    assert on_screen.page + '"' not in laptop.web.get("/").text


def test_a_rematch_with_hands_counted_and_a_game_of_other_children_are_left_alone(laptop):
    first = lesson(laptop)
    first.act(END)
    lesson(laptop, name=["Ana", "Bob"])
    assert laptop.visitor().get(first.screen).status_code == 200
    rematch = laptop.game(laptop.web.post(f"{first.page}/rematch").location.split("/")[2])
    rematch.tap({"step": "vote", "hands.of.p1": "2"})
    lesson(laptop)
    assert not rematch.get()["report"]["over"]


def test_a_late_child_joins_the_team_that_is_tapped_and_is_present_next_time(laptop):
    game = laptop.start("kids", name=CLASS, teams="2", absent="5")
    before, address = teams(game), f"{game.page}/latecomer"
    assert address in game.view()["html"] and "The Whales" in laptop.web.get(address).text
    for name, cause in ((" ", "Type the newcomer’s name"), ("léa", "already in the team")):
        assert cause in words(laptop.web.post(address, data={"name": name, "team": "p2"}))
    assert laptop.web.post(address, data={"name": "Oscar", "team": "p9"}).status_code == 409
    assert laptop.web.post(address, data={"name": "Oscar", "team": "p2"}).status_code == 303
    assert teams(game) == {**before, "The Whales": {*before["The Whales"], "Oscar"}}
    game.act(END)
    assert teams(started_from(laptop, "/new/kids")) == teams(game)
