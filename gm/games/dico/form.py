"""Entering a round of the dictionary game: its card, who had it, and the action that it all gives."""

from functools import cached_property

from gm.errors import stale
from gm.games.dico import cards
from gm.games.dico.model import BoardCard, Round, Square, not_voted, square_of, square_text
from gm.games.dico.voting import PHASES, VotingForm, as_twins
from gm.i18n.phrases import Phrase, say
from gm.rules.form import FIXED, RESTARTS, SEED, Condition, Fields, filled, flags, incomplete
from gm.rules.model import Action, CardText

_PANELS = ("notes", "twins", "finds", "why", "last", "cards", "card")
# Set once a word is typed for the card in play.
WORD_TYPED = f"{FIXED}word_typed"
# While the game changes around a round that follows the rules: how many players it had.
_BEGUN_WITH = f"{FIXED}begun_with"


class RoundForm(VotingForm):
    title = say("Round")
    confirm = say("Done: next round")
    template = "dico/round.html"
    pin = "card"
    # Earlier releases wrote the last two.
    page_fields = ("panel", "look", "voter", "brush", "notes", "twins")

    @cached_property
    def square(self) -> Square | None:
        return square_of(self.get("card")) or self.state.in_play(self.table)

    @property
    def subject(self) -> str:
        return square_text(self.square) if self.square else ""

    @cached_property
    def dealt(self) -> bool:
        return cards.dealt(self.setting.cards)

    @property
    def _recorded(self) -> bool:
        """Whether the round was already played on this card, as a corrected or undone one was."""
        return self.get("played") == self.subject

    @property
    def turned(self) -> bool:
        """Whether a dealt card has been turned over."""
        return self.dealt and self.phase == "count" and (self._recorded or self.get("turned") == self.subject)

    @property
    def revealed(self) -> bool:
        return self.turned

    @property
    def unrevealing(self) -> Fields:
        return {"turned": ""}

    @cached_property
    def whole_card(self) -> BoardCard:
        """The round's card, secrets included. A correction keeps its round's words on whichever square."""
        if self.setting.live or self.dealt:
            return cards.at(self.setting.cards, self.square or (0, 0))
        noted = cards.at(self.setting.cards, square_of(self.get("played")) or (0, 0))
        return cards.edited(noted, cards.said(self.fields, cards.THIS_ROUND), cards.Box)

    @property
    def card(self) -> CardText:
        """The round's card, as far as the table can see it."""
        return cards.both_sides(self.whole_card) if self.turned else self.whole_card.visible()

    @property
    def holder(self) -> str | None:
        if not self.dealt or (self.turned and self._recorded):
            return self.player("holder")
        return self.whole_card.holder if self.turned and self.table.has(self.whole_card.holder) else None

    @property
    def holder_known(self) -> bool:
        """Whether the table has said who had the card, be it nobody."""
        return self.turned if self.dealt else bool(self.holder or self.get("nobody"))

    @property
    def finders(self) -> list[str]:
        """Those who wrote the true answer unaided. The holder is not asked, so a former mark is void."""
        return [player for player in self.flagged("found") if player != self.holder]

    @property
    def looked_at(self) -> Square | None:
        """The square that the referee has tapped on the board."""
        square = square_of(self.get("look"))
        return square if square in self.state.cards else None

    @property
    def unsure(self) -> bool:
        """Whether the table must say which card it is playing, now that the rules give another."""
        return bool(self.get("unsure")) and self.square != self.state.in_play(self.table)

    @property
    def written_elsewhere(self) -> bool:
        """Whether the proposals were written for another card than the one now in play."""
        return self.setting.live and self.get("written_for") not in ("", self.subject)

    @property
    def step(self) -> str:
        """The question to ask now. static/js/games/dico.js works out the same for unsent taps."""
        if self.unsure or self.written_elsewhere:
            return "which"
        if self.phase in ("write", "read"):
            return self.phase
        if self.not_voted or self.player("voter") or (self.phase == "vote" and not self.dealt):
            return "vote"
        return "moves" if self.holder_known else "card"

    @property
    def pane(self) -> str:
        """What the referee's page shows: the panel that a link has opened, or else the step."""
        return self.get("panel") if self.get("panel") in _PANELS else self.step

    @property
    def stage(self) -> str:
        return self.phase

    @property
    def next_step(self) -> tuple[Phrase, Fields] | None:
        if self.dealt and not self.turned and self.phase in ("vote", "count"):
            return say("Turn it over"), {"phase": "count", "turned": self.subject}
        return {
            "write": (say("Read the proposals out"), {"phase": "read"}),
            "read": (say("Open the vote"), {"phase": "vote"}),
            "vote": (say("Close the vote"), {"phase": "count"}),
        }.get(self.phase)

    @property
    def reshaping(self) -> tuple[str, ...]:
        return ("turned", "phase") if self.phones else ("turned",)

    @property
    def needs(self) -> Condition:
        votes = [{f"vote.{voter}": True} for voter in self.table.present if voter not in self.phone_votes]
        return votes if self.dealt else [*votes, {"holder": True, "nobody": True}]

    @property
    def next_round_fields(self) -> Fields:
        typed = self.get(WORD_TYPED) or any(self.get(f"text.{player}") for player in self.table.present)
        return filled({"panel": typed and not self.phones and "notes"})

    @property
    def started(self) -> bool:
        aside = (*self.page_fields, SEED, RESTARTS)
        return any(
            value and name not in aside and not cards.owns(name) for name, value in self.fields.items()
        )

    def pinned(self) -> Fields:
        if self.get("card") or not self.started:
            return self.fields
        return {**super().pinned(), _BEGUN_WITH: str(len(self.table.present))}

    def resumed(self) -> Fields:
        """Returns the fields of a round that keeps its card, asks which it plays, or has had to move."""
        # The record has what was said of the cards, and may have moved on since.
        fields = {name: value for name, value in self.fields.items() if not cards.owns(name)}
        # A departure takes a pawn off the card, but leaves the table in no doubt.
        pawns_moved = fields.pop(_BEGUN_WITH, "") == str(len(self.table.present))
        chosen, due = square_of(self.get("card")), self.state.in_play(self.table)
        if chosen in self.state.cards and chosen != due:
            return {**fields, **filled({"unsure": pawns_moved and not self.dealt})}
        if due and not self.dealt and self.get("written_for") == self.get("card") != "":
            fields["written_for"] = square_text(due)
        return {name: value for name, value in fields.items() if name not in ("card", "unsure")}

    def settled(self) -> Fields:
        kept = {"written_for": (self.get("written_for") or self.subject) if self.answered else ""}
        if f"front.{self.subject}" in self.fields:
            kept[WORD_TYPED] = self.get(f"front.{self.subject}").strip() and "1"
        if self.get("turned") != self.get("voted_on"):
            self._check_turning()
            kept["voted_on"] = self.get("turned")
        changed = {name: value for name, value in kept.items() if value != self.get(name)}
        return {**self.with_ballot_fixed(), **changed}

    def _check_turning(self) -> None:
        """Refuses to turn a card that is not in play or not voted on: a back cannot be unseen."""
        if not self.get("turned"):
            return
        if self.get("turned") != self.subject:
            raise stale()
        if self.not_voted:
            raise not_voted(self.not_voted)

    def action(self) -> Action:
        if self.unsure:
            raise incomplete(say("Which card are you playing?"))
        if self.written_elsewhere:
            raise incomplete(say("These proposals were written for another card. Keep them, or start again."))
        if self.not_voted:
            raise not_voted(self.not_voted)
        if not self.holder_known:
            raise incomplete(say("Say who had this card, or that nobody did."))
        present, holder = self.table.present, self.holder
        right = {*self.finders, *([] if self.get("failed") else [holder])}
        retyped = not (self.setting.live or self.dealt) and cards.said(self.fields, cards.THIS_ROUND)
        return Round(
            votes={voter: None if self.vote(voter) == voter else self.vote(voter) for voter in present},
            card=square_of(self.get("card")),
            same=tuple(group for group in self.same if len(group) > 1),
            correct=tuple(player for player in present if player in right),
            holder=holder,
            proposals={player: text for player in present if (text := self.proposal(player))},
            noted=cards.both_sides(self.whole_card) if retyped else None,
        )

    @staticmethod
    def fill(action: Round) -> Fields:
        square = action.card and square_text(action.card)
        fields = filled(
            {
                "phase": PHASES[-1],
                "card": square,
                "played": square,
                "written_for": action.proposals and square,
                "holder": action.holder,
                "nobody": action.holder is None,
                "failed": action.holder is not None and action.holder not in action.correct,
                **{f"vote.{voter}": target or voter for voter, target in action.votes.items()},
                **{f"text.{player}": text for player, text in action.proposals.items()},
                **flags("found", (player for player in action.correct if player != action.holder)),
            }
        )
        for group in action.same:
            fields |= as_twins(group)
        return fields
