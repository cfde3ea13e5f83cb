"""The Results page, a person's page and the teacher's view."""

import html
import re

import pytest

from gm.service import results
from tests.laptop import NAMES, ROUND, hands, words

END = {"type": "end"}


def card(word, true, false, **fields):
    """A children's round with `true` hands for the true answer and `false` for Léa's bluff."""
    slips = [
        {"authors": [], "votes": true, "true": True},
        {"authors": ["p1"], "votes": false, "text": "faux"},
    ]
    return {
        "type": "round",
        "slips": slips,
        "card": {"word": word, "definition": f"sens de {word}", **fields},
    }


def lesson(laptop, *cards, **fields):
    return laptop.create("kids", group="CM1", options={"target": 99}, actions=[*cards, END], **fields)


def address(page, part):
    return html.unescape(re.search(rf'(?:href|action)="([^"]*{part}[^"]*)"', page.text)[1])


def test_history_and_statistics_open_the_one_results_page(laptop):
    laptop.create("dico", actions=[ROUND, END])
    pages = {words(laptop.web.get(path)) for path in ("/results", "/history", "/statistics")}
    assert len(pages) == 1 and all(text in min(pages) for text in ("Ranking", "Won by Inès"))
    assert 'href="/results"' in laptop.web.get("/").text


def test_a_class_leads_with_words_and_games_and_ranks_nobody(laptop):
    lesson(laptop, card("aronde", 1, 3), card("bief", 1, 2), hands(p2=1))
    lesson(laptop, card("Bief", 3, 1), card("falot", 2, 2))
    page = words(laptop.web.get("/results"))
    assert "not counted for 1 word:" in page
    assert "2 words learnt 2 games played" in page and "Ranking" not in page and "Wins" not in page
    assert (
        "sens de aronde 1 out of 4 missed falot sens de falot 2 out of 4 Bief sens de Bief 3 out of 4" in page
    )
    assert "Player Games Players fooled Inès 2 Léa 2 8 Marc 2 1 Tom 2 Games" in page
    token = laptop.meneur.groups.token("CM1")
    assert "Tom" not in laptop.visitor().get(f"/c/{token}").text


PUPILS = [f"Élève {number}" for number in range(27)]
TEAMS = [{"id": f"p{n + 1}", "name": f"T{n}", "team_members": PUPILS[n::3]} for n in range(3)]


@pytest.mark.parametrize(
    ("played", "teams", "figure", "learnt"),
    [
        (card("bief", 3, 2), None, "3 out of 27 missed", 0),
        (card("bief", 14, 0), None, "14 out of 27", 1),
        (card("bief", 0, 0), None, "0 out of 27 missed", 0),
        (card("bief", 3, 2), "member", "3 out of 27 missed", 0),
        (card("bief", 2, 0), "player", "2 out of 3", 1),
        ({**card("bief", 2, 1), "found": ["p1", "p2"]}, "member", "2 out of 3", 1),
        (
            {**card("bief", 0, 0), "slips": [{"authors": ["p1"], "votes": 9, "true": True}]},
            "member",
            "9 out of 18",
            1,
        ),
    ],
)
def test_the_hands_for_the_true_answer_are_out_of_all_who_could_vote(laptop, played, teams, figure, learnt):
    players = {"players": TEAMS, "options": {"hands": teams}} if teams else {}
    laptop.create("kids", PUPILS, actions=[played, END], **players)
    page = words(laptop.web.get("/results"))
    assert f"sens de bief {figure} A word is" in page and re.search(rf" {learnt} words? learnt", page)
    assert ("Play the missed word again" in page) != learnt


def test_a_word_is_learnt_only_if_its_hands_say_so(laptop):
    lesson(laptop, {**card("bief", 0, 0), **hands(p1=2)}, hands(p2=1))
    for path in ("/results", "/results/person?group=CM1&player=Léa"):
        assert "2 words played 1 game played" in words(laptop.web.get(path))
    lesson(laptop, *({"type": "round", "slips": card("", true, 1)["slips"]} for true in (1, 3)))
    page = words(laptop.web.get("/results"))
    assert "1 word learnt 2 games played" in page and "not counted for 2 words" in page


def test_the_missed_words_start_a_game_for_the_class_and_make_one_list(laptop):
    game = lesson(laptop, card("aronde", 1, 3, colour="pink"), card("bief", 3, 1))
    for page in ("/results", f"{game.page}/recap"):
        set_up = laptop.web.post(address(laptop.web.get(page), "/missed"), follow_redirects=True)
        [deck] = laptop.meneur.decks.listing()
        assert f'value="{deck.id}" checked' in set_up.text and "Inès" in set_up.text
        assert re.search(r'value="10" checked>\s*<span>\s*<span[^>]*>All the list', set_up.text)
    [kept] = laptop.meneur.decks.get(deck.id).cards
    assert (kept.word, kept.definition, kept.kind) == ("aronde", "sens de aronde", "feminine")
    assert "/missed" not in laptop.visitor().get(f"{game.watch}/recap").text
    lesson(laptop, card("aronde", 4, 0))
    assert "/results/missed" not in laptop.web.get("/results").text
    assert "No missed word" in laptop.web.post("/results/missed?group=CM1&kind=kids").text


def test_a_classs_vocabulary_sheet_has_each_true_definition_once(laptop):
    lesson(laptop, card("bief", 1, 3))
    lesson(laptop, card("bief", 1, 3), card("aronde", 3, 1))
    sheet = words(laptop.web.get(address(laptop.web.get("/results"), "/vocabulary")))
    assert sheet.endswith("Results aronde sens de aronde bief sens de bief")


def test_the_vocabulary_sheet_is_in_the_order_of_the_words_and_not_of_their_articles(laptop):
    lesson(laptop, *(card(word, 3, 1) for word in ("les douves", "un donjon", "l'écu", "adouber")))
    sheet = words(laptop.web.get("/results/vocabulary?group=CM1&kind=kids"))
    assert re.findall(r"sens de (?:les |un |l.)?(\w+)", sheet) == ["adouber", "donjon", "douves", "écu"]


def test_a_team_member_has_no_figure_of_a_lone_player(laptop):
    teams = [{"id": f"p{n}", "name": f"T{n}", "team_members": [name]} for n, name in enumerate(NAMES, 1)]
    lesson(laptop, card("bief", 3, 1), players=teams)
    for path in ("/results", "/results/person?group=CM1&player=Léa"):
        page = words(laptop.web.get(path))
        assert "1 word learnt 1 game played" in page and "fooled" not in page.lower()
    laptop.create("dico", group="Club", players=teams, actions=[ROUND, END])
    laptop.create("dico", ["Ana", "Bob", "Cléo", "Dan"], group="Club", actions=[ROUND, END])
    page = words(laptop.web.get("/results"))
    assert "Cléo 1 1 2 1 Inès 1 1 Ana 1 0 0 1 Bob 1 0 0 0" in page


def test_a_person_has_their_form_whom_they_fool_and_who_fools_them(laptop):
    bluffing = {**ROUND, "proposals": {"p3": "un <chapeau>"}}
    laptop.create("dico", actions=[bluffing, END])
    laptop.create(
        "dico", ["inès", "Marc", "Tom", "Léa"], actions=[{**ROUND, "holder": None, "correct": []}, END]
    )
    laptop.create("dico", group="Club", actions=[ROUND, END])
    page = laptop.web.get(address(laptop.web.get("/results?group=+&player=Inès"), "/results/person"))
    text = words(page)
    assert "2 games played 1 win" in text and page.text.count("<circle") == 2
    assert re.findall(r"<td>(\d+)</td>", page.text) == ["100", "17"]
    # Marc voted for her too, but he had the card.
    assert "Whom Inès fools most Tom 1 time Who fools Inès Marc 1 time" in text and "un <chapeau>" in text
    assert laptop.web.get("/results/person?player=Zoé").status_code == 404


def test_only_the_latest_games_are_replayed_and_the_page_says_so(laptop):
    for number in range(results.LATEST_GAMES + 1):
        lesson(laptop, card(f"mot{number}x", 2, 1))
    page = words(laptop.web.get("/results"))
    assert "30 words learnt 31 games played Words are those of the last 30 games." in page
    assert "mot0x" not in page
    assert "last 30 games" in laptop.web.get("/results/person?group=CM1&player=Léa").text


def test_a_damaged_game_spoils_no_figure(laptop):
    broken, _ = lesson(laptop, card("bief", 3, 1)), lesson(laptop, card("aronde", 3, 1))
    with laptop.meneur.games.database.writing() as sql:
        sql.execute("UPDATE log SET actions = '[{' WHERE game = ?", (broken.id,))
    for path in ("/results", "/results/person?group=CM1&player=Léa"):
        assert "1 word learnt 2 games played" in words(laptop.web.get(path))


def test_filters_survive_a_deletion_and_say_when_they_hide_everything(laptop):
    other, _ = laptop.create("dico"), lesson(laptop, hands(p1=1))
    query = "group=CM1&period=month&kind=kids&player=Marc"
    asking = address(laptop.web.get(f"/results?{query}"), "/delete")
    assert address(laptop.web.get(asking), r"/results\?") == f"/results?{query}"
    back = laptop.web.post(asking).location
    assert back == f"/results?{query}"
    page = laptop.web.get(back).text
    assert re.findall(r'value="([^"]*)" selected', page) == ["CM1", "month", "kids", "Marc"]
    assert "No game matches these filters. Show all the games" in words(page) and other.id not in page
    assert "No game matches" in laptop.web.get("/results?page=2").text


def test_a_long_ranking_goes_on_to_another_page(laptop):
    for table in range(7):
        laptop.create("maudit", [f"P{table}{n}" for n in range(6)], actions=[{"type": "turn"}, END])
    first = laptop.web.get("/results")
    second = laptop.web.get(address(first, "people=2"))
    assert [page.text.count('class="rank"') for page in (first, second)] == [40, 2]
