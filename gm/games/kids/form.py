"""Entering a round of the children's variant: a quick count of hands, or a guided round."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2s
from typing import Any, get_args

from gm.games.kids.model import Race, Round, Slip
from gm.i18n.phrases import Phrase, say
from gm.rules.form import SEED, Fields, card_fields, filled, flags, incomplete
from gm.rules.model import Action, CardColour, CardText, Face
from gm.rules.proposals import Choice, ProposalForm
from gm.text import has_article, loose_key, uniform

STEPS = ("card", "slips", "read", "count", "truth", "authors")
QUICK = "quick"


@dataclass(frozen=True, slots=True)
class Paper:
    """A slip as it is read out: identical ones merged, the true answer among them."""

    authors: tuple[str, ...]
    # The authors and any who have left since, under whose names hands may have been counted.
    written_by: tuple[str, ...]
    true: bool
    text: str
    # Unguessable without the draft's seed: it sets the reading order, and names the slip on a ballot.
    token: str

    @property
    def key(self) -> str:
        return "truth" if self.true else f"of.{self.authors[0]}"

    @property
    def spoken(self) -> str:
        return uniform(self.text)

    @property
    def digest(self) -> str:
        return blake2s(self.text.encode(), digest_size=8).hexdigest()


class RoundForm(ProposalForm[Race]):
    title = say("Card")
    confirm = say("Confirm the round")
    template = "kids/round.html"
    layout = ("step",)

    @cached_property
    def step(self) -> str | None:
        """None in the quick count. With phones a round starts guided, so that the adult sees every text."""
        if self.get("step") in STEPS:
            return self.get("step")
        return STEPS[0] if self.phones and self.get("step") != QUICK else None

    @property
    def habits(self) -> Fields:
        return filled({"step": STEPS[0], "tv": self.get("tv")}) if self.step else {}

    @property
    def repeats(self) -> bool:
        return self.step is None

    def reached(self, step: str) -> bool:
        return self.step is not None and STEPS.index(self.step) >= STEPS.index(step)

    @property
    def onward(self) -> tuple[Phrase, Fields] | None:
        match self.step:
            case "card":
                return say("The children write"), {"step": "slips"}
            case "slips":
                # With no tick at all, the true answer would be read out alone.
                ticks = {} if self.writers else self.all_in
                return say("Read the slips out"), {**ticks, **self.sighting, "step": "read", "at": "1"}
            case "read" if self.being_read < len(self.reading):
                return say("Next slip"), {"at": str(self.being_read + 1)}
            case "read":
                return say("Count the hands"), {"step": "count"}
            case "count":
                return say("Reveal the true answer"), {"step": "truth"}
            case "truth":
                return say("Reveal the authors and points"), {"step": "authors"}
        return None

    @property
    def asking(self) -> str | None:
        return {"slips": "text", "count": "vote"}.get(self.step or "")

    @cached_property
    def card(self) -> CardText | None:
        colour: Any = self.get("card.colour") if self.get("card.colour") in get_args(CardColour) else None
        face: Any = self.get("card.face") if self.get("card.face") in get_args(Face) else None
        card = CardText(
            colour=colour, face=face, word=self.text("card.word"), definition=self.text("card.definition")
        )
        return None if card == CardText() else card

    @property
    def answer(self) -> str:
        """The card's hidden side, which the referee may reword to sound like a child's slip."""
        hidden = {"word": "card.definition", "definition": "card.word"}.get(self.get("card.face"), "")
        return self.text("answer") or self.text(hidden) or ""

    def proposal(self, player: str) -> str:
        """Never a text set aside, nor one from a phone that the quick count did not show the adult."""
        unseen = self.step is None and self.from_phone("text", player)
        return "" if unseen or self.get(f"aside.{player}") else super().proposal(player)

    def handed_in(self, player: str) -> bool:
        """A tick, a typed text, or hands already counted for it."""
        return any(self.get(f"{field}.{player}") for field in ("in", "wrote", "twin")) or bool(
            self.proposal(player) or self.counter(f"hands.of.{player}")
        )

    @property
    def all_in(self) -> Fields:
        return flags("in", self.table.present)

    @cached_property
    def writers(self) -> list[str]:
        if self.step is None:
            return list(self.table.present)
        twins = {self.get(f"twin.{player}") for player in self.table.present}
        return [
            p for p in self.table.present if (self.handed_in(p) or p in twins) and not self.get(f"aside.{p}")
        ]

    @cached_property
    def papers(self) -> list[Paper]:
        """In seat order, the true answer last."""
        papers = []
        knew: list[str] = []
        for group in self.linked(self.writers):
            if any(self.get(f"wrote.{player}") for player in group):
                knew.extend(group)
            else:
                authors, text = self.here(group), next(filter(None, map(self.proposal, group)), "")
                papers.append(Paper(authors, group, False, text, self._token(f"of.{group[0]}")))
        return [*papers, Paper(self.here(knew), tuple(knew), True, self.answer, self._token("truth"))]

    def _token(self, key: str) -> str:
        return blake2s(f"{self.get(SEED)}/{key}".encode(), digest_size=8).hexdigest()

    @cached_property
    def reading(self) -> list[Paper]:
        return sorted(self.papers, key=lambda paper: paper.token)

    @property
    def like_the_answer(self) -> list[str]:
        key = loose_key(self.answer)
        return [p.authors[0] for p in self.papers if key and not p.true and loose_key(p.text) == key]

    @property
    def answer_stands_out(self) -> bool:
        """Children write "un oiseau" where a dictionary prints "oiseau"."""
        others = [has_article(paper.text) for paper in self.papers if paper.text and not paper.true]
        return bool(self.answer) and len(others) > 1 and has_article(self.answer) not in others

    def ballot(self, voter: str) -> list[Choice]:
        numbered = enumerate(self.reading, 1)
        return [
            Choice(paper.token, number=number, text=self.shown.get(number, ""))
            for number, paper in numbered
            if voter not in paper.authors
        ]

    @cached_property
    def votes(self) -> dict[str, Paper]:
        """Votes cast by name, from a phone or by the referee, that are still possible."""
        papers = {paper.token: paper for paper in self.papers}
        papers |= {self._token(f"of.{a}"): paper for paper in self.papers for a in paper.written_by}
        cast = {voter: papers.get(self.entry("vote", voter)) for voter in self.table.present}
        return {voter: paper for voter, paper in cast.items() if paper and voter not in paper.authors}

    @cached_property
    def named_votes(self) -> Counter[str]:
        return Counter(paper.key for paper in self.votes.values())

    def hand_fields(self, paper: Paper) -> list[str]:
        """Hands counted before slips were merged follow them; the first field takes new ones."""
        keys = dict.fromkeys([paper.key, *(f"of.{author}" for author in paper.written_by)])
        return [f"hands.{key}" for key in keys]

    def raised(self, paper: Paper) -> int:
        return sum(map(self.counter, self.hand_fields(paper)))

    def hands(self, paper: Paper) -> int:
        return self.raised(paper) + self.named_votes[paper.key]

    @cached_property
    def total(self) -> int:
        return sum(map(self.hands, self.papers))

    @property
    def found(self) -> tuple[str, ...]:
        named = {*self.flagged("found"), *(voter for voter, paper in self.votes.items() if paper.true)}
        return tuple(p for p in self.table.present if p in named and p not in self.papers[-1].authors)

    def action(self) -> Action:
        typed = [self.number(field) for paper in self.papers for field in self.hand_fields(paper)]
        if any(count is not None and count < 0 for count in typed):
            raise incomplete(say("A count of hands cannot be negative."))
        if self.step is None and not (self.total or self.found or self.get("counted")):
            raise incomplete(say("Count the hands first."))
        slips = [Slip(p.authors, self.hands(p), p.true, self._kept_text(p)) for p in self.papers]
        return Round(
            slips=tuple(s for s in slips if s.votes or s.text or len(s.authors) > (0 if s.true else 1)),
            found=self.found,
            card=self.card,
        )

    def _kept_text(self, paper: Paper) -> str | None:
        return self.text("answer") if paper.true else paper.text or None

    @staticmethod
    def fill(action: Round) -> Fields:
        fields: dict[str, object] = {"step": QUICK, "counted": True, **flags("found", action.found)}
        fields |= card_fields(action.card or CardText())
        for slip in action.slips:
            if slip.true:
                fields |= {"hands.truth": slip.votes, "answer": slip.text, **flags("wrote", slip.authors)}
            else:
                first = slip.authors[0]
                fields |= {f"hands.of.{first}": slip.votes, f"text.{first}": slip.text}
                fields |= RoundForm.merging(slip.authors) | flags("in", slip.authors)
        return filled(fields)

    @property
    def all_typed(self) -> bool:
        """With only some texts on the TV, the printed answer would stand out from the paper slips."""
        return all(paper.text for paper in self.papers)

    @property
    def being_read(self) -> int:
        return min(max(self.counter("at"), 1), len(self.reading))

    @property
    def sighting(self) -> Fields:
        """Sent back by the referee's page, as proof of the very texts that the adult had on screen."""
        return {f"seen.{paper.key}": paper.digest for paper in self.papers}

    @cached_property
    def shown(self) -> dict[int, str]:
        """The texts that the TV and the phones may show, by number."""
        if not (self.get("tv") and self.all_typed and self.reached("read")):
            return {}
        read = self.reading if self.reached("count") else self.reading[: self.being_read]
        return {n: p.spoken for n, p in enumerate(read, 1) if self.get(f"seen.{p.key}") == p.digest}
