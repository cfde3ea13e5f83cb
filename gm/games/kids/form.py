"""Entering a round of the children's game: the card, the vote, then one button."""

from collections import Counter
from functools import cached_property
from hashlib import blake2s
from typing import Any, Literal, get_args

from gm.games.kids.ballot import TRUTH, Ballot, FixedSlip, Paper, Writing, key_of
from gm.games.kids.model import Race, Round, Slip
from gm.i18n.phrases import Phrase, say, who
from gm.rules.form import FIXED, FROM_PHONE, SEED, Condition, Fields, card_fields, filled, flags, incomplete
from gm.rules.model import Action, CardColour, CardText, Face
from gm.rules.proposals import Choice, ProposalForm
from gm.text import has_article

# `between` shows the teams, or what the last card gave, while the next card waits.
Step = Literal["between", "card", "vote"]
# With the steps of format 1, whose half-entered rounds must still open.
_STEPS: dict[str, Step] = {
    "between": "between",
    **dict.fromkeys(("card", "slips"), "card"),
    **dict.fromkeys(("vote", "quick", "read", "count", "truth", "authors"), "vote"),
}
RUN_OUT = "run_out"
_BALLOT = f"{FIXED}ballot"
# Format 2 kept a number for each slip, and no ballot.
_OLD_NUMBER = "number."


def _digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=8).hexdigest()


class RoundForm(ProposalForm[Race]):
    title = say("Card")
    confirm = say("Reveal")
    template = "kids/round.html"

    # The steps

    @property
    def from_the_box(self) -> bool:
        return not self.setting.preferences.get("cards")

    @property
    def run_out(self) -> bool:
        """Return whether the list had no card left for this round, which then waits between two cards."""
        return bool(self.get(RUN_OUT)) and self.step == "between"

    @cached_property
    def typing(self) -> bool:
        """Return whether slips are typed. If not, the round is on paper and needs no server until its end."""
        return self.phones or bool(self.get("typing") or self.answered or self._stored.numbered)

    @property
    def usual_step(self) -> Step:
        """Return the step of an empty `step` field. With the box and paper, nothing precedes the vote."""
        return "vote" if self._stored.slips or (self.from_the_box and not self.phones) else "card"

    @cached_property
    def step(self) -> Step:
        return _STEPS.get(self.get("step"), self.usual_step) if self.setting.live else "vote"

    @property
    def steps_on_the_page(self) -> tuple[Step, ...]:
        """Return the steps that the page can switch between without the server."""
        if self.typing or self.run_out or not self.setting.live:
            return (self.step,)
        return ("between", "card", "vote") if self.step == "between" else ("card", "vote")

    def at(self, step: Step) -> Condition:
        """Return the condition under which the page shows this step."""
        if len(self.steps_on_the_page) == 1:
            return []
        return [{"step": [step, self.get("step")] if step == self.step else step}]

    @property
    def only_step(self) -> bool:
        """Return whether the vote is the whole round, and so follows the last reveal at once."""
        return self.from_the_box and not self.get("step")

    @property
    def shows_a_secret(self) -> bool:
        return self.step != "between" and bool(self.card or self.typing or not self.only_step)

    @property
    def stage(self) -> str:
        return self.step

    @property
    def reshaping(self) -> tuple[str, ...]:
        return ("step",) if self.typing else ()

    @property
    def next_step(self) -> tuple[Phrase, Fields] | None:
        return self.step_after(self.step)

    def step_after(self, step: Step) -> tuple[Phrase, Fields] | None:
        if step == "between":
            label = say("Next card") if self.position.rounds else say("First card")
            return label, {"step": "card" if self.typing or self.card else self.usual_step}
        label = say("On to the vote") if self.phones else say("I have all the slips")
        return (label, {"step": "vote"}) if step == "card" else None

    @property
    def next_round_fields(self) -> Fields:
        typing = bool(self.get("typing") and self.answered)
        if self.from_the_box and not (self.setting.phones or self.card or typing):
            return {}
        return filled({"step": "between", "typing": typing})

    @property
    def asking(self) -> str | None:
        return {"card": "text", "vote": "vote"}.get(self.step)

    # The card and the texts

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
        """Return the card's hidden side, or the adult's rewording of it in a child's style."""
        hidden = {"word": "card.definition", "definition": "card.word"}.get(self.get("card.face"), "")
        return self.text("answer") or self.text(hidden) or ""

    def proposal(self, player: str) -> str:
        return "" if self.get(f"aside.{player}") else super().proposal(player)

    def sent(self, player: str) -> str:
        return self.get(f"{FROM_PHONE}text.{player}").strip()

    def approving(self, player: str) -> Fields:
        """Return the fields that approve the very text on the page, and not one that a phone sends later."""
        return {f"approved.{player}": _digest(self.sent(player)), f"editing.{player}": ""}

    @property
    def approving_all(self) -> Fields:
        return {name: value for player in self.unread for name, value in self.approving(player).items()}

    def has_answered(self, player: str) -> bool:
        return player in self.votes if self.asking == "vote" else super().has_answered(player)

    def _writing(self, player: str) -> Writing:
        text = self.entry("text", player).strip()
        as_sent = text and text == self.sent(player) and self.get(f"approved.{player}") != _digest(text)
        return Writing(text, not (as_sent or self.get(f"editing.{player}")))

    @cached_property
    def unread(self) -> list[str]:
        """Return those whose phone's text, edited or not, awaits approval. It goes nowhere until then."""
        return [p for p in self.table.present if self.proposal(p) and not self._writing(p).approved]

    @cached_property
    def answered(self) -> int:
        return sum(bool(self.proposal(player)) for player in self.table.present)

    @property
    def without_the_blanks(self) -> Fields:
        blank = (p for p in self.papers if not (p.true or any(map(self.proposal, p.written_by))))
        return flags("aside", (author for paper in blank for author in paper.written_by))

    def separating(self, paper: Paper) -> Fields:
        """Return the fields that give each of its writers their own slip back."""
        return {f"{mark}.{player}": "" for player in paper.written_by for mark in ("twin", "wrote")}

    @property
    def like_the_answer(self) -> list[str]:
        gist = self.truth.gist
        return [p.written_by[0] for p in self.papers if gist and not p.true and p.gist == gist]

    @property
    def answer_stands_out(self) -> bool:
        """Return whether the true answer alone has, or lacks, an article: "oiseau" among "un oiseau"."""
        others = [has_article(paper.text) for paper in self.papers if paper.text and not paper.true]
        return bool(self.answer) and len(others) > 1 and has_article(self.answer) not in others

    # The ballot

    @cached_property
    def _stored(self) -> Ballot:
        if _BALLOT in self.fields or _OLD_NUMBER + TRUTH not in self.fields:
            return Ballot.read(self.get(_BALLOT))
        numbers = {key: self.counter(_OLD_NUMBER + key) for key in (TRUTH, *map(key_of, self.table.names))}
        present = set(map(key_of, self.table.present))
        slips = {key: FixedSlip(n) for key, n in numbers.items() if n or key in present or key == TRUTH}
        return Ballot(slips, numbered=True)

    def _has_a_slip(self, player: str) -> bool:
        stored = self._stored
        if key_of(player) in stored.slips:
            return True
        if not self.table.has(player) or self.get(f"aside.{player}"):
            return False
        wrote_since = not stored.open and bool(self.proposal(player))
        return not stored.slips or wrote_since or bool(self.get(f"late.{player}"))

    @cached_property
    def _writers(self) -> list[str]:
        return list(filter(self._has_a_slip, self.table.names))

    @cached_property
    def _groups(self) -> dict[tuple[str, ...], tuple[str, ...]]:
        """Return the writers of each paper by its keys: in seat order, then the true answer."""
        writers = dict.fromkeys(player for player in self._writers if not self.get(f"aside.{player}"))
        linked = [tuple(p for p in group if p in writers) for group in self.linked(self.here(writers))]
        home = {player: group for group in linked for player in group}
        groups: dict[tuple[str, ...], tuple[str, ...]] = {}
        knew: tuple[str, ...] = ()
        for group in dict.fromkeys(home.get(player, (player,)) for player in writers):
            if any(self.get(f"wrote.{player}") for player in group):
                knew += group
            else:
                groups[tuple(map(key_of, group))] = group
        return {**groups, (TRUTH, *map(key_of, knew)): knew}

    @cached_property
    def _ballot(self) -> Ballot:
        """Return the ballot of the vote under way, or the one that opening the vote would fix."""
        writings = {key_of(player): self._writing(player) for player in self._writers}
        slips = [group for keys, group in self._groups.items() if keys[0] != TRUTH]
        typed = bool(slips) and all(any(map(self.proposal, group)) for group in slips)
        numbered = self.setting.live and (self.phones or typed)
        ballot = self._stored.opened({**writings, TRUTH: Writing(self.answer)}, numbered)
        return ballot.with_numbers(sorted(self._groups, key=lambda keys: self._token(keys[0])))

    def settled(self) -> Fields:
        stored = self._stored
        ballot = self._ballot if self.step == "vote" else stored.closed()
        if ballot == Ballot.read(self.get(_BALLOT)):
            return self.fields
        void = {
            f"hands.{key}" for key, slip in stored.slips.items() if ballot.slips[key].version != slip.version
        }
        kept = {n: v for n, v in self.fields.items() if n not in void and not n.startswith(_OLD_NUMBER)}
        return {**kept, _BALLOT: ballot.write()}

    def pinned(self) -> Fields:
        return self.settled() if self.started else self.fields

    @cached_property
    def papers(self) -> list[Paper]:
        """Return the papers in seat order, the true answer last."""
        return [self._ballot.paper(keys, group, self.here(group)) for keys, group in self._groups.items()]

    @property
    def truth(self) -> Paper:
        return self.papers[-1]

    @property
    def numbered(self) -> bool:
        return self._ballot.numbered

    @cached_property
    def reading(self) -> list[Paper]:
        return sorted(self.papers, key=lambda paper: paper.number)

    @property
    def truth_position(self) -> int:
        return 1 + self.reading.index(self.truth)

    @property
    def without_a_slip(self) -> list[str]:
        """Return those who were set aside, or came after the vote opened."""
        writers = {player for paper in self.papers for player in paper.authors}
        return [player for player in self.table.present if player not in writers]

    @cached_property
    def shown(self) -> dict[int, str]:
        """Return the texts for the table, or none if a blank or a repeat would give the answer away."""
        if self.step != "vote" or not self.numbered:
            return {}
        gists = [paper.gist for paper in self.papers if not paper.late]
        if not all(gists) or len(set(gists)) < len(gists):
            return {}
        return {paper.number: paper.spoken for paper in self.reading}

    def _token(self, name: str) -> str:
        """Return a name that cannot be guessed without the seed. It also shuffles the slips."""
        return _digest(f"{self.get(SEED)}/{name}")

    def vote_for(self, key: str) -> str:
        """Return what a phone sends to vote for this slip, as it is now worded."""
        version = self._ballot.slips[key].version
        return self._token(f"{key}/{version}" if version else key)

    @cached_property
    def _choices(self) -> list[tuple[Paper, Choice]]:
        return [
            (
                paper,
                Choice(self.vote_for(paper.key), number=paper.number, text=self.shown.get(paper.number, "")),
            )
            for paper in self.reading
        ]

    def ballot(self, voter: str) -> list[Choice]:
        return [choice for paper, choice in self._choices if voter not in paper.authors]

    # The count

    @cached_property
    def votes(self) -> dict[str, Paper]:
        """Return the votes cast by name, from a phone or by the referee, that count."""
        papers = {self.vote_for(key): paper for paper in self.papers for key in paper.keys}
        cast = {voter: papers.get(self.entry("vote", voter)) for voter in self.table.present}
        return {voter: paper for voter, paper in cast.items() if paper and voter not in paper.authors}

    @property
    def void_votes(self) -> list[str]:
        """Return those who voted by name, and then left or saw the slip go, change or become their own."""
        return [p for p in self.table.names if self.entry("vote", p) not in ("", "-") and p not in self.votes]

    def stands(self, field: str, player: str) -> bool:
        if field == "vote":
            return self.from_phone(field, player) and player in self.votes
        return super().stands(field, player)

    @cached_property
    def named_votes(self) -> Counter[str]:
        return Counter(paper.key for paper in self.votes.values())

    def hands(self, paper: Paper) -> int:
        return sum(map(self.counter, paper.hands_fields)) + self.named_votes[paper.key]

    @cached_property
    def total(self) -> int:
        return sum(map(self.hands, self.papers))

    @property
    def voters(self) -> int:
        return self.state.options.voters(self.table.here)

    def spotted(self, player: str) -> bool:
        """Return whether they voted for the true answer. The referee's tick or untick wins over a vote."""
        if player in self.truth.authors:
            return False
        tick = self.get(f"found.{player}")
        return tick != "0" if tick else player in self.votes and self.votes[player].true

    @property
    def needs(self) -> Condition:
        if self.votes or any(map(self.spotted, self.table.present)):
            return []
        hands = {field: True for paper in self.papers for field in paper.hands_fields}
        finders = self.table.present if self.state.options.truth_point else ()
        return [{"counted": True, **hands, **flags("found", finders)}]

    def differences(self, later: "RoundForm") -> list[Phrase]:
        if not (self._stored.slips and self.step == "vote"):
            return []
        notes = []
        for player in self.table.present:
            if not later.table.has(player) and player in self.votes:
                notes.append(say("The vote of %(player)s no longer counts.", player=who(player)))
            if not later.table.has(player) and player not in self.without_a_slip:
                notes.append(
                    say(
                        "The slip of %(player)s stays in the vote, but earns them nothing.",
                        player=who(player),
                    )
                )
        for player in later.without_a_slip:
            if not self.table.has(player):
                notes.append(
                    say(
                        "The vote is open: %(player)s may vote, but has no slip for this card.",
                        player=who(player),
                    )
                )
        return notes

    def action(self) -> Action:
        typed = [self.number(field) for paper in self.papers for field in paper.hands_fields]
        if any(count is not None and count < 0 for count in typed):
            raise incomplete(say("A number of votes cannot be negative."))
        found = tuple(filter(self.spotted, self.table.present))
        # A row left blank says nothing, but a zero chosen for the true answer is a count.
        zero = self.get(f"hands.{TRUTH}") == "0"
        if not (self.total or found or zero or self.get("counted")):
            raise incomplete(say("Count the hands first."))
        slips = (
            Slip(paper.authors, self.hands(paper), paper.true, self._recorded_text(paper))
            for paper in self.papers
            if paper.authors or paper.true
        )
        return Round(
            slips=tuple(
                s
                for s in slips
                if s.votes or s.text or (zero and s.true) or len(s.authors) > (0 if s.true else 1)
            ),
            found=found,
            card=self.card,
        )

    def _recorded_text(self, paper: Paper) -> str | None:
        """Return its text, unless it is the true answer as the recorded card already has it."""
        return None if paper.true and not self.text("answer") else paper.text or None

    @staticmethod
    def fill(action: Round) -> Fields:
        no_hands = not any(slip.votes for slip in action.slips)
        fields: dict[str, object] = {"step": "vote", "counted": no_hands, **flags("found", action.found)}
        fields |= card_fields(action.card or CardText())
        for slip in action.slips:
            if slip.true:
                count = slip.votes if slip.text or slip.authors else str(slip.votes)
                fields |= {f"hands.{TRUTH}": count, "answer": slip.text, **flags("wrote", slip.authors)}
            else:
                first = slip.authors[0]
                fields |= {f"hands.{key_of(first)}": slip.votes, f"text.{first}": slip.text}
                fields |= RoundForm.merging(slip.authors)
        return filled(fields)
