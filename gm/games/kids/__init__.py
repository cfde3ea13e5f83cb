"""The children's variant of the dictionary game."""

from gm.games.kids.beats import beats
from gm.games.kids.form import RoundForm
from gm.games.kids.model import Round
from gm.games.kids.public import public
from gm.games.kids.rules import KidsRules
from gm.games.kids.story import KidsStory
from gm.i18n.phrases import say
from gm.rules.game_type import WRITE_AND_VOTE, GameType

GAME_TYPE = GameType(
    key="kids",
    package=__name__,
    title=say("The children’s dictionary"),
    pitch=say("An adult reads the slips, the children raise their hands. No box needed."),
    rules=KidsRules(),
    story=KidsStory(),
    own_forms={Round: RoundForm},
    timers=WRITE_AND_VOTE,
    public=public,
    beats=beats,
    animals=True,
)
