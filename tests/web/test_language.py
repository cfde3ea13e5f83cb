import re

import pytest

from gm.i18n import catalogues
from gm.i18n.phrases import say, spell, who
from scripts import translate
from tests.laptop import words


def placeholders(message):
    """A parser's English is in `detail`, which a translation leaves out, or replaces with `where`."""
    return set(re.findall(r"%\((\w+)\)s", "".join(message))) - {"detail", "where"}


def test_every_message_has_its_french_and_none_is_left_over():
    french = translate.read("fr")
    assert set(french) == translate.in_source(), "run: python -m scripts.translate"
    assert [english for english, text in french.items() if not text or not all(text)] == []
    assert [english for english, text in french.items() if placeholders(english) != placeholders(text)] == []
    assert [text for text in french.values() if "%(detail)s" in text] == []


def test_the_french_keeps_to_the_glossary():
    banned = (
        r"(?i)paquet|serveur|bonne réponse|\bvoix\b(?! haute)|doublon|\bactions?\b|lenteur|revient à"
        r"|votes attirés|palmarès|dès qu’il répond"
    )
    assert [text for text in translate.read("fr").values() if re.search(banned, "".join(text))] == []


def test_a_malformed_file_is_explained_in_french_alone(laptop):
    record = b'{"format": 1, "game": "kids", "players": [{"id": 3}]}'
    for file, cause in ((record, "mal formé (players[0].id)"), (b"{nope", "pas une partie exportée")):
        page = words(laptop.upload("/data/import?lang=fr", "record", file))
        assert cause in page and not re.search("Expected|malformed|invalid", page)


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "fr"),
        ("de", "fr"),
        ("*", "fr"),
        ("en-GB,fr;q=0.8", "en"),
        ("de,en;q=0.5", "en"),
        ("en;q=0", "fr"),
    ],
)
def test_a_page_follows_the_device_and_falls_back_on_french(laptop, header, language):
    assert f'<html lang="{language}">' in laptop.web.get("/", headers={"Accept-Language": header}).text


def test_the_switch_is_remembered_by_that_device_alone(laptop):
    game = laptop.create("kids")
    switched, other = game.phone(), game.phone()
    switched.web.get(f"{game.watch}?lang=fr")
    assert "Premier à 8 points" in switched.html and "First to 8 points" in other.html


def test_another_language_is_one_file(laptop, tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path / "translations")
    translate.write("de", {"What shall we play?": "Was spielen wir?"})
    laptop.restart()
    assert 'lang="de">Deutsch' in laptop.create("kids").view()["html"]
    assert "Was spielen wir?" in laptop.web.get("/", headers={"Accept-Language": "de-AT"}).text


@pytest.mark.parametrize(
    ("name", "french"),
    [
        *(("Marc", "de Marc"), ("Anne", "d’Anne"), ("Élodie", "d’Élodie"), ("oscar", "d’oscar")),
        *(("Hugo", "de Hugo"), ("Yann", "de Yann"), ("<i>", "de <i>"), ("🐺 Ali", "de 🐺 Ali")),
    ],
)
def test_french_drops_the_e_of_de_before_a_vowel(laptop, name, french):
    game = laptop.create("dico", [name, "Léa", "Tom"])
    game.act({"type": "round", "votes": {"p1": None, "p2": "p1", "p3": None}})
    game.do("coach", on=True)
    game.act({"type": "place", "player": "p1", "at": [2, 2]})
    assert f"sous le pion {french}." in words(laptop.web.get(f"{game.page}?lang=fr"))
    phrase = say("The card in play is under the pawn of %(player)s.", player=who("p1"))
    assert spell(phrase, {"p1": name}, catalogues.translations("fr")).endswith(f"le pion {french}.")
