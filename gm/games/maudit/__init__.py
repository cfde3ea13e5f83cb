"""Maudit mot dit."""

from gm.games.maudit.form import SlowSheet, TurnSheet
from gm.games.maudit.model import Slow, Turn
from gm.games.maudit.rules import MauditRules
from gm.games.maudit.story import MauditStory
from gm.i18n.phrases import say
from gm.rules.game_type import Kind, TimerKind

KIND = Kind(
    key="maudit",
    title=say("Maudit mot dit"),
    pitch=say("Get your word guessed on exactly the right clue, not before."),
    rules=MauditRules(),
    story=MauditStory(),
    own_sheets={Turn: TurnSheet, Slow: SlowSheet},
    timers={"think": TimerKind(say("Thinking"), 60)},
    feats=("spotted", "exact", "curses"),
)
