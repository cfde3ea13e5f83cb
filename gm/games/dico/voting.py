"""The first half of a round: proposals, those that are identical, and votes, on paper or by phone."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from gm.games.dico.model import Board
from gm.i18n.phrases import Phrase, say, say_n, who
from gm.rules.form import FIXED, FROM_PHONE, Fields
from gm.rules.proposals import Choice, ProposalForm
from gm.text import uniform

PHASES = ("write", "read", "vote", "count")
# Followed by a player: their proposal as it was when the phones' vote opened.
_ON_BALLOT = f"{FIXED}text."


class ProposalRow(NamedTuple):
    """A proposal as the referee may see it, who may be playing."""

    text: str
    hidden: bool
    answered: bool


class VotingForm(ProposalForm[Board]):
    """A vote for oneself stands for an abstention."""

    @cached_property
    def phase(self) -> str:
        """One of `PHASES`. They only matter with phones, whose entries are hidden until the referee says."""
        if not self.phones:
            return PHASES[-1]
        return self.get("phase") if self.get("phase") in PHASES else PHASES[0]

    @property
    def asking(self) -> str | None:
        return {"write": "text", "vote": "vote"}.get(self.phase)

    def conceals(self, field: str) -> bool:
        if field.startswith("text."):
            return self.phase == "write"
        return field.startswith("vote.") and self.phase != "count"

    def read_out(self, player: str) -> str:
        """Returns a proposal once opened, in one style: a capital or a full stop would betray a copy."""
        opened = self.phase != "write" if self.phones else self.get("read_out")
        return uniform(self.proposal(player)) if opened else ""

    def proposal_row(self, player: str) -> ProposalRow:
        sent = self.from_phone("text", player)
        text = self.read_out(player) if sent else self.entry("text", player)
        return ProposalRow(text, sent and self.phase == "write", bool(self.proposal(player)))

    @property
    def answered(self) -> int:
        return sum(bool(self.proposal(player)) for player in self.table.present)

    def _label(self, player: str) -> str:
        """Returns the label that twins share. Earlier releases had them name one another instead."""
        twin = self.get(f"twin.{player}")
        return "" if twin in self.table.names else twin

    @cached_property
    def same(self) -> list[tuple[str, ...]]:
        """The players, gathered by identical proposal."""
        groups: dict[object, set[str]] = {}
        for linked in self.linked(self.table.present):
            groups.setdefault(next(filter(None, map(self._label, linked)), linked), set()).update(linked)
        return [
            tuple(player for player in self.table.present if player in group) for group in groups.values()
        ]

    def twins(self, player: str) -> tuple[str, ...]:
        return next(group for group in self.same if player in group)

    @property
    def twin_rows(self) -> dict[str, tuple[str, ...]]:
        """Each group by its label, then an empty one if two players are left over."""
        taken = {*map(self._label, self.table.names), *self.table.names}
        spare = (label for number in count(1) if (label := f"={number}") not in taken)
        rows = {
            label or next(spare): group
            for group in self.same
            if (label := next(filter(None, map(self._label, group)), "")) or len(group) > 1
        }
        sizes = [len(group) for group in rows.values()]
        if 1 not in sizes and len(self.table.present) - sum(sizes) >= 2:
            rows[next(spare)] = ()
        return rows

    def relabelling(self, label: str, group: Iterable[str]) -> Fields:
        return {f"twin.{player}": label for player in group if self._label(player) != label}

    def merging(self, players: Iterable[str]) -> Fields:  # type: ignore[override]
        return as_twins([twin for player in players for twin in self.twins(player)])

    def ballot(self, voter: str) -> list[Choice]:
        """Returns a phone's choices, abstention last. Whoever came back in mid-vote is not among them."""
        listed = [player for player in self.table.present if _ON_BALLOT + player in self.fields]
        twins = self.twins(voter)
        others = (target for target in listed or self.table.present if target not in twins)
        return [
            *(Choice(target, target, text=self.read_out(target)) for target in others),
            Choice(voter, voter),
        ]

    def with_ballot_fixed(self) -> Fields:
        """Returns the fields with the ballot as the vote opened. Phones' votes for a replaced text go."""
        fields = dict(self.fields)
        if self.phase != "vote":
            return fields
        listed = [player for player in self.table.present if _ON_BALLOT + player in fields]
        for player in listed or self.table.present:
            if fields.get(_ON_BALLOT + player, "") not in ("", self.proposal(player)):
                for voter in self.table.names.keys() - {player}:
                    if fields.get(f"{FROM_PHONE}vote.{voter}") == player:
                        del fields[f"{FROM_PHONE}vote.{voter}"]
            fields[_ON_BALLOT + player] = self.proposal(player)
        return fields

    def vote(self, voter: str) -> str | None:
        """Returns whom they vote for. A vote that a departure or a twin has made impossible is none."""
        target = self.entry("vote", voter)
        legal = target == voter or (self.table.has(target) and target not in self.twins(voter))
        return target if legal else None

    @property
    def not_voted(self) -> list[str]:
        return [player for player in self.table.present if not self.vote(player)]

    @property
    def phone_votes(self) -> dict[str, str]:
        """Whom each phone votes for, or an empty text until the vote is closed."""
        return {
            voter: target if self.phase == "count" else ""
            for voter in self.table.present
            if self.from_phone("vote", voter) and (target := self.vote(voter))
        }

    def overrules_phone(self, voter: str) -> bool:
        return bool(self.get(f"{FROM_PHONE}vote.{voter}")) and f"vote.{voter}" in self.fields

    @property
    def no_votes(self) -> Fields:
        return {"phase": PHASES[-1], **{f"vote.{player}": player for player in self.table.present}}

    def differences(self, later: "VotingForm") -> list[Phrase]:
        voters = [player for player in self.table.present if self.vote(player)]
        phrases = []
        if gone := [player for player in voters if not later.table.has(player)]:
            phrases.append(
                say_n(
                    "The vote of %(players)s is dropped.",
                    "The votes of %(players)s are dropped.",
                    len(gone),
                    players=who(gone),
                )
            )
        leavers = [player for player in self.table.present if not later.table.has(player)]
        if leavers and self.phone_votes and not self.revealed:
            # Their names would tell how they voted.
            phrases.append(say("Anyone who voted for %(players)s must vote again.", players=who(leavers)))
        elif again := [player for player in voters if player in later.not_voted]:
            phrases.append(
                say_n(
                    "%(players)s must vote again.",
                    "%(players)s must vote again.",
                    len(again),
                    players=who(again),
                )
            )
        return phrases


def as_twins(players: Sequence[str]) -> Fields:
    return {f"twin.{player}": f"={players[0]}" for player in players}
