import json
import re
from pathlib import Path

from flask import render_template
from werkzeug.datastructures import MultiDict

from gm.lists import builtin_deck, make_card, read_deck
from tests.laptop import words
from tests.lists.test_word_lists import workbook

LIST = "drisse : Une corde.\naronde : Une hirondelle.\nfalot : Une lanterne."


def make(laptop, text=LIST):
    form = {"name": "Mer", "text": text}
    seen = re.search(r'name="save" value="(\w+)"', laptop.web.post("/decks", data=form).text)[1]
    return laptop.web.post("/decks", data={**form, "save": seen}).headers["HX-Redirect"].split("/")[-1]


def test_a_deck_is_previewed_before_it_is_saved_and_saved_once(laptop):
    file = (Path(__file__).parents[1] / "lists/one-list/excel-fr-1252.csv").read_bytes()
    preview = words(laptop.upload("/decks", "file", file, name="Excel", save="something else"))
    assert all(card.definition in preview for card in read_deck(file)) and "é" in preview
    assert laptop.meneur.decks.listing() == []
    make(laptop)
    assert [deck.size for deck in laptop.meneur.decks.listing()] == [3]


def test_a_broken_list_names_its_row_and_imports_nothing(laptop):
    response = laptop.web.post("/decks", data={"name": "Mer", "text": LIST + "\n: Un mât."})
    assert response.status_code == 422 and "Row 4" in response.text
    assert laptop.meneur.decks.listing() == []


def test_cards_are_added_edited_deleted_and_exported(laptop):
    deck = make(laptop)
    url = f"/decks/{deck}"
    laptop.web.post(
        f"{url}/cards", data={"version": 1, "word": "=hunier", "definition": "Voile.", "kind": "masculine"}
    )
    first, second, *_ = re.findall(r'href="([^"]*\?card=[^"]*)"', laptop.web.get(url).text)
    laptop.web.post(first, data={"version": 2, "word": "drisse", "definition": "Cordage."})
    assert laptop.web.post(second, data={"version": 2, "delete": 1}).status_code == 409
    laptop.web.post(second, data={"version": 3, "delete": 1})
    cards = laptop.meneur.decks.get(deck).cards
    assert [(card.word, card.definition) for card in cards[::2]] == [
        ("drisse", "Cordage."),
        ("=hunier", "Voile."),
    ]
    assert read_deck(laptop.web.get(f"{url}/cards.csv").data) == [
        make_card(card.word, card.definition, card.kind or "") for card in cards
    ]
    laptop.web.post(url, data={"delete": 1})
    assert laptop.web.get(url).status_code == 404


def test_the_built_in_deck_cannot_be_changed(laptop):
    card = {"version": 1, "word": "hunier", "definition": "Une voile."}
    assert laptop.web.post("/decks/built-in/cards", data=card).status_code == 422


def controls(page):
    """What a browser would send back from a preview."""
    form = MultiDict()
    for name, value, rest in re.findall(r'<input[^>]*\sname="([^"]+)" value="([^"]*)"([^>]*)>', page.text):
        if (
            "checked" in rest
            or not re.match("keep|read$|class$|adjust", name)
            or (name == "read" and "read-0" not in page.text)
        ):
            form.add(name, value)
    for name, options in re.findall(r'(?s)<select[^>]* name="([^"]+)"(.*?)</select>', page.text):
        form[name] = "".join(re.findall(r'value="(\w+)" selected', options))
    return form


def again(laptop, url, text, page, **changes):
    form = controls(page)
    for name, values in changes.items():
        form.setlist(name.replace("_", "-"), values if isinstance(values, list) else [values])
    form["text"] = text
    return laptop.web.post(url, data=form)


def saved(laptop, text, page):
    again(laptop, "/decks", text, page, save=re.search(r'name="save" value="(\w+)"', page.text)[1])
    (row,) = laptop.meneur.decks.listing()
    return [(card.word, card.definition) for card in laptop.meneur.decks.get(row.id).cards]


def offered(page):
    return json.loads(re.search("use-names\" value='([^']*)'", page.text)[1])["names"]


def test_word_and_definition_can_be_swapped(laptop):
    text = "cacher;occulter\ntomber;choir"
    page = again(laptop, "/decks", text, laptop.web.post("/decks", data={"text": text}), swap="1")
    assert saved(laptop, text, page) == [("occulter", "cacher"), ("choir", "tomber")]
    assert laptop.meneur.decks.listing()[0].name == "My words"


def test_every_skipped_row_is_shown_and_can_be_kept(laptop):
    text = "Lexique : recueil de mots\n" + "".join(f"mot{n} : sens\n" for n in range(20)) + "Semaine 2\na : b"
    page = laptop.web.post("/decks", data={"text": text})
    assert controls(page)["shown-0"] == "1 2 3 4 5 6 22" and "16 more rows" in page.text
    page = again(laptop, "/decks", text, page, keep_0=list("123456"))
    cards = saved(laptop, text, page)
    assert (len(cards), cards[0]) == (22, ("Lexique", "recueil de mots"))


def test_faulty_rows_are_all_shown_and_can_be_left_out(laptop):
    text = "ru;Ruisseau\nhune;#REF!\naven;Gouffre\nfenil;#NOM?"
    page = laptop.web.post("/decks", data={"text": text})
    assert page.status_code == 422 and "the error #NOM?" in page.text and '"save"' not in page.text
    page = again(laptop, "/decks", text, page, keep_0=["1", "3"])
    assert saved(laptop, text, page) == [("ru", "Ruisseau"), ("aven", "Gouffre")]


def test_unclear_columns_are_chosen_in_the_preview_and_not_carried_to_another_list(laptop):
    text = "ru;Le ru coule ici;Petit cours d’eau"
    page = laptop.web.post("/decks", data={"text": text})
    assert page.status_code == 422
    page = again(laptop, "/decks", text, page, role_0_0="word", role_0_2="definition")
    assert "aven Gouffre" in words(again(laptop, "/decks", "aven;Gouffre", page)).split("card read")[1]
    assert saved(laptop, text, page) == [("ru", "Petit cours d’eau")]


def test_a_doubtful_worksheet_can_be_left_out(laptop):
    book = workbook(A=[["Mot", "Sens"], ["ru", "Ruisseau"]], B=[["Sortie", "mardi"], ["Piscine", "jeudi"]])
    page = laptop.upload("/decks", "file", book)
    assert page.status_code == 422 and controls(page).getlist("read") == ["0", "1"]
    assert (
        "1 card read"
        in laptop.upload("/decks", "file", book, **{**controls(page).to_dict(False), "read": "0"}).text
    )


def test_the_built_in_list_is_filtered_exported_and_printed_by_level(laptop):
    young, adult = builtin_deck("young"), builtin_deck("adult")
    page = laptop.web.get("/decks/built-in?level=adult")
    assert adult[0].definition in words(page) and young[0].definition not in words(page)
    assert "/new/kids?cards=built-in&amp;level=adult" in page.text
    assert read_deck(laptop.web.get("/decks/built-in/cards.csv?level=young").data) == list(young)
    assert f"{len(adult)} cards" in laptop.web.get("/decks/built-in/print?level=adult").text


def test_a_list_leads_to_set_up(laptop):
    deck = make(laptop)
    assert all(
        f'"/new/kids?cards={deck}"' in laptop.web.get(url).text for url in ("/decks", f"/decks/{deck}")
    )


def test_printed_pages_alternate_eight_words_and_their_definitions(laptop):
    deck = make(laptop, "".join(f"mot{n} (n. m.) : sens{n}\n" for n in range(9)))
    pages = re.findall(r'(?s)<ul class="card-page.*?</ul>', laptop.web.get(f"/decks/{deck}/print").text)
    assert [words(page).replace(" masculine noun", "").split() for page in pages] == [
        [f"{side}{n}" for n in numbers] for numbers in (range(8), [8]) for side in ("mot", "sens")
    ]
    assert all("masculine noun" in page and "card-blue" in page for page in pages)


def test_a_class_file_is_previewed_and_nothing_is_stored(laptop):
    before = laptop.dump()
    file = (Path(__file__).parents[1] / "lists/as-saved/class-onde-export.csv").read_bytes()
    page = laptop.upload("/decks/class-list", "file", file)
    assert offered(page) == ["Maëlle", "Ilyan", "Zoé"]
    assert (controls(page)["role-0-0"], controls(page)["role-0-2"]) == ("last", "first")
    assert laptop.dump() == before


def test_the_columns_of_a_class_list_can_be_chosen_and_a_child_left_out(laptop):
    text, url = "Roy;Léa\nPy;Léa\nDia;N'Goné\nLam;Tom", "/decks/class-list"
    page = laptop.web.post(url, data={"text": text})
    assert "use-names" not in page.text
    page = again(laptop, url, text, page, role_0_0="last", role_0_1="first", keep_0=list("123"))
    assert offered(page) == ["Léa R.", "Léa P.", "N'Goné"]


def test_identical_names_are_offered_with_a_warning(laptop):
    page = laptop.web.post("/decks/class-list", data={"text": "Léa\n<i>Tom\nLéa"})
    assert offered(page) == ["Léa", "<i>Tom", "Léa"]
    assert "more than once: Léa." in page.text and "<i>" not in page.text


def test_the_class_import_form_posts_to_its_route(laptop):
    with laptop.app.test_request_context():
        assert 'hx-post="/decks/class-list"' in render_template("lists/class_import.html")
