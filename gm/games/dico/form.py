"""Entering a round of the dictionary game, or placing a pawn."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from gm.errors import stale
from gm.games.dico import cards
from gm.games.dico.model import Board, BoardCard, Place, Round, Square, not_voted, square_of, square_text
from gm.i18n.phrases import Phrase, say
from gm.rules.common_forms import PlayerForm
from gm.rules.form import FROM_PHONE, RESTARTS, SEED, Fields, filled, flags, incomplete
from gm.rules.model import Action, CardText
from gm.rules.proposals import Choice, ProposalForm
from gm.text import uniform

PHASES = ("write", "read", "vote", "count")
# Fields that only say what the referee's page has unfolded.
_UNFOLDED = ("notes", "twins", "look")


class ProposalRow(NamedTuple):
    text: str
    hidden: bool
    ticked: bool


class VoteRow(NamedTuple):
    vote: str | None
    hidden: bool
    twins: tuple[str, ...]
    # A vote that came by phone is `locked` until the referee chooses to have it `overridden`.
    phone: str


class RoundForm(ProposalForm[Board]):
    """A vote for oneself, the grid's diagonal, stands for an abstention."""

    title = say("Round")
    confirm = say("Confirm the round")
    template = "dico/round.html"
    pin = "card"
    layout = ("phase", "turned")

    @cached_property
    def phase(self) -> str:
        """Phases only matter with phones, whose entries stay hidden until the referee opens them."""
        if not self.phones:
            return PHASES[-1]
        return self.get("phase") if self.get("phase") in PHASES else PHASES[0]

    @property
    def onward(self) -> tuple[Phrase, Fields] | None:
        if self.dealt and not self.turned and self.phase in ("vote", "count"):
            return say("Turn the card over"), {"phase": "count", "turned": self.subject}
        return {
            "write": (say("Read the proposals out"), {"phase": "read"}),
            "read": (say("Open the vote"), {"phase": "vote"}),
            "vote": (say("Close the vote"), {"phase": "count"}),
        }.get(self.phase)

    @property
    def asking(self) -> str | None:
        return {"write": "text", "vote": "vote"}.get(self.phase)

    @cached_property
    def square(self) -> Square | None:
        return square_of(self.get("card")) or self.state.in_play(self.table)

    @cached_property
    def dealt(self) -> bool:
        return cards.dealt(self.setting.cards)

    @cached_property
    def _card(self) -> BoardCard:
        return cards.at(self.setting.cards, self.square or (0, 0))

    @property
    def turned(self) -> bool:
        """Whether a dealt card has been turned over. `played` is the card of a round once recorded."""
        return (
            self.dealt and self.phase == "count" and self.subject in (self.get("turned"), self.get("played"))
        )

    @property
    def card(self) -> CardText:
        """As far as the table can see it."""
        return cards.both_sides(self._card) if self.turned else self._card.visible()

    @property
    def holder(self) -> str | None:
        if not self.dealt or (self.turned and self.get("played") == self.subject):
            return self.player("holder")
        return self._card.holder if self.turned and self.table.has(self._card.holder) else None

    @property
    def looked_at(self) -> Square | None:
        """Another card than the one in play, tapped on the board."""
        square = square_of(self.get("look"))
        return square if square and self.state.holds(square) and square != self.square else None

    def label(self, player: str) -> str:
        """Twins share a label, or name one another."""
        twin = self.get(f"twin.{player}")
        return "" if twin in self.table.names else twin

    @cached_property
    def same(self) -> list[tuple[str, ...]]:
        groups: dict[object, set[str]] = {}
        for linked in self.linked(self.table.present):
            groups.setdefault(next(filter(None, map(self.label, linked)), linked), set()).update(linked)
        return [
            tuple(player for player in self.table.present if player in group) for group in groups.values()
        ]

    @property
    def twin_rows(self) -> dict[str, tuple[str, ...]]:
        """Each group by its label, then an empty one if two players are left over."""
        taken = {*map(self.label, self.table.names), *self.table.names}
        spare = (label for number in count(1) if (label := f"={number}") not in taken)
        rows = {
            label or next(spare): group
            for group in self.same
            if (label := next(filter(None, map(self.label, group)), "")) or len(group) > 1
        }
        sizes = [len(group) for group in rows.values()]
        if 1 not in sizes and len(self.table.present) - sum(sizes) >= 2:
            rows[next(spare)] = ()
        return rows

    def relabelling(self, label: str, group: Iterable[str]) -> Fields:
        return {f"twin.{player}": label for player in group if self.label(player) != label}

    def merging(self, players: Iterable[str]) -> Fields:  # type: ignore[override]
        return _as_twins([twin for player in players for twin in self.twins(player)])

    @cached_property
    def _twins(self) -> dict[str, tuple[str, ...]]:
        return {player: group for group in self.same for player in group}

    def twins(self, player: str) -> tuple[str, ...]:
        return self._twins[player]

    def ballot(self, voter: str) -> list[Choice]:
        """Abstention comes last."""
        twins = self.twins(voter)
        others = (target for target in self.table.present if target not in twins)
        return [
            *(Choice(target, target, text=self.read_out(target)) for target in others),
            Choice(voter, voter),
        ]

    def read_out(self, player: str) -> str:
        """Once opened, and in one style: capitals and a full stop would give a copied answer away."""
        opened = self.phase != "write" if self.phones else self.get("read_out")
        return uniform(self.proposal(player)) if opened else ""

    @property
    def proposal_rows(self) -> tuple[ProposalRow, ...]:
        return tuple(map(self._proposal_row, self.table.present))

    def _proposal_row(self, player: str) -> ProposalRow:
        """For the referee's box. The referee may be playing."""
        sent = self.from_phone("text", player)
        text = self.read_out(player) if sent else self.entry("text", player)
        ticked = self.phase == "write" and bool(self.proposal(player))
        return ProposalRow(text, sent and self.conceals(f"text.{player}"), ticked)

    @property
    def vote_rows(self) -> tuple[VoteRow, ...]:
        return tuple(map(self._vote_row, self.table.present))

    def _vote_row(self, voter: str) -> VoteRow:
        phone, overridden = "", self.get(f"override.{voter}")
        if self.get(f"{FROM_PHONE}vote.{voter}"):
            if self.stands("vote", voter) and not overridden:
                phone = "locked"
            elif overridden or self.get(f"vote.{voter}"):
                phone = "overridden"
        return VoteRow(self.vote(voter), self.hidden("vote", voter), self.twins(voter), phone)

    def vote(self, voter: str) -> str | None:
        """A vote that a departure or a merge has made impossible must be cast again."""
        target = self.entry("vote", voter)
        legal = target == voter or (self.table.has(target) and target not in self.twins(voter))
        return target if legal else None

    def conceals(self, field: str) -> bool:
        if field.startswith("text."):
            return self.phase == "write"
        return field.startswith("vote.") and self.phase != "count"

    def hidden(self, field: str, player: str) -> bool:
        return self.conceals(f"{field}.{player}") and self.from_phone(field, player)

    @property
    def repeats(self) -> bool:
        return not (self.phones or self.dealt) and len(self.same) == len(self.table.present)

    @property
    def habits(self) -> Fields:
        return filled({"notes": self.get("notes")})

    @property
    def started(self) -> bool:
        aside = (*_UNFOLDED, SEED, RESTARTS)
        return any(
            value and name not in aside and not cards.owns(name) for name, value in self.fields.items()
        )

    @property
    def subject(self) -> str:
        return square_text(self.square) if self.square else ""

    def resumed(self) -> Fields:
        """The table goes on with the card that it has begun to play, if it is still there."""
        chosen = square_of(self.get("card"))
        kept = chosen in self.state.cards and chosen != self.state.in_play(self.table)
        fields = self.fields if kept else self.unpinned()
        # The record has what was said of the cards, and may have moved on since.
        return {name: value for name, value in fields.items() if not cards.owns(name)}

    def settled(self) -> Fields:
        kept = {"written_for": (self.get("written_for") or self.subject) if self.answered else ""}
        if self.get("turned") != self.get("voted_on"):
            self._check_turning()
            kept["voted_on"] = self.get("turned")
        return {**self.fields, **{name: value for name, value in kept.items() if value != self.get(name)}}

    def _check_turning(self) -> None:
        """A back cannot be unseen, so a stray tap must not show it."""
        if self.get("turned") != self.subject:
            raise stale()
        if missing := [player for player in self.table.present if not self.vote(player)]:
            raise not_voted(missing)

    @property
    def written_elsewhere(self) -> Square | None:
        """The card that the proposals were written for, when it is no longer the one in play."""
        return square_of(self.get("written_for")) if self.get("written_for") != self.subject else None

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
        holder = self.holder
        found = {*self.flagged("found"), *([] if self.get("failed") else [holder])}
        return Round(
            votes={v: None if target == v else target for v in present if (target := self.vote(v))},
            card=square_of(self.get("card")),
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
                "card": action.card and square_text(action.card),
                "played": action.card and square_text(action.card),
                "notes": bool(action.proposals),
                "written_for": action.proposals and action.card and square_text(action.card),
                "holder": action.holder,
                "failed": action.holder is not None and action.holder not in action.correct,
                **{f"vote.{voter}": target or voter for voter, target in action.votes.items()},
                **{f"text.{player}": text for player, text in action.proposals.items()},
                **flags("found", (player for player in action.correct if player != action.holder)),
            }
        )
        for group in action.same:
            fields |= _as_twins(group)
        return fields


def _as_twins(players: Sequence[str]) -> Fields:
    return {f"twin.{player}": f"={players[0]}" for player in players}


class PlaceForm(PlayerForm):
    title = say("Place a pawn")
    template = "dico/place.html"

    @property
    def square(self) -> Square | None:
        return square_of(self.get("at"))

    def action(self) -> Action:
        player, square = self.chosen(), self.square
        if square is None:
            raise incomplete(say("Choose a square."))
        return Place(player, square, self.text("note"))

    @staticmethod
    def fill(action: Place) -> Fields:
        return filled({"player": action.player, "at": square_text(action.at), "note": action.note})
