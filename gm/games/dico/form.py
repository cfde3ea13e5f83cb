"""Entering a round of the dictionary game, or placing a pawn."""

import re
from functools import cached_property

from gm.games.dico.model import Board, Place, Round, Square
from gm.i18n.phrases import Phrase, say
from gm.rules.common_forms import PlayerForm
from gm.rules.form import Fields, filled, flags, incomplete
from gm.rules.model import Action
from gm.rules.proposals import Choice, ProposalForm

PHASES = ("write", "read", "vote", "count")


def _square(typed: str) -> Square | None:
    match = re.fullmatch(r"([0-9]{1,2}),([0-9])", typed)
    return (int(match[1]), int(match[2])) if match else None


def _typed(square: Square) -> str:
    return f"{square[0]},{square[1]}"


class RoundForm(ProposalForm[Board]):
    """A vote for oneself, the grid's diagonal, stands for an abstention."""

    title = say("Round")
    confirm = say("Confirm the round")
    template = "dico/round.html"
    pin = "card"
    layout = ("phase",)

    @cached_property
    def phase(self) -> str:
        """Phases only matter with phones, whose entries stay hidden until the referee opens them."""
        if not self.phones:
            return PHASES[-1]
        return self.get("phase") if self.get("phase") in PHASES else PHASES[0]

    @property
    def onward(self) -> tuple[Phrase, Fields] | None:
        return {
            "write": (say("Open the proposals"), {"phase": "read"}),
            "read": (say("Open the vote"), {"phase": "vote"}),
            "vote": (say("Close the vote"), {"phase": "count"}),
        }.get(self.phase)

    @property
    def asking(self) -> str | None:
        return {"write": "text", "vote": "vote"}.get(self.phase)

    @property
    def square(self) -> Square | None:
        return _square(self.get("card")) or self.state.in_play(self.table)

    @cached_property
    def same(self) -> list[tuple[str, ...]]:
        return [self.here(group) for group in self.linked(self.table.present)]

    def twins(self, player: str) -> tuple[str, ...]:
        return next(group for group in self.same if player in group)

    def ballot(self, voter: str) -> list[Choice]:
        """Abstention comes last."""
        twins = self.twins(voter)
        others = (target for target in self.table.present if target not in twins)
        return [Choice(target, target) for target in (*others, voter)]

    def vote(self, voter: str) -> str | None:
        """A vote that a departure or a merge has made impossible must be cast again."""
        target = self.entry("vote", voter)
        return target if any(choice.value == target for choice in self.ballot(voter)) else None

    def conceals(self, field: str) -> bool:
        return (
            self.phase == "write" if field.startswith("text.") else field.startswith("vote.") and self.sealed
        )

    def hidden(self, field: str, player: str) -> bool:
        return self.conceals(f"{field}.{player}") and self.from_phone(field, player)

    @property
    def repeats(self) -> bool:
        return not self.phones and len(self.same) == len(self.table.present)

    @property
    def subject(self) -> str:
        return _typed(self.square) if self.square else ""

    def resumed(self) -> Fields:
        """The table goes on with the card that it has begun to play, if it is still there."""
        chosen = _square(self.get("card"))
        kept = chosen in self.state.cards and chosen != self.state.in_play(self.table)
        return self.fields if kept else self.unpinned()

    def settled(self) -> Fields:
        written_for = (self.get("written_for") or self.subject) if self.answered else ""
        return (
            self.fields
            if written_for == self.get("written_for")
            else {**self.fields, "written_for": written_for}
        )

    @property
    def written_elsewhere(self) -> Square | None:
        """The card that the proposals were written for, when it is no longer the one in play."""
        return _square(self.get("written_for")) if self.get("written_for") != self.subject else None

    @property
    def answered(self) -> int:
        return sum(bool(self.proposal(player)) for player in self.table.present)

    @property
    def no_votes(self) -> Fields:
        return {"phase": PHASES[-1], **{f"vote.{player}": player for player in self.table.present}}

    def action(self) -> Action:
        if self.setting.live and self.written_elsewhere:
            raise incomplete(say("These proposals were written for another card. Keep them, or start again."))
        present = self.table.present
        holder = self.player("holder")
        found = {*self.flagged("found"), *([] if self.get("failed") else [holder])}
        return Round(
            votes={v: None if target == v else target for v in present if (target := self.vote(v))},
            card=_square(self.get("card")),
            same=tuple(group for group in self.same if len(group) > 1),
            correct=tuple(player for player in present if player in found),
            holder=holder,
            proposals={player: text for player in present if (text := self.proposal(player))},
        )

    @staticmethod
    def fill(action: Round) -> Fields:
        fields = filled(
            {
                "phase": PHASES[-1],
                "card": action.card and _typed(action.card),
                "written_for": action.proposals and action.card and _typed(action.card),
                "holder": action.holder,
                "failed": action.holder is not None and action.holder not in action.correct,
                **{f"vote.{voter}": target or voter for voter, target in action.votes.items()},
                **{f"text.{player}": text for player, text in action.proposals.items()},
                **flags("found", (player for player in action.correct if player != action.holder)),
            }
        )
        for group in action.same:
            fields |= RoundForm.merging(group)
        return fields


class PlaceForm(PlayerForm):
    title = say("Place a pawn")
    template = "dico/place.html"

    @property
    def square(self) -> Square | None:
        return _square(self.get("at"))

    def action(self) -> Action:
        player, square = self.chosen(), self.square
        if square is None:
            raise incomplete(say("Choose a square."))
        return Place(player, square, self.text("note"))

    @staticmethod
    def fill(action: Place) -> Fields:
        return filled({"player": action.player, "at": _typed(action.at), "note": action.note})
