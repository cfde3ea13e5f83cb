"""What a played game says about its players, for the recap and the statistics."""

from collections import Counter
from typing import get_args

from gm.play.replay import Play
from gm.rules.story import Bluff, Feat

FEATS: tuple[Feat, ...] = get_args(Feat)


def feats(play: Play) -> dict[Feat, Counter[str]]:
    counts: dict[Feat, Counter[str]] = {feat: Counter() for feat in FEATS}
    for step in play.steps:
        for player, feat, count in play.record.game_type.story.feats(step):
            counts[feat][player] += count
    return counts


def mentions(play: Play) -> list[tuple[Feat, list[str], int]]:
    """The best at each feat. One that everybody shares is no distinction."""
    present = play.position.table.present
    earned: list[tuple[Feat, list[str], int]] = []
    for feat, counts in feats(play).items():
        best = max(counts[player] for player in present)
        players = [player for player in present if counts[player] == best]
        if feat != "curses" and best and len(players) < len(present):
            earned.append((feat, players, best))
    return earned


def best_bluffs(play: Play, count: int = 5) -> list[Bluff]:
    story, cards = play.record.game_type.story, play.record.cards
    bluffs = (bluff for step in play.steps for bluff in story.bluffs(step, cards) if bluff.votes)
    return sorted(bluffs, key=lambda bluff: -bluff.votes)[:count]


def race(play: Play) -> dict[str, list[int | None]]:
    """Each player's progress at the start and after every move; None while not at the table."""
    game_type = play.record.game_type
    # Keyed by move, so that a pawn placed or points adjusted count with the move before them.
    positions = {0: play.first} | {step.after.rounds: step.after for step in play.steps}
    return {
        player: [
            game_type.story.progress(game_type.rules.facts(position.state, player))
            if position.table.has(player)
            else None
            for position in positions.values()
        ]
        for player in play.position.table.names
    }
