"""The children's variant's rules."""

from dataclasses import replace

from msgspec import structs

from gm.errors import Refusal, bad_record
from gm.games.kids.model import Gain, KidsOptions, Race, Round, Slip
from gm.i18n.phrases import say, who
from gm.rules.model import Action, Adjust, End, Join, Leave, Return
from gm.rules.protocol import Caution, Effect, Rules
from gm.rules.table import Table


class KidsRules(Rules[Race]):
    fewest = 2
    most = 60
    options = KidsOptions
    actions = (Round, Join, Adjust, Leave, Return, End)

    def spell_options(self, table: Table, options: KidsOptions) -> KidsOptions:
        if options.target == 0 and options.max_rounds is None:
            raise bad_record(say("A game with no target needs a number of cards."))
        if options.target is None:
            return structs.replace(options, target=options.rulebook_target(table.players))
        return options

    def without(self, action: Action, player: str) -> Action:
        if not isinstance(action, Round):
            return action
        slips = (
            slip
            if slip.votes
            else structs.replace(slip, authors=tuple(a for a in slip.authors if a != player))
            for slip in action.slips
        )
        return structs.replace(
            action,
            slips=tuple(slip for slip in slips if slip.authors or slip.true),
            found=tuple(finder for finder in action.found if finder != player),
        )

    def start(self, table: Table, options: KidsOptions) -> Race:
        assert options.target is not None
        return Race(options, options.target, dict.fromkeys(table.present, 0))

    def apply(self, table: Table, state: Race, action: Action) -> Effect[Race]:
        match action:
            case Round():
                return _round(table, state, action)
            case Join(player=player):
                return Effect(replace(state, scores={**state.scores, player.id: 0}))
            case Adjust(player=player, points=points):
                table.require(player)
                return Effect(replace(state, scores={**state.scores, player: state.scores[player] + points}))
        return Effect(state)

    def ending(self, table: Table, state: Race) -> str | None:
        if any(map(state.reached, table.present)):
            return "target"
        return "rounds" if state.rounds == state.options.max_rounds else None

    def merit(self, state: Race, player: str) -> tuple[int, ...]:
        return (state.scores[player],)

    def facts(self, state: Race, player: str) -> dict[str, object]:
        return {"score": state.scores[player]}


def _round(table: Table, race: Race, action: Round) -> Effect[Race]:
    slips = _slips_by_author(table, action)
    bonus = set(action.found) if race.options.truth_point else set()
    gains = [gain for p in table.present if (gain := Gain(p, slips.get(p), p in bonus)).points]
    scores = {**race.scores, **{gain.player: race.scores[gain.player] + gain.points for gain in gains}}
    after = replace(race, scores=scores, rounds=race.rounds + 1)

    hands = sum(slip.votes for slip in action.slips)
    voters = race.options.voters(table.here)
    if hands <= voters:
        return Effect(after, gains)
    caution = say("%(hands)s votes for %(players)s voters: too many.", hands=hands, players=voters)
    return Effect(after, gains, [Caution("too_many_hands", caution)])


def _slips_by_author(table: Table, action: Round) -> dict[str, Slip]:
    if sum(slip.true for slip in action.slips) > 1:
        raise bad_record(say("Only one slip can be the true answer."))
    slips: dict[str, Slip] = {}
    for slip in action.slips:
        if not (slip.authors or slip.true):
            raise bad_record(say("Only the true answer may have no author."))
        table.require_once(slip.authors)
        for author in slip.authors:
            if author in slips:
                raise Refusal("duplicate_author", say("%(player)s is on two slips.", player=who(author)))
            slips[author] = slip
    table.require_once(action.found)
    for player in action.found:
        if player in slips and slips[player].true:
            raise Refusal(
                "self_vote",
                say("%(player)s wrote the true answer, so cannot vote for it.", player=who(player)),
            )
    return slips
