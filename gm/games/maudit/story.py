"""Maudit mot dit in sentences."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from gm.games.maudit.curse import cursed_again, fall, freed, kept
from gm.games.maudit.model import TILE_COST, GiverOutcome, Scores, Slow, Turn
from gm.i18n.phrases import Phrase, say, say_n, who
from gm.rules.awards import Feat, total
from gm.rules.engine import Position, Step
from gm.rules.model import CardText
from gm.rules.story import Line, Statistic, Story, points, signed


class MauditStory(Story[Scores]):
    statistics = (
        Statistic("spotted", say("Words found"), say("Words that one found from another player’s clues.")),
        Statistic(
            "exact",
            say("On time as giver"),
            say("Words that one got others to find on exactly the required clue."),
        ),
        Statistic("curses", say("Curses"), say("Turns that earned the Malédiction.")),
    )

    def heading(self, number: int) -> Phrase:
        return say("Turn %(number)s", number=number)

    def length(self, moves: int) -> Phrase:
        return say_n("%(num)s turn", "%(num)s turns", moves)

    def card(self, step: Step[Scores], cards: Sequence[Any]) -> CardText | None:
        return CardText(word=step.action.word) if isinstance(step.action, Turn) and step.action.word else None

    def remarks(self, step: Step[Scores]) -> list[Line]:
        if not isinstance(turn := step.action, Turn) or turn.giver is None:
            return []
        pairs = enumerate(zip_longest(turn.clues, turn.guesses_by_clue), 1)
        texts = {number: f"{clue or '…'} → {guess}" if guess else clue for number, (clue, guess) in pairs}
        clues = [
            Line(None, "", [say("Clue %(number)s:", number=n)], quote=text)
            for n, text in texts.items()
            if text
        ]
        giver = Line(turn.giver, "", [say("Clues from %(name)s", name=who(turn.giver))])
        return [giver, *clues] if clues or turn.word else []

    def own_lines(self, step: Step[Scores]) -> list[Line]:
        action = step.action
        if isinstance(action, Slow):
            slow = say("%(player)s takes a Mauvais sort for slow play.", player=who(action.player))
            return [Line(action.player, signed(-1), [slow])]
        assert isinstance(action, Turn) and action.giver is not None
        lines = [
            Line(
                finder,
                signed(action.found_at or 0),
                [
                    say(
                        "%(player)s found the word at clue %(clue)s.",
                        player=who(finder),
                        clue=action.found_at,
                    )
                ],
            )
            for finder in action.finders
        ]
        lines.append(_giver_line(action, action.giver, step.before.state, step.outcomes[0]))
        if action.hex:
            hexed = say(
                "%(giver)s hands a Mauvais sort to %(player)s.",
                giver=who(action.giver),
                player=who(action.hex),
            )
            lines.append(Line(action.hex, signed(-1), [hexed]))
        if action.cursed:
            lines += _curse_lines(action.giver, step.before.state)
        return lines

    def standing(self, state: Scores, player: str) -> Phrase:
        return points(state.score(player))

    def difference(self, was: Scores, now: Scores, player: str, name: str) -> Line | None:
        """Says how the score changes, then the cards and the tile, which lie on the real table."""
        score = super().difference(was, now, player, name)
        phrases = list(score.phrases) if score else []
        if (hexes := now.hexes[player] - was.hexes[player]) > 0:
            phrases.append(
                say_n(
                    "%(player)s takes %(num)s Mauvais sort.",
                    "%(player)s takes %(num)s Mauvais sorts.",
                    hexes,
                    player=name,
                )
            )
        elif hexes:
            phrases.append(
                say_n(
                    "%(player)s hands back %(num)s Mauvais sort.",
                    "%(player)s hands back %(num)s Mauvais sorts.",
                    -hexes,
                    player=name,
                )
            )
        if now.tile == player != was.tile:
            phrases.append(say("%(player)s takes the Malédiction tile.", player=name))
        elif was.tile == player != now.tile:
            phrases.append(say("%(player)s is rid of the Malédiction.", player=name))
        return Line(player, "", phrases) if phrases else None

    def progress(self, facts: dict[str, Any]) -> int:
        return int(facts["score"])

    def natural_ending(self, end: str) -> Phrase:
        return say("Everyone has had all their turns.")

    def upcoming(self, position: Position[Scores]) -> Phrase | None:
        giver = position.state.next_giver(position.table)
        return None if position.end or giver is None else say("%(player)s has the box.", player=who(giver))

    def shifts(self, old: Position[Scores], new: Position[Scores]) -> list[Phrase]:
        by_turns: dict[int, list[str]] = {}
        for player in () if new.end else new.table.present:
            owed = new.state.owed[player]
            if not old.table.has(player) or owed != old.state.owed[player]:
                by_turns.setdefault(owed, []).append(player)
        return [
            say("Turns still to play for %(players)s: %(count)s.", players=who(players), count=owed)
            for owed, players in by_turns.items()
        ]

    def counts(self, step: Step[Scores]) -> Iterator[tuple[str, str, int]]:
        if isinstance(action := step.action, Turn) and action.giver:
            yield from ((finder, "spotted", 1) for finder in action.finders)
            yield action.giver, "exact", action.exact
            yield action.giver, "curses", action.cursed

    def feats(self, steps: Sequence[Step[Scores]]) -> list[Feat]:
        turns = [step.action for step in steps if isinstance(step.action, Turn)]
        return [
            Feat(
                "target",
                self.counted(steps, "exact"),
                most=lambda n: say_n(
                    "Best clue-giver: %(num)s word right on time",
                    "Best clue-giver: %(num)s words right on time",
                    n,
                ),
                some=lambda n: say_n(
                    "Got %(num)s word guessed right on time", "Got %(num)s words guessed right on time", n
                ),
            ),
            Feat(
                "crystal-ball",
                self.counted(steps, "spotted"),
                most=lambda n: say_n("Best guesser: %(num)s word", "Best guesser: %(num)s words", n),
                some=lambda n: say_n("Found %(num)s word", "Found %(num)s words", n),
            ),
            Feat(
                "bulb",
                total((finder, 1) for turn in turns if turn.found_at == 1 for finder in turn.finders),
                some=lambda _: say("Found a word from a single clue"),
            ),
            Feat(
                "skull",
                self.counted(steps, "curses"),
                some=lambda _: say("Braved the Malédiction"),
            ),
        ]


def _giver_line(turn: Turn, giver: str, before: Scores, outcome: GiverOutcome) -> Line:
    player, scored = who(giver), kept(before, giver, outcome)
    if turn.found_at is None:
        phrases = [say("Nobody found the word, so %(player)s scores nothing.", player=player)]
    elif turn.required is None:
        phrases = [say("%(player)s scores nothing: the word was found too soon.", player=player)]
    elif not turn.exact:
        phrases = [
            say(
                "%(player)s scores nothing: the word was found too soon, at clue %(clue)s of %(required)s.",
                player=player,
                clue=turn.found_at,
                required=turn.required,
            )
        ]
    elif scored:
        phrases = [
            say(
                "%(player)s got it guessed right on time, at clue %(clue)s.",
                player=player,
                clue=turn.found_at,
            )
        ]
    elif outcome.wiped and outcome.scored:
        phrases = [
            say(
                "%(player)s got it guessed right on time, but a second curse cancels those points.",
                player=player,
            )
        ]
    else:
        phrases = [
            say(
                "%(player)s got it guessed right on time, but the curse cancels those points (house rule).",
                player=player,
            )
        ]
    rulings = []
    if scored and len(turn.finders) > 1:
        rulings.append(say("The giver scores once, however many found it."))
    if turn.free:
        phrases.append(say("%(player)s keeps the box for a free turn.", player=player))
    if turn.free and turn.cursed:
        rulings.append(say("A curse does not cancel a free turn."))
    return Line(giver, signed(scored), phrases, rulings)


def _curse_lines(giver: str, before: Scores) -> list[Line]:
    if (holder := before.tile) == giver:
        return [Line(giver, signed(-fall(before, giver)), cursed_again(before, giver))]
    lines = [
        Line(giver, signed(-TILE_COST), [say("%(player)s takes the Malédiction tile.", player=who(giver))])
    ]
    if holder is not None:
        lines.append(Line(holder, signed(TILE_COST), [freed(holder)], [say("There is only one tile.")]))
    return lines
