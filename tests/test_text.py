from gm.i18n.phrases import say, spell, who
from gm.text import name_key, person_key, sort_key


def test_an_apostrophes_shape_makes_no_other_person_but_a_record_may_hold_both():
    assert person_key("N'Goné") == person_key("n’goné") and name_key("N'Goné") != name_key("N’Goné")


def test_names_sort_as_in_a_register():
    names = ["Child 2", "Child 10", "Elsa", "Émile", "eva", "Zoé"]
    assert sorted(set(names), key=sort_key) == names


def test_a_right_to_left_name_is_isolated_in_a_sentence():
    sentence = say("%(player)s: 3 votes, %(other)s.", player=who("a"), other="Léa")
    assert spell(sentence, {"a": "سارة"}) == "\u2068سارة\u2069: 3 votes, Léa."
