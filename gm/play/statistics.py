"""What a played game says about its players, for the recap and the statistics."""

from collections import Counter

from gm.play.replay import Play
from gm.rules.story import Bluff, Statistic


def counts(play: Play) -> dict[str, Counter[str]]:
    """By the name of each of the game's statistics, then by player."""
    story = play.record.game_type.story
    totals: dict[str, Counter[str]] = {statistic.name: Counter() for statistic in story.statistics}
    for step in play.steps:
        for player, name, count in story.counts(step):
            totals[name][player] += count
    return totals


def mentions(play: Play) -> list[tuple[Statistic, list[str], int]]:
    """The best at each statistic. One that everybody shares is no distinction."""
    present, totals, earned = play.position.table.present, counts(play), []
    for statistic in play.record.game_type.story.statistics:
        best = max(totals[statistic.name][player] for player in present)
        players = [player for player in present if totals[statistic.name][player] == best]
        if statistic.mention and best and len(players) < len(present):
            earned.append((statistic, players, best))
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
    played = [play.first.table, *(step.after.table for step in play.steps if step.ordinary)]
    return {
        player: [
            game_type.story.progress(game_type.rules.facts(position.state, player))
            if table.has(player)
            else None
            for position, table in zip(positions.values(), played, strict=True)
        ]
        for player in play.position.table.names
    }
