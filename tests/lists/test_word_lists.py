import contextlib
import csv
import datetime
import io
import itertools
import subprocess
import sys
import zipfile
from pathlib import Path

import msgspec
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import spell
from gm.lists import COLOURS, Card, builtin_deck, make_card, read_deck, write_deck
from tests.fuzzing import seeded

DECKS = Path(__file__).with_name("one-list")
AS_SAVED = Path(__file__).with_name("as-saved")
EXPECTED = msgspec.json.decode((DECKS / "expected.json").read_bytes(), type=list[Card])
SAMPLES = sorted(path for path in DECKS.iterdir() if path.name != "expected.json")
HEADER = ["Mot", "Définition", "Nature"]
ROWS = [[card.word, card.definition, card.kind] for card in EXPECTED]
TROCHE = Card("troche", "Coquillage en toupie", None)
RU = Card("ru", "Petit cours d’eau", None)
SHEET = "xl/worksheets/sheet1.xml"
fuzzed = seeded(300)


def table(rows, separator=";", end="\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=end).writerows(rows)
    return out.getvalue()


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def patched(data, old, new):
    parts = parts_of(data)
    assert old in parts[SHEET]
    return zipped({**parts, SHEET: parts[SHEET].replace(old, new, 1)})


def refusal(source):
    with pytest.raises(Refusal) as caught:
        read_deck(source)
    assert caught.value.code == "bad_deck"
    return str(caught.value)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_samples(path):
    assert read_deck(path.read_bytes()) == EXPECTED


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"],
)
def test_encodings_and_line_ends(encoding):
    for end in ("\n", "\r\n", "\r"):
        assert read_deck(table(ROWS, end=end).encode(encoding)) == EXPECTED


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850", "iso8859-15"])
def test_one_byte_encodings_are_told_apart(encoding):
    text = "ru;Très petit cours d'eau\nâtre;Foyer où l'on fait du feu\nfenil;Grenier à foin, près de l'étable"
    assert read_deck(text.encode(encoding)) == read_deck(text)


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("header", [[], [HEADER]])
def test_columns_in_any_order(separator, header):
    for order in [*itertools.permutations(range(3)), (0, 1), (1, 0)]:
        rows = [[row[column] for column in order] for row in header + ROWS]
        wanted = [Card(c.word, c.definition, c.kind if 2 in order else None) for c in EXPECTED]
        assert read_deck(table(rows, separator)) == wanted
        dressed = [["Mots rares"], [], *(["", n, *row, "CM2"] for n, row in enumerate(rows)), ["", ""]]
        assert read_deck(table(dressed, separator)) == wanted


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " : "])
def test_any_builtin_card_reads_alone(separator):
    for card in builtin_deck():
        row = [card.word, card.definition]
        text = separator.join(row) if len(separator) > 1 else table([row], separator)
        assert read_deck(text) == [Card(*row, None)]


@pytest.mark.parametrize(
    "text",
    [
        "troche : Coquillage en toupie\n\nru:Petit cours d’eau",
        "Mots de la semaine :\n1. troche : Coquillage en toupie\n2) ru\u00a0: Petit cours d’eau",
        "Mots rares : CM2\n- **troche** : Coquillage en toupie\n•\tru :\tPetit cours d’eau",
        "Mot : Définition\ntroche – Coquillage en toupie\nru = Petit cours d’eau",
        "Chez les poissons\ntroche ; Coquillage en toupie\nru ; Petit cours d’eau",
        "sep=,\ntroche,Coquillage en toupie\nru,Petit cours d’eau",
        '"troche" ; "Coquillage en toupie" \n"ru" ; "Petit cours d’eau"',
        'mot,sens\ntroche,"Coquillage\r\nen toupie"\nmot,sens\nru,Petit cours d’eau\nTotal,2',
        "Classe;CM2\nMots rares;La définition\ntroche;Coquillage en toupie\nru;Petit cours d’eau",
        "Catégorie;Word;Meaning\nmer;troche;Coquillage en toupie\neau;ru;Petit cours d’eau",
        "troche;Coquillage en toupie;mer\nru;Petit cours d’eau;eau",
        "```\n| Mot | Sens |\n|---|---|\n| troche | Coquillage en toupie |\n| ru | Petit cours d’eau |\n```",
        "Tableau 1\ntroche;Coquillage en toupie\nSemaine 2;\nru;Petit cours d’eau",
        "Semaine 3 : la mer\ntroche : Coquillage en toupie\n## Suite\nru : Petit cours d’eau",
        "Nom : Roy\nNiveau : CM2\n\ntroche : Coquillage en toupie\nru : Petit cours d’eau",
        "Question;Réponse\ntroche;Coquillage en toupie\nru;Petit cours d’eau",
        "Mot;Ce que ça veut dire\ntroche;Coquillage en toupie\nru;Petit cours d’eau",
        "Mot;Synonyme;Sens\ntroche;troque;Coquillage en toupie\nru;ruisseau;Petit cours d’eau",
        "#separator:Pipe\n#guid column:1\n#deck column:2\nf(Z|Mer du Nord|troche|Coquillage en toupie\n"
        "Qa!|Eau douce|ru|Petit cours d’eau[sound:ru.mp3]",
        "troche\t<p>Coquillage</p><p>en&nbsp;toupie</p>\n<i>ru</i>\tPetit cours d&rsquo;eau",
        "#separator:tab\n#deck column:1\n#columns:Paquet\tA\tB\nMots\ttroche\tCoquillage en toupie\n"
        "Mots\tru\tPetit cours d’eau",
        "troche\tCoquillage en toupie;ru\tPetit cours d’eau",
        "troche - Coquillage en toupie;ru - Petit cours d’eau;",
        "Latin;Français\ntroche;Coquillage en toupie\nru;Petit cours d’eau",
        "---\ntags:\n  - mer\n---\n# Mer\n`troche` : __Coquillage__ en [toupie](https://a.fr/b_(c))\n"
        "ru : ***Petit*** cours d’_eau_",
        "Column1,Column2\ntroche,Coquillage en toupie\nru,Petit cours d’eau",
        "French word,English meaning\ntroche,Coquillage en toupie\nru,Petit cours d’eau",
        "Nom;Ton mot;Sa définition\nRoy;troche;Coquillage en toupie\nPy;ru;Petit cours d’eau",
        "Mot;Définition inventée;Sens\ntroche;Chapeau;Coquillage en toupie\nru;Outil;Petit cours d’eau",
        "Mot;Sens\ntroche;Coquillage en toupie\nMOT;SENS\nru;Petit cours d’eau",
        "N°;Mot;Sens;Fait\n1;troche;Coquillage en toupie\n2;ru;Petit cours d’eau\n3;;\n;;;FAUX",
        "troche\tCoquillage en toupie\nru\t\t\tPetit cours d’eau",
        "1. troche\tCoquillage en toupie\n2- ru\tPetit cours d’eau",
        "Mot\tSens\ntroche :\tCoquillage en toupie\nru :\tPetit cours d’eau",
        "o\ttroche : Coquillage en toupie\no\tru : Petit cours d’eau",
        "-troche=Coquillage en toupie\v✓ ru—Petit cours d’eau",
        "**troche :** Coquillage en toupie\n*ru* : Petit cours d’eau",
        "| **Mot** | **Sens** |\n| **troche** | Coquillage en toupie |\n| **ru** | Petit cours d’eau |",
        "Définition : Mot\nCoquillage en toupie : troche\nPetit cours d’eau : ru",
        "mot,sens;;\ntroche,Coquillage en toupie;;\nru,Petit cours d’eau;;",
        '"troche : Coquillage en toupie"\nru : Petit cours d’eau;;',
    ],
)
def test_layouts(text):
    assert read_deck(text) == [TROCHE, RU]


@pytest.mark.parametrize(
    "line",
    [
        "troche (n. f.) : {}",
        "troche, n.f. : {}",
        "troche n. f. : {}",
        "3. troche [rose] : {}",
        "troche : n. f. {}",
        "troche : (nom féminin) {}",
        "troche : nom féminin : {}",
        "troche : {} (n. f.)",
        "troche (n. f.)\t{}",
        "troche nf : {}",
        "troche : nom féminin. {}",
        "troche : {} : n. f.",
        "troche\tn.f. {}",
        "Word\tDefinition\tWord type\ntroche (n. f.)\t{}\t",
    ],
)
def test_kind_in_a_typed_line(line):
    definition = "Coquillage, rond ; forme : toupie, rose"
    assert read_deck(line.format(definition)) == [Card("troche", definition, "feminine")]


@pytest.mark.parametrize(
    ("text", "word", "definition"),
    [
        ("balise;Comme <b>, si a<b & R&D", "balise", "Comme <b>, si a<b & R&D"),
        ("jadis (adv.) : autrefois", "jadis", "autrefois"),
        ("ru (pluriel : rus) : 2*3*4 et a_b_c", "ru (pluriel : rus)", "2*3*4 et a_b_c"),
        ("ru, rus;Petit cours, frais", "ru, rus", "Petit cours, frais"),
        ("azur;bleu", "azur", "bleu"),
        ("gausser (se) : rire", "gausser (se)", "rire"),
        ("iris : fleur, bleue, jaune", "iris", "fleur, bleue, jaune"),
        ('ru\t"Petit" cours d’eau', "ru", '"Petit" cours d’eau'),
        ("coruscant,Qui brille ; étincelant", "coruscant", "Qui brille ; étincelant"),
        ("troche;Forme : toupie", "troche", "Forme : toupie"),
        ("azur : couleur : bleu", "azur", "couleur : bleu"),
        ("ru2;Petit cours;", "ru2", "Petit cours"),
        ("mot;sens\n'tit;Très petit", "'tit", "Très petit"),
    ],
)
def test_text_is_kept_as_typed(text, word, definition):
    assert read_deck(text) == [Card(word, definition, None)]


@pytest.mark.parametrize(
    "text",
    [
        "troche : {} - rose\nru : {} - bleu",
        "troche : rose : {}\nru : bleu : {}",
        "Mot:Définition:Nature\ntroche:{}:n.f.\nru:{}:bleu",
        "French word,Definition,Word type\ntroche,{},nf\nru,{},nm",
    ],
)
def test_kind_on_every_line(text):
    assert read_deck(text.format(TROCHE.definition, RU.definition)) == [
        Card(TROCHE.word, TROCHE.definition, "feminine"),
        Card(RU.word, RU.definition, "masculine"),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("lexique : Recueil de mots\n\nru : Ruisseau\naven : Gouffre", ["lexique", "ru", "aven"]),
        ("Objet;Usage\nlouche;servir\nscie;couper", ["louche", "scie"]),
        ("Paris;Capitale\nlouche;Servir\nscie;Couper", ["Paris", "louche", "scie"]),
        ("a b c d e f g;abri\nhedge;haie\nladle;louche", ["a b c d e f g", "hedge", "ladle"]),
        ("ru1;Petit cours;nm\nru2;Autre cours;nm", ["ru1", "ru2"]),
        ("troche;Coquillage\nmot;sens\nru;Ruisseau", ["troche", "ru"]),
        ("mot : suite de lettres\nru : Ruisseau", ["mot", "ru"]),
        ("Classe : CM2\n\n-ru : Ruisseau\n-aven : Gouffre", ["ru", "aven"]),
        ("-ette : Suffixe pour petit\n-vore : Qui mange", ["-ette", "-vore"]),
        ("-ette : Petit\nru : Ruisseau", ["-ette", "ru"]),
        ("un meunier, une meunière = qui fait la farine", ["un meunier, une meunière"]),
        ("Définitions : mots rares\nru : Ruisseau", ["ru"]),
    ],
)
def test_cards_are_not_taken_for_labels(text, words):
    assert [card.word for card in read_deck(text)] == words


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("troche;Coquillage;n.f.\nru;Ruisseau;nmm", "nmm"),
        ("mot;sens;nature;couleur\nru;Ruisseau;n.m.;rose", "n.m. rose"),
    ],
)
def test_an_unknown_kind_is_no_kind_with_a_notice(text, kind):
    notices = []
    assert read_deck(text, notices.append)[-1] == Card("ru", "Ruisseau", None)
    assert spell(*notices).startswith(f"Row 2: “{kind}” is not a kind")


def test_kind_spread_over_two_columns():
    assert read_deck("mot;sens;nature;genre\nru;Ruisseau;nom;m")[0].kind == "masculine"


@pytest.mark.parametrize(
    ("kind", "spellings"),
    [
        ("feminine", "n.f.|N. F. pl.|nom féminin|f|Rose|pink|feminine noun"),
        ("masculine", "nm|Nom masculin|masc.|BLEU|blue|cartes bleues|bleu - nom masculin"),
        ("adjective", "ADJ|adjectif qualificatif|adj. inv.|vert|green"),
        ("verb", "v.|v. tr.|v. intr.|verbe pronominal|jaune|yellow|verbe (jaune)|verbe du 1er groupe"),
        (None, "| |-|nom|subst.|adv.|Adverbe|loc. adv.|interjection"),
    ],
)
def test_kind_spellings(kind, spellings):
    for spelling in spellings.split("|"):
        assert make_card(" ru ", "Petit  cours\nd’eau", spelling) == Card(RU.word, RU.definition, kind)


@pytest.mark.parametrize(
    "fields",
    [
        (" \u200b", "b", ""),
        ("a", "", ""),
        ("a", "b", "nmm"),
        ("a", "b" * (limits.TEXT_LENGTH + 1), ""),
        ("a\ud800", "b", ""),
    ],
)
def test_bad_form_card(fields):
    with pytest.raises(Refusal) as caught:
        make_card(*fields)
    assert caught.value.code == "bad_deck"


@pytest.mark.parametrize(
    ("source", "start", "cause"),
    [
        ("mot;sens\n\nru;", "Row 3:", "no definition"),
        ("troche;\nru;Petit cours d’eau", "Row 1:", "no definition"),
        (";Coquillage en toupie\nru;Petit cours d’eau", "Row 1:", "word is missing"),
        (": Coquillage\nru : Ruisseau", "Row 1:", "word is missing"),
        ("Troche : Coquillage\n: Ruisseau", "Row 2:", "word is missing"),
        ("Troche coquillage en toupie\nRu : cours d’eau", "Row 1:", "on one line"),
        ("troche : rond, petit\nru un cours, petit\nhune : haut, plat", "Row 2:", "on one line"),
        ('mot;sens\nru;"a\nb"\nhune;', "Row 3:", "no definition"),
        ("sep=;\nmot;sens\nru;", "Row 2:", "no definition"),
        ('mot;sens\nru;"Petit\nhune;Plateforme', "Row 2:", "double quote"),
        ("mot,sens\nru,Petit, tout petit", "Row 2:", "extra cell"),
        ("mot,sens,notes\nru,Petit, tout petit", "Row 2:", "extra cell"),
        ("troche,Coquillage\nru,Petit,tout petit", "Row 2:", "extra cell"),
        ("mot,sens,nature\nru,Petit, tout petit", "Row 2:", "extra cell"),
        ("troche\nru", "Row 1:", "“troche” has no definition"),
        ("mot;sens;mot;sens\na;b;c;d", "Row 1:", "one column for"),
        ("COULEUR;MOT\nBleu;ru\nRose;hune", "Row 1:", "one column for"),
        ("Définition;Couleur\nRuisseau;Bleu\nPlateforme;Rose", "Row 1:", "one column for"),
        ("Terme;Nature\nru;Bleu\nhune;Rose", "Row 1:", "one column for"),
        ("ru;Le ru coule ici;Petit cours d’eau", "Row 1:", "one column for"),
        ("Mot;Définition\nru;Ruisseau\nDéfinition;Mot\nGouffre;aven", "Row 3:", "headings differ"),
        (
            "ru : Ruisseau\nExemple : Il coule\naven : Gouffre\nExemple : Il est creux",
            "Row 2:",
            "on one line",
        ),
        ("troche,Coquillage\naven,Gouffre\nhune,Plateforme\nru;Petit, frais", "Row 4:", "same separator"),
        ("mot;sens\nru;#NOM?", "Row 2:", "error #NOM?"),
        ("troche\tCoquillage en toupie\t\nru\t\tn.m.", "Row 2:", "no definition"),
        ("troche;n.f.\nru;n.m.", "Row 1:", "one column for"),
        ("a;été\n".encode() + "b;été".encode("cp1252"), "Row 1:", "accents"),
        ("ru;Ã©troit", "Row 1:", "accents"),
        ("ручей;маленькая река".encode("cp1251"), "Row 1:", "UTF-8"),
        (b"", "No cards", ""),
        ("mot;sens", "No cards", ""),
        (b"%PDF-1.7", "This file is not", "paste"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "This file is damaged", ""),
        (bytes(range(256)), "This file is not a spreadsheet", ""),
        (b"{\\rtf1 ru : Ruisseau}", "This file is not a spreadsheet", ""),
        (b"PK\x03\x04 cut short", "This file is damaged", ""),
    ],
)
def test_refusals_name_the_row_and_the_cause(source, start, cause):
    message = refusal(source)
    assert message.startswith(start)
    assert cause in message


def test_other_zip_files():
    assert "not a spreadsheet" in refusal(zipped({"word/document.xml": ""}))


def test_sheets():
    notes = [["Auteur", "Mme Roy"], ["Niveau", "CM2"]]
    assert read_deck(workbook(Vide=[], Notes=notes, Mots=ROWS)) == EXPECTED
    assert read_deck(workbook(Intro=[["Bonjour"]], A=[HEADER, *ROWS[:2]], B=ROWS[2:])) == EXPECTED
    assert read_deck(workbook(Notes=notes, A=[[RU.word, RU.definition]])) == [RU]
    assert read_deck(workbook(A=[[f"{RU.word} : {RU.definition}"]])) == [RU]
    assert refusal(workbook(A=ROWS, B=[row[:2] for row in ROWS])).startswith("Sheet “B”, row 1: A card needs")


def test_sheets_without_cards_are_skipped():
    summary = [["Feuille Numbers", "Tableau Numbers"], ["Feuille 1", "Tableau 1"]]
    legend = [["rose", "nom féminin", 1], ["bleu", "nom masculin", 1]]
    sheets = {"Résumé de l’exportation": summary, "A": [["Tableau 1"], HEADER, *ROWS], "Légende": legend}
    assert read_deck(workbook(**sheets, B=[["Auteur", "Mme Roy"]])) == EXPECTED


@pytest.mark.parametrize("rows", [[["ru", "Ruisseau"]], [["ru : Ruisseau"], ["aven : Gouffre"]]])
def test_cards_on_another_sheet_are_not_dropped(rows):
    assert refusal(workbook(A=[HEADER, *ROWS], B=rows)).startswith("Sheet “B”, row 1: A card needs")


def test_numbers_formulas_and_dates():
    data = workbook(A=[HEADER, ["grosse", 144.0], ["deux", "=1+1"]])
    assert refusal(data).startswith("Sheet “A”, row 3: “deux” has no definition")
    cards = read_deck(patched(data, b"<v />", b"<v>2</v>"))
    assert [card.definition for card in cards] == ["144", "2"]
    day = datetime.date(2020, 1, 2)
    assert "date" in refusal(workbook(A=[HEADER, ["demi", day]]))
    assert "no definition" in refusal(workbook(A=[HEADER, ["demi", "#N/A"]]))
    assert read_deck(workbook(A=[[*row, day] for row in ROWS])) == EXPECTED


def test_merged_kind():
    rows = [HEADER, ["ru", "Ruisseau", "bleu"], ["aven", "Gouffre"]]
    data = workbook(lambda book: book["A"].merge_cells("C2:C3"), A=rows)
    assert [card.kind for card in read_deck(data)] == ["masculine"] * 2


def test_a_list_that_starts_further_down_keeps_its_row_numbers():
    data = workbook(A=[[], [], [None, None, *HEADER], [None, None, "ru"]])
    assert refusal(data).startswith("Sheet “A”, row 4:")


def test_hidden_sheets_and_charts_are_not_read():
    def change(book):
        book["B"].sheet_state = "hidden"
        book.create_chartsheet("C").add_chart(openpyxl.chart.BarChart())

    assert read_deck(workbook(change, A=ROWS, B=ROWS)) == EXPECTED


def test_limits():
    line = "ru;Petit cours\n"
    assert len(read_deck(line * limits.DECK_CARDS)) == limits.DECK_CARDS
    assert "at most 20000 cards" in refusal(line * (limits.DECK_CARDS + 1))
    assert "5 MB" in refusal(b"a" * (limits.DECK_BYTES + 1))
    assert "5 MB" in refusal("é" * limits.DECK_BYTES)
    assert "200 columns" in refusal("ru;Ruisseau\n" + "a;" * 201)
    assert read_deck("ru;Petit cours d’eau\n" + ";\n" * 1_000_000) == [RU]


def test_chardet_and_the_workbook_readers_are_imported_only_for_a_file():
    code = (
        "import sys, gm.lists; gm.lists.builtin_deck(); gm.lists.read_deck('a : b');"
        "sys.exit('chardet' in sys.modules or 'gm.lists.workbooks' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)


def test_written_cells_stay_text():
    written = write_deck([Card("=1+1", "12", "verb")], ";")
    assert written.decode() == "\ufeffmot;définition;nature\r\n'=1+1;'12;verbe\r\n"


def test_an_export_guards_words_that_excel_would_take_for_values():
    cards = [Card("faux", "6e2", None), Card("faucon", "6e B", None)]
    written = write_deck(cards, ";")
    assert written.decode().splitlines()[1:] == ["'faux;'6e2;", "faucon;6e B;"]
    assert read_deck(written) == cards


PIECES = [
    *";,|\t\n\r\"' :=-#()1é\x00",
    "mot",
    "définition",
    "nature",
    "n. f.",
    "rose",
    "Total",
    "sep=",
    "a b c",
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)
fields = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), min_size=1, max_size=4).map("".join)


def reads_or_refuses(read, source):
    try:
        cards = read(source)
    except Refusal as refused:
        assert refused.code == "bad_deck"
        assert str(refused).encode()
    else:
        assert cards
        assert cards == [make_card(card.word, card.definition, card.kind or "") for card in cards]


@fuzzed
@given(texts, st.sampled_from(["utf-8", "utf-16-le", "cp1252"]), st.binary(max_size=40))
def test_fuzzed_text(text, encoding, noise):
    reads_or_refuses(read_deck, text)
    reads_or_refuses(read_deck, text.encode(encoding, "replace"))
    reads_or_refuses(read_deck, noise)


@fuzzed
@given(
    st.sampled_from([*SAMPLES, *sorted(AS_SAVED.glob("deck-*"))]),
    st.integers(0, 5000),
    st.integers(0, 8),
    st.binary(max_size=6),
)
def test_damaged_samples(path, position, length, noise):
    def damaged(data):
        start = position % len(data)
        return data[:start] + noise + data[start + length :]

    data = path.read_bytes()
    reads_or_refuses(read_deck, damaged(data))
    if path.suffix == ".xlsx":
        parts = parts_of(data)
        reads_or_refuses(read_deck, zipped({**parts, SHEET: damaged(parts[SHEET])}))


@fuzzed
@given(
    st.lists(st.tuples(fields, fields, st.sampled_from(["", *COLOURS])), max_size=5), st.sampled_from(";,")
)
def test_round_trip(forms, separator):
    cards = []
    for form in forms:
        with contextlib.suppress(Refusal):
            cards.append(make_card(*form))
    cards = cards or [Card("mot", "définition", None)]
    assert read_deck(write_deck(cards, separator)) == cards
