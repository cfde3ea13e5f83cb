"""A toy game, to show that adding one touches nothing else: two plums fill a basket."""

from dataclasses import dataclass

from gm.i18n.phrases import say, who
from gm.rules.beats import Beat
from gm.rules.common_forms import PlayerForm
from gm.rules.game_type import GameType
from gm.rules.model import Action, End, Leave, Options
from gm.rules.protocol import Effect, Rules
from gm.rules.story import Line, Statistic, Story, points


class Pick(Action, frozen=True, tag="pick"):
    player: str


class ToyRules(Rules):
    fewest, most, options, actions = 2, 4, Options, (Pick, Leave, End)

    def start(self, table, options):
        return dict.fromkeys(table.present, 0)

    def apply(self, table, state, action):
        if not isinstance(action, Pick):
            return Effect(state)
        table.require(action.player)
        return Effect({**state, action.player: state[action.player] + 1})

    def ending(self, table, state):
        return "basket" if max(state.values()) == 2 else None

    def merit(self, state, player):
        return (state[player],)

    def facts(self, state, player):
        return {"score": state[player]}


class ToyStory(Story):
    statistics = (Statistic("plums", say("Plums"), say("Plums picked."), say("Best picker")),)

    def heading(self, number):
        return say("Tree %(number)s", number=number)

    def own_lines(self, step):
        player = step.action.player
        return [Line(player, "+1", [say("%(player)s picks a plum.", player=who(player))])]

    def standing(self, state, player):
        return points(state[player])

    def progress(self, facts):
        return facts["score"]

    def natural_ending(self, end):
        return say("A basket is full.")

    def counts(self, step):
        if isinstance(step.action, Pick):
            yield step.action.player, "plums", 1


class PickForm(PlayerForm):
    title, template = say("Who picks?"), "actions/player.html"

    def action(self):
        return Pick(self.chosen())


@dataclass(frozen=True)
class Public:
    picked: int


def beats(step, setting):
    if isinstance(step.action, Pick):
        yield Beat(
            seconds=5,
            picture="sparkles",
            headline=say("A plum for %(player)s!", player=who(step.action.player)),
        )


GAME_TYPE = GameType(
    key="toy",
    package=__name__,
    title=say("Plums"),
    pitch=say("Two plums fill a basket."),
    rules=ToyRules(),
    story=ToyStory(),
    own_forms={Pick: PickForm},
    timers={},
    public=lambda moment: Public(sum(moment.position.state.values())),
    beats=beats,
)
