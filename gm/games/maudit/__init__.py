"""Maudit mot dit."""

from gm.games.maudit.beats import beats
from gm.games.maudit.form import SlowForm, TurnForm
from gm.games.maudit.model import Slow, Turn
from gm.games.maudit.public import public
from gm.games.maudit.rules import MauditRules
from gm.games.maudit.story import MauditStory
from gm.i18n.phrases import say
from gm.rules.game_type import GameType, TimerType

GAME_TYPE = GameType(
    key="maudit",
    package=__name__,
    title=say("Maudit mot dit"),
    pitch=say("Get your word guessed on exactly the right clue, not before."),
    rules=MauditRules(),
    story=MauditStory(),
    own_forms={Turn: TurnForm, Slow: SlowForm},
    timers={"think": TimerType(say("Thinking"), 60)},
    public=public,
    beats=beats,
)
