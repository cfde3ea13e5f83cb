"""Whatever a card holds, all of it is printed, inside the card."""

import re
import uuid

import pytest

from gm import limits
from gm.lists import Card, builtin_deck, write_deck

A4 = (794, 1123)
# The text of each card whose content spills out of its margins, or that splits a word of a usual length.
FAULTS = r"""() => [...document.querySelectorAll(".card-page li")].filter((card) => {
  const box = card.getBoundingClientRect(), text = card.querySelector("span").firstChild, range = new Range();
  range.selectNodeContents(card);
  const ink = range.getBoundingClientRect();
  const split = [...text.data.matchAll(/[^\s-]+/g)].some((word) => {
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return word[0].length <= 30 && range.getClientRects().length > 1;
  });
  const margins = [ink.left - box.left, box.right - ink.right, ink.top - box.top, box.bottom - ink.bottom];
  return split || Math.min(...margins) < 12;
}).map((card) => card.textContent.trim())"""


def faults_in_print(device, cards):
    page = device(A4, "/decks", referee=True)
    page.locator("[name=name]").fill(uuid.uuid4().hex[:8])
    file = {"name": "cards.csv", "mimeType": "text/csv", "buffer": write_deck(cards, ";")}
    page.locator("[type=file]").set_input_files(file)
    page.locator("[name=save]").click()
    page.wait_for_url(re.compile(r"/decks/[\w-]+$"))
    page.goto(f"{page.url}/print")
    page.emulate_media(media="print")
    page.evaluate("document.fonts.ready")
    assert page.locator(".card-page li").count() == 2 * len(cards)
    return page.evaluate(FAULTS)


def test_the_longest_words_and_definitions_of_meneurs_lists_fit(device):
    cards = {
        card
        for language in ("fr", "en")
        for side in ("word", "definition")
        for card in sorted(builtin_deck(None, language), key=lambda card: -len(getattr(card, side)))[:8]
    }
    assert faults_in_print(device, list(cards)) == []


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_words_and_definitions_fit_up_to_the_longest_allowed(device, case):
    prose = "Un mammifère nocturne, commun dans les montagnes, dont on ramasse méthodiquement la laine. " * 12
    lengths = (*range(20, 400, 10), *range(400, limits.TEXT_LENGTH + 1, 50))
    cards = [Card(case(prose[:length]), case(prose[:length]), "masculine") for length in lengths]
    word = "hippopotomonstrosesquipédaliophobie"
    cards += [Card(case(word[:length]), case(f"la {word[:length]}"), "feminine") for length in range(10, 36)]
    cards.append(Card(case("a" * limits.TEXT_LENGTH), case("e" * limits.TEXT_LENGTH), "verb"))
    assert faults_in_print(device, cards) == []
