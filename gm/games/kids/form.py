"""Entering a round of the children's game: the card, the vote, then one button."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2s
from typing import Any, Literal, get_args

from gm.games.kids.model import Race, Round, Slip
from gm.i18n.phrases import Phrase, say
from gm.rules.form import SEED, Fields, card_fields, filled, flags, incomplete
from gm.rules.model import Action, CardColour, CardText, Face
from gm.rules.proposals import Choice, ProposalForm
from gm.text import has_article, loose_key, uniform

# `between` shows the teams, or what the last card gave, while the next card waits.
Step = Literal["between", "card", "vote"]
# With the steps of format 1, whose half-entered rounds must still open.
_STEPS: dict[str, Step] = {
    "between": "between",
    **dict.fromkeys(("card", "slips"), "card"),
    **dict.fromkeys(("vote", "quick", "read", "count", "truth", "authors"), "vote"),
}
TRUTH = "truth"


def digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=8).hexdigest()


@dataclass(frozen=True, slots=True)
class Paper:
    """A slip as it is read out: identical ones merged, the true answer among them."""

    authors: tuple[str, ...]
    # The authors and any who have left since, under whose names hands may have been counted.
    written_by: tuple[str, ...]
    true: bool
    # Only what the adult has typed or approved.
    text: str

    @property
    def keys(self) -> list[str]:
        """What it was called before any merge. The first is its name now."""
        return [*([TRUTH] if self.true else []), *(f"of.{author}" for author in self.written_by)]

    @property
    def key(self) -> str:
        return self.keys[0]

    @property
    def merged_hands(self) -> tuple[str, ...]:
        """The fields that a new count of its hands must empty."""
        return tuple(f"hands.{key}" for key in self.keys[1:])

    @property
    def spoken(self) -> str:
        return uniform(self.text)


class RoundForm(ProposalForm[Race]):
    title = say("Card")
    confirm = say("Reveal and count the points")
    template = "kids/round.html"
    layout = ("step",)

    @property
    def from_the_box(self) -> bool:
        return not self.setting.preferences.get("cards")

    @cached_property
    def step(self) -> Step:
        """With the box and paper there is nothing to do before the vote."""
        usual: Step = "vote" if self.from_the_box and not self.phones else "card"
        return _STEPS.get(self.get("step"), usual) if self.setting.live else "vote"

    @property
    def onward(self) -> tuple[Phrase, Fields] | None:
        if self.step == "between":
            return say("Next card") if self.position.rounds else say("First card"), {"step": ""}
        return (say("On to the vote"), {"step": "vote"}) if self.step == "card" else None

    @property
    def habits(self) -> Fields:
        typing = self.get("typing") and any(map(self.proposal, self.table.present))
        if self.from_the_box and not (self.setting.phones or self.card or typing):
            return {}
        return filled({"step": "between", "typing": bool(typing)})

    @property
    def repeats(self) -> bool:
        alone = len(self.papers) == len(self.table.present) + 1
        return alone and self.step == "vote" and not (self.habits or self.phones or self.get("open"))

    @property
    def asking(self) -> str | None:
        return {"card": "text", "vote": "vote"}.get(self.step)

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
        return "" if self.get(f"aside.{player}") else super().proposal(player)

    def approval(self, player: str) -> str:
        """What the referee's page sends back to approve the very text that it shows."""
        return digest(self.proposal(player))

    @cached_property
    def unread(self) -> set[str]:
        """Whose text, new or changed on a phone, the adult has not approved. It goes nowhere until then."""
        sent = (
            player for player in self.table.names if self.from_phone("text", player) and self.proposal(player)
        )
        return {player for player in sent if self.get(f"approved.{player}") != self.approval(player)}

    @cached_property
    def papers(self) -> list[Paper]:
        """In seat order, the true answer last. Everyone has one, and it keeps its number if they leave."""
        writers = [
            player
            for player in self.table.names
            if (self.table.has(player) or self.get(f"number.of.{player}")) and not self.get(f"aside.{player}")
        ]
        groups = self.linked(self.here(writers))
        linked = {player for group in groups for player in group}
        papers = []
        knew: list[str] = []
        for group in (*groups, *((player,) for player in writers if player not in linked)):
            if any(self.get(f"wrote.{player}") for player in group):
                knew.extend(group)
            else:
                texts = (self.proposal(player) for player in group if player not in self.unread)
                papers.append(Paper(self.here(group), group, False, next(filter(None, texts), "")))
        return [*papers, Paper(self.here(knew), tuple(knew), True, self.answer)]

    def token(self, key: str) -> str:
        """Unguessable without the seed: it shuffles the slips, and names one on a ballot."""
        return digest(f"{self.get(SEED)}/{key}")

    @cached_property
    def numbers(self) -> dict[str, int]:
        """By each paper's key. A number that has been given is never given again, nor changed."""
        given = {name[7:]: self.counter(name) for name in self.fields if name.startswith("number.")}
        last, numbers = max(given.values(), default=0), {}
        for paper in sorted(self.papers, key=lambda paper: self.token(paper.key)):
            kept = next(filter(None, map(given.get, paper.keys)), 0)
            last += not kept
            numbers[paper.key] = kept or last
        return numbers

    def settled(self) -> Fields:
        # Asked again at each of a class's votes, by when every slip has its number.
        keys = (TRUTH, *(f"of.{player}" for player in self.table.present))
        if all(f"number.{key}" in self.fields for key in keys) or self.step != "vote" or not self.numbered:
            return self.fields
        return {**{f"number.{key}": str(number) for key, number in self.numbers.items()}, **self.fields}

    @property
    def answered(self) -> int:
        return sum(bool(self.proposal(player)) for player in self.table.present)

    @property
    def without_the_blanks(self) -> Fields:
        blank = (
            paper for paper in self.papers if not (paper.true or any(map(self.proposal, paper.written_by)))
        )
        return flags("aside", (author for paper in blank for author in paper.written_by))

    @property
    def all_typed(self) -> bool:
        return all(paper.text for paper in self.papers)

    @cached_property
    def numbered(self) -> bool:
        """Numbers serve phones and the TV. Otherwise the adult reads the pile in whatever order it is."""
        return self.setting.live and (self.phones or self.all_typed or bool(self.get(f"number.{TRUTH}")))

    @property
    def reading(self) -> list[Paper]:
        return sorted(self.papers, key=lambda paper: self.numbers[paper.key])

    @property
    def truth_position(self) -> int:
        return 1 + self.reading.index(self.papers[-1])

    @property
    def like_the_answer(self) -> list[str]:
        key = loose_key(self.answer)
        return [p.written_by[0] for p in self.papers if key and not p.true and loose_key(p.text) == key]

    @property
    def answer_stands_out(self) -> bool:
        """Children write "un oiseau" where a dictionary prints "oiseau"."""
        others = [has_article(paper.text) for paper in self.papers if paper.text and not paper.true]
        return bool(self.answer) and len(others) > 1 and has_article(self.answer) not in others

    @cached_property
    def shown(self) -> dict[int, str]:
        """The texts for the TV and the phones. One missing, or one twice, would give the answer away."""
        distinct = len({loose_key(paper.text) or paper.text for paper in self.papers}) == len(self.papers)
        if not (self.step == "vote" and self.all_typed and distinct):
            return {}
        return {self.numbers[paper.key]: paper.spoken for paper in self.reading}

    @cached_property
    def _choices(self) -> list[tuple[Paper, Choice]]:
        numbered = ((paper, self.numbers[paper.key]) for paper in self.reading)
        return [(p, Choice(self.token(p.key), number=n, text=self.shown.get(n, ""))) for p, n in numbered]

    def ballot(self, voter: str) -> list[Choice]:
        return [choice for paper, choice in self._choices if voter not in paper.authors]

    @cached_property
    def votes(self) -> dict[str, Paper]:
        """Votes cast by name, from a phone or by the referee, that are still possible."""
        papers = {self.token(key): paper for paper in self.papers for key in paper.keys}
        cast = {voter: papers.get(self.entry("vote", voter)) for voter in self.table.present}
        return {voter: paper for voter, paper in cast.items() if paper and voter not in paper.authors}

    def stands(self, field: str, player: str) -> bool:
        if field == "vote":
            return self.from_phone(field, player) and player in self.votes
        return super().stands(field, player)

    @cached_property
    def named_votes(self) -> Counter[str]:
        return Counter(paper.key for paper in self.votes.values())

    def raised(self, paper: Paper) -> int:
        """Hands counted before slips were merged follow them."""
        return sum(self.counter(f"hands.{key}") for key in paper.keys)

    def hands(self, paper: Paper) -> int:
        return self.raised(paper) + self.named_votes[paper.key]

    @cached_property
    def total(self) -> int:
        return sum(map(self.hands, self.papers))

    @property
    def voters(self) -> int:
        return self.state.options.voters(self.table.here)

    def spotted(self, player: str) -> bool:
        """The referee's tick, or its absence, wins over a vote by name."""
        if player in self.papers[-1].authors:
            return False
        tick = self.get(f"found.{player}")
        return tick != "0" if tick else player in self.votes and self.votes[player].true

    def action(self) -> Action:
        typed = [self.number(f"hands.{key}") for paper in self.papers for key in paper.keys]
        if any(count is not None and count < 0 for count in typed):
            raise incomplete(say("A number of votes cannot be negative."))
        found = tuple(filter(self.spotted, self.table.present))
        if not (self.total or found or self.get("counted")):
            raise incomplete(say("Count the hands first."))
        slips = (
            Slip(
                paper.authors,
                self.hands(paper),
                paper.true,
                self.text("answer") if paper.true else paper.text or None,
            )
            for paper in self.papers
            if paper.authors or paper.true
        )
        return Round(
            slips=tuple(s for s in slips if s.votes or s.text or len(s.authors) > (0 if s.true else 1)),
            found=found,
            card=self.card,
        )

    @staticmethod
    def fill(action: Round) -> Fields:
        fields: dict[str, object] = {"step": "vote", "counted": True, **flags("found", action.found)}
        fields |= card_fields(action.card or CardText())
        for slip in action.slips:
            if slip.true:
                fields |= {f"hands.{TRUTH}": slip.votes, "answer": slip.text, **flags("wrote", slip.authors)}
            else:
                first = slip.authors[0]
                fields |= {f"hands.of.{first}": slip.votes, f"text.{first}": slip.text}
                fields |= RoundForm.merging(slip.authors)
        return filled(fields)
