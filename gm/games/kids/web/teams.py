"""Sharing a class out into teams."""

import random
from collections.abc import Mapping

from gm.i18n.phrases import say

NAMES = (
    *(say("The Foxes"), say("The Whales"), say("The Lizards"), say("The Tigers")),
    *(say("The Owls"), say("The Otters"), say("The Pandas"), say("The Dragons")),
    *(say("The Koalas"), say("The Wolves"), say("The Dolphins"), say("The Giraffes")),
)

# With more slips than this, nobody remembers the first by the time of the vote.
MOST_WITHOUT_TEAMS = 10


def suggested_count(children: int) -> int:
    """Return how many teams to propose: none for a few children, else 3 to 8 teams of four or five."""
    return min(max(round(children / 4.5), 3), 8) if children > MOST_WITHOUT_TEAMS else 0


def share_out(children: Mapping[int, int | None], count: int, chance: random.Random) -> dict[int, int]:
    """Return each child's team. Those who have one stay in it; the others go, at random, to the smallest."""
    teams = {child: team for child, team in children.items() if team is not None and team < count}
    free = [child for child in children if child not in teams]
    for child in chance.sample(free, len(free)):
        teams[child] = min(range(count), key=list(teams.values()).count)
    return teams
