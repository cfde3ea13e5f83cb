"""Pawns, animals, and the pictures and fonts that they are drawn with."""

import re
from gettext import translation
from pathlib import Path

import pytest

from gm.games.kids.web import teams
from gm.i18n import catalogues
from gm.i18n.phrases import spell
from gm.play.seating import ANIMALS, COLOURS, seats_of
from gm.rules.model import Player

STATIC = Path(__file__).parents[2] / "static"


def seats(*names, animals=True):
    return list(seats_of([Player(str(n), name) for n, name in enumerate(names)], animals).values())


def test_a_pawn_has_one_letter_unless_it_is_shared_and_no_two_read_alike():
    names = ("Claire", "Émile", "Eva", "Mathilde-Anne", "Mathilde-Lou", "Max", "Les Loups")
    assert [seat.initials for seat in seats(*names, animals=False)] == [
        "C",
        "Ém",
        "Ev",
        "MA",
        "ML",
        "Mx",
        "L",
    ]


def test_only_a_game_that_asks_for_animals_has_them():
    assert [seat.animal for seat in seats("Léa", "Les Loups", animals=False)] == [None, None]


def test_thirty_children_have_an_animal_each_and_sixty_differ_by_its_colour():
    crowd = seats(*(f"Enfant {n}" for n in range(60)))
    assert len({seat.animal for seat in crowd[:30]}) == 30
    assert len({(seat.animal, seat.colour) for seat in crowd}) == 60


def test_an_arrival_changes_no_colour_and_no_animal():
    before, after = seats("Léa", "Tom"), seats("Léa", "Tom", "Lou")
    assert [(s.colour, s.animal) for s in before] == [(s.colour, s.animal) for s in after[:2]]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_team_named_after_an_animal_has_it_wherever_it_sits(language):
    words = translation("messages", catalogues.FOLDER, [language], fallback=True)
    first, *named = seats("Les As", *(spell(name, None, words) for name in teams.NAMES))
    animals = "fox whale lizard tiger owl otter panda dragon koala wolf dolphin giraffe"
    assert " ".join(seat.animal for seat in named) == animals and first.animal not in animals


def test_every_colour_and_animal_is_styled_and_every_file_that_a_style_names_exists():
    styles = (STATIC / "css" / "system.css").read_text()
    assert [colour for colour in COLOURS if f".c-{colour} " not in styles] == []
    assert re.findall(r"\.pawn\.(\w+) \{\s+background-image: url\(\.\./pictures/\1\.svg", styles) == [
        *ANIMALS
    ]
    assert [name for name in re.findall(r"url\(\.\./(.*?)\)", styles) if not (STATIC / name).is_file()] == []
