"""A round with dealt cards and phones. Meneur knows the card, so it can do what a referee would."""

import re
from collections import Counter
from functools import cached_property
from hashlib import blake2s

from gm.games.dico import cards
from gm.games.dico.form import RoundForm
from gm.i18n.phrases import Phrase, say
from gm.rules.form import FIXED, FROM_PHONE, SEED, Fields
from gm.rules.proposals import Choice
from gm.text import loose_key, tidy, uniform, without_article

# "open" from the first proposal, then "closed". A round that an earlier release began has neither.
_WRITING = f"{FIXED}writing"
# Fixed as the writing closes: that the round runs itself to its end, and for each player, what was sent
# in their name and the number of their shuffled proposal.
_UNREFEREED, _SENT_FOR, _NUMBER = f"{FIXED}unrefereed", f"{FIXED}sent_for.", f"{FIXED}number."
# Starts the label of twins that Meneur, and not the table, has found.
_ALIKE = "=alike"
_NO_VOTE = "0"
_ADJECTIVE_OR_VERB = ("green", "yellow")

_SECONDS_A_PROPOSAL = 3
# How long a turned card stays up when the reveal is not staged.
_SECONDS_FACE_UP = 12

# They have the same length in every language, so that a glance at a neighbour's phone tells nothing.
TO_THE_HOLDER = say("This is your card: the true answer will be sent. Type anything, to keep them guessing.")
TO_THE_OTHERS = say("This is not your card: your own words will be sent. Make them sound true, to fool all.")


def _gist(text: str) -> str:
    return loose_key(without_article(text))


class PhoneRoundForm(RoundForm):
    """With real cards, or with no phones, it is the plain round."""

    @property
    def _back(self) -> str:
        return cards.sides(self.whole_card, self.whole_card.face)[1] or ""

    def small_print(self, player: str) -> Phrase | None:
        if not (self.dealt and self.asking == "text"):
            return None
        return TO_THE_HOLDER if player == self.whole_card.holder else TO_THE_OTHERS

    def proposal(self, player: str) -> str:
        typed = super().proposal(player)
        return self.get(_SENT_FOR + player) or typed if self.from_phone("text", player) else typed

    # With no referee

    @property
    def self_running(self) -> bool:
        """Once the proposals are out, a player with no phone changes nothing until the next round."""
        seated = self.setting.seated.issuperset(self.table.present) or bool(self.get(_UNREFEREED))
        return self.setting.self_running and self.dealt and seated and self.step != "which"

    @property
    def seconds_to_next_step(self) -> float | None:
        if self.turned:
            return _SECONDS_FACE_UP if self.pane == "moves" else None
        if self.phase == "read":
            return _SECONDS_A_PROPOSAL * len(self.slips or self.table.present)
        return None if (self.awaited if self.phase == "write" else self.not_voted) else 0

    def going_on(self) -> Fields:
        fields = {"panel": "", "voter": "", **(self.next_step[1] if self.next_step else {})}
        if self.phase == "write":
            return {**fields, _WRITING: "open"}
        return fields | {f"vote.{player}": player for player in self.not_voted if self.phase != "read"}

    def going_back(self) -> Fields:
        skipped = self.phase in ("read", "vote") and self.answered < len(self.table.present)
        return {"phase": "write"} if skipped else {}

    def has_answered(self, player: str) -> bool:
        return bool(self.vote(player)) if self.asking == "vote" else super().has_answered(player)

    # Shuffled proposals

    @cached_property
    def _authors(self) -> dict[int, list[str]]:
        """The authors who are still here, by the number of their proposal."""
        found: dict[int, list[str]] = {}
        for player in self.table.present:
            if number := self.counter(_NUMBER + player):
                found.setdefault(number, []).append(player)
        return dict(sorted(found.items()))

    @cached_property
    def shuffled(self) -> bool:
        return any(name.startswith(_NUMBER) for name in self.fields)

    @cached_property
    def slips(self) -> dict[int, str]:
        """The shuffled proposals by number. Identical ones are listed once, or they would look true."""
        return {number: min(map(self._plain, authors)) for number, authors in self._authors.items()}

    def _plain(self, player: str) -> str:
        """Returns a proposal without what marks a dictionary's style: brackets, dashes, a noun's article."""
        text = self.proposal(player)
        text = tidy(re.sub(r"[()\[\]–—]|\s-\s", " ", text)) or text
        return uniform(text) if self.whole_card.colour in _ADJECTIVE_OR_VERB else without_article(text)

    def ballot(self, voter: str) -> list[Choice]:
        if not self.shuffled:
            unwritten = not self.get(_UNREFEREED)
            return [one for one in super().ballot(voter) if one.text or one.value == voter or unwritten]
        others = (number for number, authors in self._authors.items() if voter not in authors)
        return [*(Choice(str(n), number=n, text=self.slips[n]) for n in others), Choice(_NO_VOTE)]

    @cached_property
    def _targets(self) -> dict[str, str]:
        """Whom each phone's number stands for. Twins take its votes in turn, but for the holder."""
        targets, cast = {}, Counter[int]()
        for voter in self.table.present:
            sent = f"{FROM_PHONE}vote.{voter}"
            if self.get(sent) == _NO_VOTE:
                targets[voter] = voter
            elif authors := self._authors.get(number := self.counter(sent)):
                movers = [author for author in authors if author != self.whole_card.holder] or authors
                targets[voter] = movers[cast[number] % len(movers)]
                cast[number] += 1
        return targets

    def entry(self, field: str, player: str) -> str:
        if field == "vote" and self.shuffled and f"vote.{player}" not in self.fields:
            return self._targets.get(player, "")
        return super().entry(field, player)

    def stands(self, field: str, player: str) -> bool:
        if field == "vote" and self.shuffled:
            return self.from_phone(field, player) and bool(self.vote(player))
        return super().stands(field, player)

    # What Meneur fixes and marks. Marks are ordinary fields, set once, so the table can overrule them.

    def settled(self) -> Fields:
        if not self.dealt:
            return super().settled()
        fields = self.fields
        if self.phase == "write" and (self.answered or self.get(_WRITING)):
            fields = self._with_writing_open()
        elif self.get(_WRITING) == "open":
            fields = self._holding({**fields, **self._sent_for_the_holder()})._with_writing_closed()
        form = self._holding(fields)
        just_turned = form.turned and form.get("turned") != form.get("voted_on")
        return {**(form._finds() if just_turned else {}), **RoundForm.settled(form)}

    def _holding(self, fields: Fields) -> "PhoneRoundForm":
        return self if fields == self.fields else PhoneRoundForm(self.position, fields, self.setting)

    def _with_writing_open(self) -> Fields:
        void = (_UNREFEREED, _SENT_FOR, _NUMBER, *([f"{FROM_PHONE}vote."] if self.shuffled else []))
        kept = {
            name: value
            for name, value in self.fields.items()
            if not (name.startswith(void) or (name.startswith("twin.") and value.startswith(_ALIKE)))
        }
        return {**kept, _WRITING: "open"}

    def _sent_for_the_holder(self) -> Fields:
        holder = self.whole_card.holder
        return {_SENT_FOR + holder: self._back} if holder and not self.written_elsewhere else {}

    def _with_writing_closed(self) -> Fields:
        alike: dict[str, list[str]] = {}
        for player in self.table.present:
            if text := self.proposal(player):
                alike.setdefault(_gist(text) or text, []).append(player)
        fields = {**self.fields, _WRITING: "closed", **({_UNREFEREED: "1"} if self.self_running else {})}
        for index, group in enumerate(group for group in alike.values() if len(group) > 1):
            if not any(self.get(f"twin.{player}") for player in group):
                fields |= {f"twin.{player}": f"{_ALIKE}{index}" for player in group}
        if self.self_running and not self.setting.with_names:
            # The order comes from the words alone: not from who wrote them, nor when.
            order = sorted(alike, key=lambda gist: blake2s(f"{self.get(SEED)}/{gist}".encode()).digest())
            fields |= {_NUMBER + p: str(number) for number, gist in enumerate(order, 1) for p in alike[gist]}
        return fields

    def _finds(self) -> Fields:
        true = _gist(self._back)
        writers = (player for player in self.table.present if player != self.holder)
        return {f"found.{player}": "1" for player in writers if true and _gist(self.proposal(player)) == true}
