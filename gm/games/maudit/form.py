"""Entering a turn of Maudit mot dit, with its optional clue counter."""

from dataclasses import dataclass

from gm.errors import Refusal
from gm.games.maudit.curse import cursed_again
from gm.games.maudit.model import MOST_CLUES, Scores, Slow, Turn
from gm.i18n.phrases import Phrase, say, who
from gm.rules.common_forms import PlayerForm
from gm.rules.engine import advance
from gm.rules.form import Condition, Fields, Form, filled, flags, incomplete
from gm.rules.model import Action
from gm.rules.story import signed

LARGE_TABLE = 5
GUESSES_AT_A_LARGE_TABLE = 3


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a confirm button would do."""

    # Each player concerned, with the change in their score.
    marks: dict[str, str]
    free_turn: bool
    ends_game: bool


class TurnForm(Form[Scores]):
    """Who found the word (`finder.ID` or `nobody`), at which clue (`found_at`), and what the card `asked`.

    `asked` is `exact` or `more`. A recorded turn may know the number itself, `required`, which then wins.
    """

    title = say("Turn")
    confirm = say("Confirm the turn")
    template = "maudit/turn.html"
    pin = "giver"
    reshaping = ("giver",)
    most_clues = MOST_CLUES

    @property
    def giver(self) -> str | None:
        return self.player("giver") or self.state.next_giver(self.table)

    @property
    def out_of_order(self) -> bool:
        return self.giver != self.state.next_giver(self.table)

    @property
    def opponents(self) -> list[str]:
        return [player for player in self.table.present if player != self.giver]

    @property
    def finders(self) -> tuple[str, ...]:
        return tuple(player for player in self.flagged("finder") if player != self.giver)

    @property
    def nobody_fields(self) -> Fields:
        """The fields that tapping "Nobody" empties."""
        return dict.fromkeys(flags("finder", self.table.present), "")

    @property
    def found_at(self) -> int | None:
        return self.counter("found_at") or self.clue or None

    @property
    def required(self) -> int | None:
        exact = self.finders and self.get("asked") == "exact"
        return self.number("required") or (self.found_at if exact else None)

    @property
    def answer(self) -> str:
        """`exact`, `more`, or nothing while the last question is open."""
        if required := self.counter("required"):
            return "exact" if required == self.found_at else "more"
        return self.get("asked")

    @property
    def hexed(self) -> str | None:
        """The player chosen for the bonus, if the page still offers them."""
        return self.get("hex") if self.get("hex") in self.opponents else None

    def answer_fields(self, asked: str) -> Fields:
        """Returns the fields that this answer sets. A known number of clues stays if it agrees."""
        agrees = asked == "more" and self.counter("required") > (self.found_at or 0)
        return {"asked": asked} if agrees else {"asked": asked, "required": ""}

    @property
    def needs(self) -> Condition:
        clauses: list[dict[str, bool | str]] = [
            {"nobody": True, **{f"finder.{player}": True for player in self.opponents}},
            {"nobody": True, "found_at": True, "counter": True},
            {"nobody": True, "bonus": False, "hex": True, "asked": "more"},
        ]
        # In play, the confirm buttons themselves give the last answer.
        return clauses if self.setting.live else [*clauses, {"nobody": True, "asked": True}]

    def outcome(self, asked: str) -> Outcome | None:
        """Returns what confirming with this answer would do, or None while it would be refused."""
        answered = TurnForm(self.position, {**self.fields, **self.answer_fields(asked)}, self.setting)
        try:
            step = advance(self.position, answered.action())
        except Refusal:
            return None
        after = step.after.state
        gains = {player: after.score(player) - self.state.score(player) for player in self.table.present}
        concerned = (*self.finders, self.subject, *filter(gains.get, gains))
        marks = {player: signed(gains[player]) for player in concerned}
        return Outcome(marks, after.last_was_free, bool(step.after.end))

    @property
    def second_curse(self) -> tuple[Phrase, ...]:
        """What a curse would do to a giver who already holds the tile; empty for any other."""
        return cursed_again(self.state, self.subject) if self.state.tile == self.subject else ()

    @property
    def clue(self) -> int:
        """The clue that the counter is on; 0 while it is off."""
        return min(self.counter("counter"), MOST_CLUES)

    @property
    def guesses_a_clue(self) -> int:
        return GUESSES_AT_A_LARGE_TABLE if len(self.table.present) >= LARGE_TABLE else len(self.opponents)

    @property
    def out_of_guesses(self) -> tuple[str, ...]:
        """The finders whose guesses, added to those counted, are more than a clue allows."""
        counted = self.flagged(f"guessed.{self.found_at}") if self.clue else ()
        guessers = {*counted, *self.finders} - {self.giver}
        uncounted = tuple(player for player in self.finders if player not in counted)
        return uncounted if len(guessers) > self.guesses_a_clue else ()

    def _texts(self, prefix: str) -> tuple[str, ...]:
        typed = [self.get(f"{prefix}.{number}").strip() for number in range(1, MOST_CLUES + 1)]
        while typed and not typed[-1]:
            typed.pop()
        return tuple(typed)

    @property
    def clues(self) -> tuple[str, ...]:
        return self._texts("clue")

    @property
    def clue_boxes(self) -> int:
        """How many clues have a box: one more than were ever filled, so that an emptied box stays."""
        numbers = range(1, MOST_CLUES + 1)
        used = [n for n in numbers if f"clue.{n}" in self.fields or f"guess.{n}" in self.fields]
        return min(max(used, default=0) + 1, MOST_CLUES)

    @property
    def noted(self) -> bool:
        """Whether a text was typed, which must stay in sight."""
        return "word" in self.fields or self.clue_boxes > 1

    @property
    def subject(self) -> str:
        return self.giver or ""

    def resumed(self) -> Fields:
        """Returns what still holds after a change to the game: a turn leaves with its giver."""
        if self.get("giver") and not self.player("giver"):
            return {}
        fields = self.settled()
        return fields if self.out_of_order else {name: fields[name] for name in self.unpinned()}

    def settled(self) -> Fields:
        """Returns the fields without the marks of a player who has left or who now gives the clues."""
        absent = flags("finder", self.table.names.keys() - set(self.opponents))
        stale = [*absent, *([] if self.hexed else ["hex"])]
        return {name: "" if name in stale else value for name, value in self.fields.items()}

    def differences(self, later: "TurnForm") -> list[Phrase]:
        if later.giver != self.giver:
            return []
        phrases = [say("%(player)s keeps the box for the turn under way.", player=who(self.subject))]
        if gone := [player for player in self.finders if player not in later.finders]:
            phrases.append(say("%(player)s no longer counts as having found the word.", player=who(gone)))
        if self.hexed and not later.hexed:
            phrases.append(say("The Mauvais sort meant for %(player)s is dropped.", player=who(self.hexed)))
        return phrases

    def action(self) -> Action:
        found, required = bool(self.finders), self.required
        if not (found or self.get("nobody")):
            raise incomplete(say("Say who found the word, or that nobody did."))
        if found and not self.found_at:
            raise incomplete(say("Say after how many clues the word was found."))
        exact = found and required == self.found_at
        if exact and self.get("bonus") and not self.hexed:
            raise incomplete(say("Say who gets the Mauvais sort, or switch the bonus off."))
        if found and not (required or self.get("asked") == "more"):
            raise incomplete(say("Say whether the card asked for exactly that many clues, or more."))
        return Turn(
            giver=self.player("giver"),
            required=required,
            found_at=self.found_at if found else None,
            finders=self.finders,
            early=found and not required,
            hex=self.hexed if exact else None,
            cursed=bool(self.get("cursed")),
            word=self.text("word"),
            clues=self.clues,
            guesses_by_clue=self._texts("guess"),
        )

    @staticmethod
    def fill(action: Turn) -> Fields:
        names = ("giver", "required", "found_at", "hex", "cursed", "word")
        return filled(
            {
                **{name: getattr(action, name) for name in names},
                **flags("finder", action.finders),
                "nobody": not action.finders,
                "asked": action.finders and ("exact" if action.exact else "more"),
                "bonus": bool(action.hex),
                **{f"clue.{number}": text for number, text in enumerate(action.clues, 1)},
                **{f"guess.{number}": text for number, text in enumerate(action.guesses_by_clue, 1)},
            }
        )


class SlowForm(PlayerForm):
    title = say("Too slow: a Mauvais sort")
    template = "maudit/slow.html"

    def action(self) -> Action:
        return Slow(self.chosen())
