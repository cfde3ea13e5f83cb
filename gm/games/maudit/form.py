"""Entering a turn of Maudit mot dit, with its optional clue counter."""

from gm.games.maudit.model import MOST_CLUES, Scores, Slow, Turn
from gm.i18n.phrases import say
from gm.rules.common_forms import PlayerForm
from gm.rules.form import Fields, Form, filled, flags, incomplete
from gm.rules.model import Action

LARGE_TABLE = 5
GUESSES_AT_A_LARGE_TABLE = 3


class TurnForm(Form[Scores]):
    title = say("Turn")
    confirm = say("Confirm the turn")
    template = "maudit/turn.html"
    pin = "giver"
    layout = ("giver",)
    most_clues = MOST_CLUES

    @property
    def giver(self) -> str | None:
        return self.player("giver") or self.state.next_giver(self.table)

    @property
    def opponents(self) -> list[str]:
        return [player for player in self.table.present if player != self.giver]

    @property
    def finders(self) -> tuple[str, ...]:
        return tuple(player for player in self.flagged("finder") if player != self.giver)

    @property
    def no_finder(self) -> Fields:
        return dict.fromkeys([*flags("finder", self.table.present), "hex"], "")

    @property
    def clue(self) -> int:
        """The clue that the counter is on; 0 while it is off."""
        return min(self.counter("counter"), MOST_CLUES)

    @property
    def guessed(self) -> tuple[str, ...]:
        return tuple(player for player in self.flagged(f"guessed.{self.clue}") if player != self.giver)

    @property
    def guesses_left(self) -> int:
        large = len(self.table.present) >= LARGE_TABLE
        return max((GUESSES_AT_A_LARGE_TABLE if large else len(self.opponents)) - len(self.guessed), 0)

    @property
    def out_of_guesses(self) -> tuple[str, ...]:
        """Finders whose guesses, added to those counted, are more than a clue allows."""
        uncounted = tuple(player for player in self.finders if player not in self.guessed)
        return uncounted if len(uncounted) > self.guesses_left else ()

    @property
    def hexed(self) -> str | None:
        """The list does not offer the giver, so a bonus chosen before they had the box is gone."""
        return self.get("hex") if self.get("hex") in self.opponents else None

    @property
    def found_at(self) -> int | None:
        return self.clue or self.counter("found_at") or None

    @property
    def exact(self) -> bool:
        return bool(self.finders) and self.found_at == self.counter("required")

    def texts(self, prefix: str) -> tuple[str, ...]:
        typed = [self.get(f"{prefix}.{number}").strip() for number in range(1, MOST_CLUES + 1)]
        while typed and not typed[-1]:
            typed.pop()
        return tuple(typed)

    @property
    def clues(self) -> tuple[str, ...]:
        return self.texts("clue")

    @property
    def clue_boxes(self) -> int:
        """One more than were ever filled, so that emptying a box does not take it away."""
        numbers = range(1, MOST_CLUES + 1)
        used = [n for n in numbers if f"clue.{n}" in self.fields or f"guess.{n}" in self.fields]
        return min(max(used, default=0) + 1, MOST_CLUES)

    @property
    def subject(self) -> str:
        return self.giver or ""

    def resumed(self) -> Fields:
        """A turn stays its giver's, and leaves with them."""
        if self.get("giver") and not self.player("giver"):
            return {}
        return self.unpinned() if self.giver == self.state.next_giver(self.table) else self.fields

    def action(self) -> Action:
        if not (self.finders or self.get("nobody")):
            raise incomplete(say("Say who found the word, or that nobody did."))
        if self.finders and not (self.found_at and self.number("required")):
            raise incomplete(say("Say at which clue the word was found, and out of how many."))
        return Turn(
            giver=self.player("giver"),
            required=self.number("required"),
            found_at=self.found_at if self.finders else None,
            finders=self.finders,
            hex=self.hexed,
            cursed=bool(self.get("cursed")),
            word=self.text("word"),
            clues=self.clues,
            guesses_by_clue=self.texts("guess"),
        )

    @staticmethod
    def fill(action: Turn) -> Fields:
        return filled(
            {
                **{
                    name: getattr(action, name)
                    for name in ("giver", "required", "found_at", "hex", "cursed", "word")
                },
                "nobody": not action.finders,
                **flags("finder", action.finders),
                **{f"clue.{number}": text for number, text in enumerate(action.clues, 1)},
                **{f"guess.{number}": text for number, text in enumerate(action.guesses_by_clue, 1)},
            }
        )


class SlowForm(PlayerForm):
    title = say("Too slow: a Mauvais sort")
    template = "actions/player.html"

    def action(self) -> Action:
        return Slow(self.chosen())
