"""A round of each game for three players, as the buttons to press. The last one confirms."""

from tests.browser.play_kids import count_selector

MAIN_BUTTON = "#action :not([hidden]) > .confirm"

ROUNDS = {
    "dico": [
        *(f'.target[value="{target}"]' for target in ("p2", "p1", "p1")),
        '[data-field="holder"][value="p2"]',
        MAIN_BUTTON,
    ],
    "kids": [count_selector("p1", 2), MAIN_BUTTON],
    "maudit": ['[data-field="nobody"]', ".confirm.unfound"],
}
