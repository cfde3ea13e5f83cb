"""The word pairs here are model-labelled."""

import itertools
import unicodedata

import pytest

from bench.family import Pair, flagged_rate, read_pairs, split_by_family
from gm.games.maudit.family import is_one_word, shared_stem


def pairs(text):
    return [tuple(pair.split("/")) for pair in text.split()]


INFLECTED = pairs("""chat/chats chat/chatte cheval/chevaux travail/travaux bijou/bijoux jeu/jeux œil/yeux
    beau/belle vieux/vieille blanc/blanche doux/douce neuf/neuve heureux/heureuse acteur/actrice bon/bonne
    chanter/chantait finir/finissent boire/buvons aller/irait faire/font prendre/pris peindre/peint
    gâteau/gâteaux ami/amie boulanger/boulangère eau/eaux rue/rues""")
DERIVED = pairs("""jardinier/jardinage chanteur/chanson chat/chaton pomme/pommier lent/lentement
    nation/internationalisation possible/impossible coller/décoller terre/atterrir bras/embrasser
    riche/enrichir fleur/floral mer/marin sel/salé produire/production décider/décision
    chapeau/chapelier muscle/musculaire patineur/patinoire nageur/nager glace/glaçon lait/laitier
    dent/dentiste poisson/poissonnier école/écolier neige/enneigé voir/revoir lire/relire
    chien/chienne maison/maisonnette courage/courageux musique/musicien magie/magicien
    boulanger/boulangerie coiffeur/coiffure roi/royaume fromage/fromager sapin/sapinière
    porte-monnaie/monnaie portemonnaie/porte-monnaie l'eau/eau arc-en-ciel/ciel""")
UNRELATED = pairs("""chat/château chat/chapeau mer/mère mer/merci lait/laitue poule/poulpe rat/râteau
    cou/couteau sol/soleil pain/panier port/porc bal/balai vin/vingt sel/sale mou/mouton four/fourmi
    tort/tortue sale/salade car/carotte pas/repas chien/niche voiture/voisin table/tabac
    lapin/sapin poire/poireau ballon/baleine plage/plafond sourd/souris mare/mer
    arc-en-ciel/croc-en-jambe l'eau/l'air refaire/redire pou/poule main/maison
    café/cafard ver/vert vie/vite""")
ODD = ["", " ", "-", "'", "l'", "🎲", "42", "\0", "\ud800", "ß", "İ", "한글", "e" * 1000, "re-" * 333, "É"]


@pytest.mark.parametrize(("first", "second"), INFLECTED + DERIVED)
def test_related_words_share_a_stem(first, second):
    assert shared_stem(first, second)
    assert shared_stem(first, second) == shared_stem(second, first)


@pytest.mark.parametrize(("first", "second"), UNRELATED)
def test_look_alikes_share_none(first, second):
    assert shared_stem(first, second) is None
    assert shared_stem(second, first) is None


@pytest.mark.parametrize(
    ("first", "second", "stem"),
    [
        ("jardinier", "jardinage", "jardin"),
        ("JARDIN", " Jardinet ! ", "jardin"),
        ("rêveur", "rêverie", "rêv"),
        ("yeux", "œil", "œil"),
        ("OEUF", "œuf", "œuf"),
        ("ELEPHANT", "éléphant", "éléphant"),
        (unicodedata.normalize("NFD", "été"), "été", "été"),
        ("L’eau", "d'eau", "eau"),
        ("porte-monnaie", "porte-monnaie", "porte-monnaie"),
    ],
)
def test_the_stem_is_fit_to_show(first, second, stem):
    assert shared_stem(first, second) == shared_stem(second, first) == stem


def test_any_input_is_safe_and_symmetric():
    for first, second in itertools.combinations([*ODD, "chat"], 2):
        assert shared_stem(first, second) == shared_stem(second, first) != ""


def test_anything_but_a_blank_is_related_to_itself():
    for text in ODD:
        assert bool(shared_stem(text, text)) == bool(text.strip())


@pytest.mark.parametrize(
    "clue", ["chat", " Chat ! ", "arc-en-ciel", "aujourd'hui", "l’eau", "e\u0301te\u0301", "42"]
)
def test_one_word(clue):
    assert is_one_word(clue)


@pytest.mark.parametrize(
    "clue", ["", " ", "-", "🎲", "pomme de terre", "chat,chien", "a\u00a0b", "a - b", "a_b"]
)
def test_not_one_word(clue):
    assert not is_one_word(clue)


def test_the_bench_keeps_a_family_in_one_half():
    family = [Pair(f"mot{n}", f"mot{n + 1}", "related") for n in range(20)]
    assert sorted(map(len, split_by_family(family))) == [0, 20]
    assert split_by_family(family[::-1]) == tuple(half[::-1] for half in split_by_family(family))


def test_the_bench_reads_and_counts(tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text("chat\tchaton\trelated\n\nchat\tniche\trelated\n", encoding="utf-8")
    assert flagged_rate(read_pairs(path), "related") == "50.0% (1/2)"
    path.write_text("chat\tchaton\n", encoding="utf-8")
    with pytest.raises(ValueError, match="line 1"):
        read_pairs(path)
