"""The dictionary board game."""

from gm.games.dico.beats import beats
from gm.games.dico.model import Place, Round
from gm.games.dico.phone_round import PhoneRoundForm
from gm.games.dico.place_form import PlaceForm
from gm.games.dico.public import public
from gm.games.dico.rules import DicoRules
from gm.games.dico.story import DicoStory
from gm.i18n.phrases import say
from gm.rules.game_type import WRITE_AND_VOTE, GameType

GAME_TYPE = GameType(
    key="dico",
    package=__name__,
    title=say("The dictionary game"),
    pitch=say("Invent, bluff and vote to cross a board of cards."),
    rules=DicoRules(),
    story=DicoStory(),
    own_forms={Round: PhoneRoundForm, Place: PlaceForm},
    timers=WRITE_AND_VOTE,
    public=public,
    beats=beats,
)
