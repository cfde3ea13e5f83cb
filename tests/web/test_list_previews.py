"""The previews ask where a list is unclear, and take the definitions of bare words."""

import html
import re

import pytest

from gm.lists import Card, builtin_deck
from gm.lists.words.bare_words import MOST_BARE_WORDS
from tests.laptop import words
from tests.lists.test_as_saved import CLEAR, EXPECTED, HERE, REFUSED, SURNAME_FIRST
from tests.web.test_decks import again, offered

URL = "/decks/class-list"


def readings(page):
    """The value of each reading's button, by the names that it shows."""
    buttons = re.findall(r'(?s)name="reading" value="([^"]+)"(.*?)</button>', page.text)
    return {tuple(re.findall("<bdi>(.*?)</bdi>", inside)): value for value, inside in buttons}


def boxes(page):
    found = re.findall(r'(?s)name="define:([^"]+)"[^>]*>(.*?)</textarea>', page.text)
    return {html.unescape(word): html.unescape(definition) for word, definition in found}


def button(page, name):
    return {name: re.search(rf'name="{name}" value="(\w+)"', page.text)[1]}


@pytest.mark.parametrize("path", [*REFUSED, SURNAME_FIRST], ids=lambda path: path.name)
def test_an_unclear_class_list_is_settled_in_one_tap(laptop, path):
    text = path.read_text("utf-8")
    page = laptop.web.post(URL, data={"text": text})
    assert page.status_code == 200 and "use-names" not in page.text and len(readings(page)) > 1
    page = again(laptop, URL, text, page, reading=readings(page)[tuple(EXPECTED[path])])
    assert offered(page) == offered(again(laptop, URL, text, page)) == EXPECTED[path]


def test_a_clear_class_list_leads_with_its_names(laptop):
    for path in CLEAR:
        if path.name.startswith("class-") and "grid" not in path.name:
            page = laptop.upload(URL, "file", path.read_bytes())
            assert words(page).startswith(f"These {len(EXPECTED[path])} first names will be kept"), path
            assert offered(page) == EXPECTED[path] and "whole surname" not in page.text


def test_rows_that_gave_no_name_are_counted_and_quoted(laptop):
    page = laptop.web.post(URL, data={"text": "Prénom\nFilles\nLéa\nGarçons\nTom\nTotal : 2"})
    assert re.search("3 rows gave no name: Filles ?, Garçons ?, Total : 2", words(page))


def test_a_whole_surname_is_flagged_before_it_can_be_kept(laptop):
    page = laptop.web.post(URL, data={"text": "MARTINEZ Léa\nMARTIN Léa"})
    assert offered(page) == ["Léa Martine.", "Léa Martin"]
    assert re.search(r"whole surname or a date: Léa Martin ?\..*Use these", words(page))


def test_one_of_two_classes_is_left_out_with_its_namesakes(laptop):
    text = "Nom;Prénom;Classe\nRoy;Léa;CM1\nPy;Tom;CM1\nDia;Léa;CM2"
    page = laptop.web.post(URL, data={"text": text})
    assert offered(page) == ["Léa R.", "Tom", "Léa D."]
    page = again(laptop, URL, text, page, **{"class": "CM1"})
    assert offered(page) == offered(again(laptop, URL, text, page)) == ["Léa", "Tom"]
    assert "Tick at least one class" in again(laptop, URL, text, page, **{"class": []}).text


def test_a_class_is_taken_from_a_whole_school(laptop):
    text = "Prénom;Classe\n" + "".join(f"Léa {n % 9};Salle {n // 25}\n" for n in range(250))
    page = laptop.web.post(URL, data={"text": text})
    assert "at most 200 names" in page.text
    assert len(offered(again(laptop, URL, text, page, **{"class": "Salle 3"}))) == 25


def test_an_unknown_kind_gives_a_notice_and_the_list_can_be_saved(laptop):
    page = laptop.web.post("/decks", data={"text": "troche;Coquillage;n.f.\nru;Ruisseau;nmm"})
    assert "Row 2: “nmm” is not a kind" in words(page) and "2 cards read" in page.text


@pytest.mark.parametrize("layout", ["{}\n{}\n{}", "{}, {}, {}", "Mots de la semaine\n- {}\n- {} :\n- {}"])
def test_bare_words_get_a_box_each(laptop, layout):
    french, english = builtin_deck()[0], builtin_deck(language="en")[0]
    text = layout.format("zorglub", french.word.upper(), english.word)
    page = laptop.web.post("/decks", data={"text": text})
    assert page.status_code == 200 and 'role="alert"' not in page.text
    assert list(boxes(page).values()) == ["", french.definition, english.definition]
    written = {"define:zorglub": "Un savant.", f"define:{english.word}": "Autre chose."}
    again(laptop, "/decks", text, page, **written, **button(page, "save"))
    (row,) = laptop.meneur.decks.listing()
    assert laptop.meneur.decks.get(row.id).cards == (
        Card("zorglub", "Un savant.", None),
        Card(french.word.upper(), french.definition, french.kind),
        Card(english.word, "Autre chose.", None),
    )


def test_a_word_left_empty_is_dropped_only_when_asked(laptop):
    text, written = "Mot;Définition\nru;Ruisseau\nzorglub;\nspip;", {"define:spip": "Un écureuil."}
    page = laptop.web.post("/decks", data={"text": text})
    page = again(laptop, "/decks", text, page, **written, **button(page, "save"))
    assert "Still without a definition: zorglub" in words(page) and laptop.meneur.decks.listing() == []
    assert boxes(page) == {"zorglub": "", "spip": "Un écureuil."}
    again(laptop, "/decks", text, page, **written, **button(page, "save-without"))
    assert [row.size for row in laptop.meneur.decks.listing()] == [2]


def test_the_boxes_are_limited(laptop):
    page = laptop.web.post("/decks", data={"text": "\n".join(f"a{n}" for n in range(MOST_BARE_WORDS + 1))})
    assert len(boxes(page)) == MOST_BARE_WORDS and f"“a{MOST_BARE_WORDS}” has no definition" in page.text


@pytest.mark.parametrize("path", sorted((HERE / "oversized").iterdir()), ids=lambda path: path.name)
def test_both_previews_answer_for_workbooks_with_far_cells(laptop, path):
    for url in ("/decks", URL):
        assert "mot0" in laptop.upload(url, "file", path.read_bytes()).text
