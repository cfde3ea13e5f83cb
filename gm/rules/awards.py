"""Awards at the finish. Each one states a fact of the record, and nobody has two."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from gm.i18n.phrases import Phrase, say, say_n


@dataclass(frozen=True, slots=True)
class Feat:
    """Something to be proud of, with how much of it each player has done."""

    # One of static/pictures.
    picture: str
    # A count or, for a feat with no `most`, any number above 0 that its phrase needs.
    figures: Mapping[str, int]
    # What is said, given their figure, of those who have the most, and of anyone who has some.
    most: Callable[[int], Phrase] | None = None
    some: Callable[[int], Phrase] | None = None


@dataclass(frozen=True, slots=True)
class Award:
    player: str
    phrase: Phrase
    picture: str


def total(counts: Iterable[tuple[str, int]]) -> Counter[str]:
    figures = Counter[str]()
    for player, count in counts:
        figures[player] += count
    return figures


def highest(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    return dict(sorted(counts, key=lambda pair: pair[1]))


def bluffing(moves: Sequence[Mapping[str, int]], heading: Callable[[int], Phrase]) -> list[Feat]:
    """Returns the feats of a bluffing game, from the votes for each player's bluff in each move.

    The lesser ones name a move and no figure, which would tell the room who scored least.
    """
    bluffs = sorted(
        (votes, number, player)
        for number, move in enumerate(moves, 1)
        for player, votes in move.items()
        if votes
    )
    alone_ahead = {
        player: number
        for votes, number, player in bluffs
        if sum(other >= votes for other in moves[number - 1].values()) == 1
    }
    return [
        Feat(
            "masks",
            {player: votes for votes, _, player in bluffs},
            most=lambda n: say_n("The biggest bluff: %(num)s vote", "The biggest bluff: %(num)s votes", n),
        ),
        Feat(
            "crystal-ball",
            total((player, votes) for votes, _, player in bluffs),
            most=lambda n: say_n("Best bluffer: %(num)s vote", "Best bluffer: %(num)s votes", n),
        ),
        Feat(
            "pencil", alone_ahead, some=lambda number: say("%(move)s: the best bluff", move=heading(number))
        ),
        Feat(
            "masks",
            {player: number for _, number, player in bluffs},
            some=lambda number: say("%(move)s: a bluff that worked", move=heading(number)),
        ),
    ]


def spotting(found: Mapping[str, int]) -> Feat:
    return Feat(
        "target",
        found,
        most=lambda n: say_n("Sharpest eye: %(num)s true answer", "Sharpest eye: %(num)s true answers", n),
        some=lambda n: say_n("Spotted %(num)s true answer", "Spotted %(num)s true answers", n),
    )


def writing_the_truth(written: Mapping[str, int]) -> Feat:
    return Feat("bulb", written, some=lambda _: say("Wrote the true answer without seeing the card"))


def racing(race: Mapping[str, Sequence[int | None]]) -> list[Feat]:
    """Returns the feats of any game, from each player's progress at the start and after every move."""
    moves = len(next(iter(race.values()))) - 1
    scored = {
        player: [move for move in range(1, moves + 1) if _gained(line[move - 1], line[move])]
        for player, line in race.items()
    }
    first = min((own[0] for own in scored.values() if own), default=0)
    opened = [player for player, own in scored.items() if own[:1] == [first]]
    always = {player: 1 for player, own in scored.items() if len(own) == moves >= 3}
    return [
        Feat("rocket", _places_regained(race, moves), most=lambda _: say("The best comeback")),
        Feat("target", always, some=lambda _: say("Scored every time")),
        Feat(
            "sparkles",
            dict.fromkeys(opened, 1) if len(opened) == 1 else {},
            some=lambda _: say("First to score"),
        ),
    ]


def _gained(before: int | None, after: int | None) -> bool:
    return after is not None and after > (before or 0)


def _places_regained(race: Mapping[str, Sequence[int | None]], moves: int) -> dict[str, int]:
    """Returns how many places each player climbed from their worst to the end, by scoring."""
    standing = [
        {player: figure for player, line in race.items() if (figure := line[move]) is not None}
        for move in range(1, moves + 1)
    ]
    if not standing:
        return {}
    last = standing[-1]
    # Only against those still there, so that nobody climbs because another left.
    ladders = [sorted((now[player] for player in now if player in last), reverse=True) for now in standing]
    return highest(
        (player, ladder.index(now[player]) - ladders[-1].index(figure))
        for now, ladder in zip(standing, ladders, strict=True)
        for player, figure in last.items()
        if now.get(player, figure) < figure
    )


def share_out(feats: Sequence[Feat], off_podium: Sequence[str], podium: Sequence[str]) -> list[Award]:
    """Gives one award to each player of whom something can be said. Those off the podium choose first.

    Awards are listed in the order of giving, titles first and then by seat, so the order is no ranking.
    """
    everyone = [*off_podium, *podium]
    titles, facts = [], []
    for feat in feats:
        best = max(feat.figures.values(), default=0)
        holders = [player for player in everyone if feat.figures.get(player) == best]
        if feat.most and best > 0 and len(holders) < len(everyone):
            phrase = feat.most(best) if len(holders) == 1 else say("%(title)s (tied)", title=feat.most(best))
            titles.append({player: Award(player, phrase, feat.picture) for player in holders})
        if feat.some:
            earned = {player: figure for player, figure in feat.figures.items() if figure > 0}
            facts.append({player: Award(player, feat.some(n), feat.picture) for player, n in earned.items()})
    fallbacks = [*sorted(facts, key=len), *titles]
    given: dict[str, Award] = {}
    for players in (off_podium, podium):
        for title in list(titles):
            if waiting := [player for player in players if player in title and player not in given]:
                # To whoever has the fewest other titles to hope for.
                player = min(waiting, key=lambda player: sum(player in other for other in titles))
                given[player] = title[player]
                titles.remove(title)
        for player in players:
            if player not in given and (own := [kind[player] for kind in fallbacks if player in kind]):
                given[player] = own[0]
    return list(given.values())
