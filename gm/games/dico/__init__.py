"""The dictionary board game."""

from gm.games.dico.model import Place, Round
from gm.games.dico.rules import DicoRules
from gm.games.dico.sheet import PlaceSheet, RoundSheet
from gm.games.dico.story import DicoStory
from gm.games.kind import WRITE_AND_VOTE, Kind
from gm.phrases import say

KIND = Kind(
    key="dico",
    title=say("The dictionary game"),
    pitch=say("Invent, bluff and vote to cross a board of cards."),
    rules=DicoRules(),
    story=DicoStory(),
    own_sheets={Round: RoundSheet, Place: PlaceSheet},
    timers=WRITE_AND_VOTE,
    feats=("fooled", "spotted"),
)
