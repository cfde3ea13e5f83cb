"""The slips of one vote. They are fixed when it opens, and kept in the round's draft."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec
from msgspec import Struct, structs

from gm.text import loose_key, uniform

# The true answer's key. A player's slip has `key_of(player)`.
TRUTH = "truth"


def key_of(player: str) -> str:
    return f"of.{player}"


class Writing(Struct, frozen=True):
    """What is on a slip at this instant. The text is empty if it is only on paper."""

    text: str
    approved: bool = True


class FixedSlip(Struct, frozen=True, omit_defaults=True):
    # 0 for a slip that has always been read together with another.
    number: int = 0
    text: str = ""
    # Equal for texts that differ only by case, accents or punctuation.
    gist: str = ""
    # The text as the table gets it. Empty until it is approved.
    spoken: str = ""
    # How many times the text was replaced. A vote is for one version.
    version: int = 0
    # Added after the vote opened, so everyone knows that it is not the true answer.
    late: bool = False


class Ballot(Struct, frozen=True, omit_defaults=True):
    """Stored as JSON in drafts, so its fields keep their names."""

    slips: dict[str, FixedSlip] = {}
    # Numbers serve phones and the TV. Without them the adult reads the pile in any order.
    numbered: bool = False
    # False while the adult is back at the card, where texts may change.
    open: bool = False

    @staticmethod
    def read(stored: str) -> "Ballot":
        """Return the ballot that `write` gave, or an empty one."""
        try:
            return msgspec.json.decode(stored, type=Ballot)
        except msgspec.DecodeError:
            return Ballot()

    def write(self) -> str:
        return msgspec.json.encode(self).decode()

    def closed(self) -> "Ballot":
        return structs.replace(self, open=False)

    def opened(self, writings: Mapping[str, Writing], numbered: bool) -> "Ballot":
        """Return the ballot with a slip for each of `writings`. It keeps its others, for a redo."""
        slips = {key: self._slip(key, writing) for key, writing in writings.items()}
        return Ballot({**self.slips, **slips}, self.numbered or numbered, open=True)

    def _slip(self, key: str, writing: Writing) -> FixedSlip:
        slip = self.slips.get(key) or FixedSlip(late=bool(self.slips))
        # A blank may still be filled, as when the adult says which side was read.
        fixed = self.open and self.numbered and bool(slip.text)
        if writing.text != slip.text and not fixed:
            gist = loose_key(writing.text) or writing.text
            # In an unnumbered pile the children vote for the paper, of which the text is only a note.
            version = slip.version + bool(self.numbered and slip.text and slip.gist != gist)
            slip = structs.replace(slip, text=writing.text, gist=gist, spoken="", version=version)
        if writing.text != slip.text:
            return slip
        if writing.approved:
            return slip if slip.spoken else structs.replace(slip, spoken=uniform(slip.text))
        return slip if fixed else structs.replace(slip, spoken="")

    def with_numbers(self, groups: Iterable[Sequence[str]]) -> "Ballot":
        """Return the ballot with the next numbers given, in turn, to the groups of keys that have none."""
        slips = dict(self.slips)
        last = max(slip.number for slip in slips.values())
        for keys in groups:
            if not any(slips[key].number for key in keys):
                last += 1
                slips[keys[0]] = structs.replace(slips[keys[0]], number=last)
        return structs.replace(self, slips=slips)

    def paper(self, keys: Sequence[str], written_by: tuple[str, ...], authors: tuple[str, ...]) -> "Paper":
        slips = [self.slips[key] for key in keys]
        true = keys[0] == TRUTH
        worded = slips[0] if true else next((slip for slip in slips if slip.spoken), slips[0])
        return Paper(
            keys=tuple(keys),
            number=next(slip.number for slip in slips if slip.number),
            written_by=written_by,
            authors=authors,
            true=true,
            text=worded.text if worded.spoken else "",
            gist=worded.gist if worded.spoken else "",
            spoken=worded.spoken,
            late=all(slip.late for slip in slips),
            replaced=any(slip.version for slip in slips),
        )


class Paper(Struct, frozen=True):
    """What is read out as one: a slip, identical slips, or the true answer with the slips that match it."""

    keys: tuple[str, ...]
    number: int
    written_by: tuple[str, ...]
    # Those of `written_by` who have not left.
    authors: tuple[str, ...]
    true: bool
    # Only what the adult has typed or approved.
    text: str
    gist: str
    spoken: str
    late: bool
    replaced: bool

    @property
    def key(self) -> str:
        return self.keys[0]

    @property
    def hands_fields(self) -> list[str]:
        """Return the fields whose sum is its count, so that hands counted before a merge follow it."""
        return [f"hands.{key}" for key in self.keys]
