import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import spell
from gm.lists import class_list, read_class_list
from tests.fuzzing import seeded
from tests.lists.test_word_lists import workbook

CHILDREN = [("BRUNELIN", "Maëlle"), ("DU TERTRAIS", "Jean-Noé"), ("D'ARMELLE", "Zoé")]
FIRST_NAMES = [first for _, first in CHILDREN]


def names_in(text):
    """The usual reading, identical names included."""
    grids = class_list.survey(text)
    for grid in grids:
        grid.roles = grid.roles or grid.usual
    return [name.text for name in class_list.names_of(class_list.pupils_in(grids))]


def refusal(text):
    with pytest.raises(Refusal) as caught:
        read_class_list(text.encode())
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "Léa\r\nMarc\r\n\r\nAnne Lise",
        "Léa, Marc,Anne  Lise,",
        "1. Léa\n2) Marc\n- Anne\tLise",
        "Léa; Marc\nAnne Lise",
        "Léa, Marc; Anne Lise",
        "1\tLéa\n2\tMarc\n3\tAnne Lise",
        "CM1\nMme Roy\nLéa\nMarc\nAnne Lise\n3 élèves",
        "Mme Roy, CM1A\nLéa\nMarc\nAnne Lise",
        "```\nLéa\nMarc\nAnne Lise\n```",
        "Les petits hiboux\nROY Léa\nPY Marc\nGENEREUX Anne Lise",
        "Hiboux\n\nROY;Léa\nPY;Marc\nPAQUET;Anne Lise",
        "Léa\tMarc\nAnne Lise\t",
        '"Léa","Marc","Anne Lise"',
        "Prénoms :\nLéa\nMarc\nAnne Lise",
        "Élèves : Léa, Marc, Anne Lise",
    ],
)
def test_first_names_as_people_paste_them(text):
    assert names_in(text) == ["Léa", "Marc", "Anne Lise"]


@pytest.mark.parametrize(
    "names",
    [
        ["Léa M.", "Lucas Mor.", "Lucas B"],
        ["Léa 1", "Léa 2", "R2D2"],
        ["LÉA", "MARC", "JEAN-NOÉ"],
        ["LÉA", "Marc", "tom"],
        ["Les Lions", "Les Hiboux", "Les Ours"],
        ["Léa", "Tom", "Léa"],
        ["Mme Roy", "Léa", "Tom"],
        ["ليلى", "明", "N’Goné"],
        ["Léa Martin", "Léa Martine.", "Tom"],
        ["=1+A1", "<b>Léa</b>", "🦊"],
        [],
    ],
)
@pytest.mark.parametrize("between", ["\n", ", "])
def test_names_that_are_ready_stay_as_they_are(names, between):
    assert names_in(between.join(names)) == names


@pytest.mark.parametrize("title", ["", "Liste des élèves\nCM1 B;2026-2027\n\n"])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{LAST} {first}"),
        ("", "{first} {LAST}"),
        ("", "{n}. {LAST} {first} (04/02/2016)"),
        ("", "{LAST} {first} née le 4 mai 2016"),
        ("", "{LAST} {first} 04/02/2016 F"),
        ("", "{first} {last}"),
        ("", '"{last}, {first}";04/02/2016'),
        ("", "{first};{LAST}"),
        ("", "{n};{LAST};{first};F;CM1;04/02/2016;a@example.org"),
        ("", "{first}\t04/02/2016\tFille"),
        ("", "{LAST} {first}\t6e B\tMme {LAST} Anne"),
        ("", "{LAST};{first};Les Lions"),
        ("Niveau;Profil;Prénom;Nom", "CM1;Élève;{first};{LAST}"),
        ("Nom;Prénom", "{last};{first}"),
        ("PRENOM,NOM", "{first},{last}"),
        ("First name,Last name,Email", "{first},{last},a@example.org"),
        ("Nom de l’élève;Prénom de l’élève;Nom;Prénom", "{LAST};{first}, Marie;ROY;Anne"),
        ("Prénom du responsable;Nom;Prénom(s)", "Anne;{LAST};{first}"),
        ("Nom et prénom", "{last} {first}"),
        ("Prénom Nom;Ville", "{first} {last};Pau"),
        ("N°;Élève;Ville", "{n};{LAST} {first};Pau"),
        ("Nom;Ville", "{first};Pau"),
        ("Nom;Usuel", "{LAST};{first}"),
        ("3 élèves", "{LAST};{first}"),
    ],
)
def test_only_the_first_name_is_kept(title, header, row):
    rows = [
        row.format(n=n, LAST=last, last=last.title(), first=first)
        for n, (last, first) in enumerate(CHILDREN, 1)
    ]
    text = title + "\n".join([header, *rows, "Total : 3"])
    assert names_in(text) == FIRST_NAMES


@pytest.mark.parametrize("cell", ["de LA TOUR Anne Lise", "Anne Lise de LA TOUR", "Le GALL, Anne Lise"])
def test_particles_go_with_the_surname(cell):
    assert names_in(f'"{cell}"') == ["Anne Lise"]


@pytest.mark.parametrize(
    ("surnames", "letters"),
    [
        (["MORANDE", "MOULINET", "DUROCHER"], [" Mor.", " Mou.", " D."]),
        (["LE GALL", "LE GOFF"], [" Le Ga.", " Le Go."]),
        (["MARTIN", "MARTINEAU"], [" Martin", " Martine."]),
        (["ÉTIENNE", "EVRARD"], [" Ét.", " Ev."]),
        (["ROY", ""], [" R.", ""]),
        (["ROY", "ROY"], ["", ""]),
    ],
)
def test_namesakes_get_the_letters_that_tell_them_apart(surnames, letters):
    text = "Nom;Prénom\n" + "".join(f"{surname};Léa\n" for surname in surnames)
    assert names_in(text) == [f"Léa{end}" for end in letters]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert read_class_list("\r\n".join(FIRST_NAMES).encode(encoding)) == FIRST_NAMES


def test_workbook():
    rows = [[*child, datetime.date(2016, 2, 4)] for child in CHILDREN]
    assert read_class_list(workbook(Notes=[["Sortie"]], A=rows)) == FIRST_NAMES
    assert read_class_list(workbook(A=[["Sortie"]], B=[["Nom", "Prénom", "Né le"], *rows])) == FIRST_NAMES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Brunelin;Maëlle\nRoy;Tom\nPy;Zoé", "Surnames cannot be told"),
        ("Brunelin;Maëlle;04/02/2016", "Surnames cannot be told"),
        ("BRUNELIN MAELLE\nROY TOM\nPY ZOE", "Surnames cannot be told"),
        ("Nom;Prénom\nROY;Tom\nPY;", "Row 3: “PY” has no first name"),
        ("Léa\nTom\nLÉA\nZoé\ntom", "LÉA, tom."),
        ("Tom\nLÃ©a", "Row 2: The accents"),
        ("a" * 41, "longer than 40"),
        ("Nom;Prénom", "No names"),
        ("Nom;Prénom;Nom;Prénom;Remarque\nROY;Léa;PY;Tom;", "Row 1: These headings come twice"),
        ("#N/A;Léa\nROY;Tom\nDIA;Zoé", "Row 1: A cell shows the error #N/A"),
        (("a" * 2000 + "\n") * 600, "1 MB of text"),
        ("Léa\n" * 1001, "at most 1000 rows"),
        ("Prénom;Nom\n" + f'"{"a," * 100}";b\n' * 500, "More than 50000 cells"),
        ("\n".join(f"Léa {n}" for n in range(limits.CLASS_SIZE + 1)), "at most 200"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "ROY Léa 1er mars 2016\nPY Tom 12 juin\nDIA Zoé née en 2016",
        "Léa March 3rd 2016\nTom 3 May 2016\nZoé (9 ans)",
        "Léa;12 juin 2016\nTom;1er mai 2016\nZoé;3 août 2016",
        "Filles\nLéa\nGarçons (1)\nTom\nLes filles :\nZoé",
        "Filles;Garçons\nLéa;Tom\nZoé;",
        "Filles : Léa\nGarçons : Tom, Zoé",
        "École Jules Ferry;ROY;Léa\nÉcole Jules Ferry;PY;Tom\nÉcole Jules Ferry;DIA;Zoé",
        "École Jules Ferry;Léa\nÉcole Jules Ferry;Tom\nÉcole Jules Ferry;Zoé",
        "Sainte-Marie;ROY;Léa\nSainte-Marie;PY;Tom\nSainte-Marie;DIA;Zoé",
        "École;Nom;Prénom\nÉcole Pasteur;Roy;Léa\nÉcole Curie;Py;Tom\nCollège Zay;Dia;Zoé",
        "ROY Léa\nLIST Tom\nCLASSE Zoé\nMOYENNE GÉNÉRALE",
        "LIST;Léa\nPY;Tom\nTOTAL;Zoé\nTotal;3",
        "Prénom;Prénom\nLéa;Tom\nZoé;",
        "Nom;Prénom;;Nom;Prénom\nRoy;Léa;;Py;Tom\nDia;Zoé;;;",
        "Élève;Notes;\nÉlève;Oral;Écrit\nROY Léa;1;2\nPY Tom;3;4\nDIA Zoé;5;6",
        "Nom;Prénom;Né le;Nom;Prénom\nRoy;Léa;;Roy;Anne\nPy;Tom;;Py;Luc\nDia;Zoé;;Dia;Eva",
        "- **ROY Léa**\n- **PY Tom**\n- DIA **Zoé**",
        "A12;ROY;Léa\nB7;PY;Tom\nC9;DIA;Zoé",
    ],
)
def test_details_labels_and_titles_neither_add_nor_drop_a_pupil(text):
    assert read_class_list(text) == ["Léa", "Tom", "Zoé"]


@pytest.mark.parametrize(
    "text",
    [
        "Roy;Léa;Brest\nPy;Tom;Pau\nDia;Zoé;Nice",
        "Brest;ROY;Léa\nPau;PY;Tom\nNice;DIA;Zoé",
        "Léa;Roy;BREST\nTom;Py;PAU\nZoé;Dia;NICE",
        "ROY;Léa;PY;Tom\nDIA;Zoé;;",
        "ROY Léa;PY Tom\nDIA Zoé;",
        "Léa Roy;ROY\nTom Py;PY\nZoé Dia;DIA",
        "Élève;;Parent;\nNom;Prénom;Nom;Prénom\nRoy;Léa;Roy;Anne\nPy;Tom;Py;Luc\nDia;Zoé;Dia;Eva",
    ],
)
def test_an_unclear_list_has_several_readings_and_one_is_right(text):
    (grid,) = class_list.survey(text)
    assert not grid.roles
    assert ["Léa", "Tom", "Zoé"] in [class_list.first_names(grid, roles) for roles in grid.readings]


@pytest.mark.parametrize(
    ("text", "flagged"),
    [
        ("MARTINEZ Léa\nMARTIN Léa\nROY Tom", ["Léa Martin"]),
        ("ROY Léa\nPy Tom\nDIA Zoé\nLAM Eva", ["Py Tom"]),
        ("Léa\nTom\nZoé Dia\nEva M.\nLéa 2\nLes Lions", ["Zoé Dia"]),
        ("Léa M.\nJean-Paul\nEva_M\nLucas Mor.\nN’Goné\nZoé.Dia\ntom_roy", ["Zoé.Dia", "tom_roy"]),
        ("L.Martin\nt_roy\nZoéDia\nZ. Petit\nEva", ["L.Martin", "t_roy", "ZoéDia", "Z. Petit"]),
        ("Prénom\nLéa.Martin\ntom.roy2", ["Léa.Martin", "tom.roy2"]),
        ("Léa\nTom0302\nROY", ["Tom0302", "ROY"]),
        ("Nom;Classe\nRoy;6A\nDia;6A", ["Roy", "Dia"]),
    ],
)
def test_what_may_be_a_surname_or_a_date_is_flagged(text, flagged):
    names = class_list.names_of(class_list.pupils_in(class_list.survey(text)))
    assert [name.text for name in names if name.doubtful] == flagged
    notices = []
    read_class_list(text, notices.append)
    assert ", ".join(flagged) in spell(*notices)


@pytest.mark.parametrize(
    "source",
    [
        "Nom;Prénom;Classe\nRoy;Léa;CM1\nPy;Tom;CM2\nDia;Zoé;CM2",
        "ROY;Léa;CM1\nPY;Tom;CM2\nDIA;Zoé;CM2",
        "CM1\nLéa\n\nCM2\nFilles\nTom\nZoé",
        "CM1;CM2\nLéa;Tom\n;Zoé",
        "CM1;;CM2;\nNom;Prénom;Nom;Prénom\nRoy;Léa;Py;Tom\n;;Dia;Zoé",
        workbook(CM1=[["Léa"]], CM2=[["Tom"], ["Zoé"]]),
    ],
    ids=range(6),
)
def test_each_pupil_has_a_class(source):
    pupils = class_list.pupils_in(class_list.survey(source))
    assert [(pupil.first, pupil.group) for pupil in pupils] == [
        ("Léa", "CM1"),
        ("Tom", "CM2"),
        ("Zoé", "CM2"),
    ]


@seeded(300)
@given(st.lists(st.sampled_from([*';,\t\n" -1.:', "Nom", "Prénom", "ROY", "Léa", "de", "CM1"]), max_size=25))
def test_any_text_gives_names_or_a_refusal(pieces):
    try:
        names = names_in("".join(pieces))
    except Refusal as refused:
        assert str(refused)
    else:
        assert all(name and name == name.strip() for name in names)


@pytest.mark.parametrize(
    ("top", "named"), [("LIST Maïa", True), ("Liste des élèves", False), ("École Jules Ferry", False)]
)
def test_a_title_that_could_be_the_first_pupil_is_named(top, named):
    notices = []
    assert read_class_list(f"{top}\nROY Léa\nPY Tom\nDIA Zoé", notices.append) == ["Léa", "Tom", "Zoé"]
    assert [top in spell(notice) for notice in notices] == [True] * named


@pytest.mark.parametrize("joint", [".", "_", "/", ". "])
def test_names_joined_without_a_space_are_asked_about_like_full_names(joint):
    text = "Léa Martin\nTom Roy\nJean-Paul Petit".replace(" ", joint)
    (grid,) = class_list.survey(text)
    assert not grid.roles
    assert read_class_list(text) == ["Léa", "Tom", "Jean-Paul"]
    assert read_class_list(f"Léa{joint}MARTIN\nROY{joint}Tom") == ["Léa", "Tom"]
