"""A curse, told in the figures that the scoreboard shows."""

from gm.games.maudit.model import TILE_COST, GiverOutcome, Scores
from gm.i18n.phrases import Phrase, say, who
from gm.rules.story import figure, points, signed


def fall(before: Scores, giver: str) -> int:
    """Returns how far a second curse lowers the score that the giver had before the turn."""
    return max(before.points[giver], 0)


def kept(before: Scores, giver: str, outcome: GiverOutcome) -> int:
    """Returns the giver's points for the turn, less those that a second curse takes straight back."""
    return outcome.scored - outcome.wiped + fall(before, giver) if outcome.wiped else outcome.scored


def cursed_again(before: Scores, giver: str) -> tuple[Phrase, ...]:
    """Says where a second curse leaves the giver's score, then why there."""
    if not fall(before, giver):
        return (say("%(player)s is cursed again, but has no points to lose.", player=who(giver)),)
    score, hexes, tile = before.score(giver), before.hexes[giver], signed(-TILE_COST)
    return (
        say(
            "%(player)s is cursed again and falls from %(old)s to %(new)s.",
            player=who(giver),
            old=figure(score),
            new=figure(score - fall(before, giver)),
        ),
        say(
            "Only the penalties remain: Malédiction %(tile)s, Mauvais sort %(hexes)s.",
            tile=tile,
            hexes=signed(-hexes),
        )
        if hexes
        else say("Only the penalty remains: Malédiction %(tile)s.", tile=tile),
    )


def freed(holder: str) -> Phrase:
    return say(
        "%(player)s is rid of the Malédiction and gets %(points)s back.",
        player=who(holder),
        points=points(TILE_COST),
    )
