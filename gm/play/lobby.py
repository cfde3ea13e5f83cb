"""The wait before a game on phones, while players take their seats and newcomers ask for one."""

from dataclasses import replace

from gm.errors import Refusal, bad_record
from gm.i18n.phrases import Phrase, say
from gm.play.drafts import live_draft
from gm.play.game import Game, new_id
from gm.play.replay import replay
from gm.play.scope import too_late
from gm.rules.model import Join, Player, check_name
from gm.text import person_key, tidy

MOST_NEWCOMERS = 12


def is_open(game: Game) -> bool:
    return game.settings.lobby and game.settings.phones and not (game.over or game.play.position.rounds)


def nothing_seen(game: Game) -> bool:
    """Whether phones have had nothing of the game yet, so that a seat can change hands unannounced."""
    return is_open(game) and not (game.timeline.length or game.settings.lobby_reopened)


def is_full(game: Game) -> bool:
    """Whether nobody is awaited. A reopened lobby awaits someone unlisted, until the referee closes it."""
    return not (game.settings.newcomers or game.settings.lobby_reopened) and all(
        player in game.seats for player in game.play.position.table.present
    )


def closed(game: Game) -> Game:
    return game.with_settings(lobby=False, newcomers={})


def can_reopen(game: Game) -> bool:
    """Whether a game that takes no arrival has begun, but could still take one more starting player."""
    settings, players, rules = game.settings, game.play.record.players, game.game_type.rules
    if not settings.phones or is_open(game) or Join in rules.actions:
        return False
    # Cards that came with an imported record have no list from which to deal more.
    has_cards = bool(settings.preferences.get("cards")) or not game.play.dealt
    has_room = len(players) < rules.most and not any(p.team_members for p in players)
    return game.untouched and has_cards and has_room


def reopened(game: Game) -> Game:
    """Returns the game in its lobby again. Entries on their way are void, since the first card may change."""
    if is_open(game):
        return game
    if not can_reopen(game):
        raise Refusal("closed", say("Too late: the first round is under way."))
    return live_draft(game).restarted().game.with_settings(lobby=True, lobby_reopened=True, timer=None)


def way_in(game: Game) -> Phrase:
    """Returns what someone who is not in the game can do once it has begun."""
    if can_reopen(game):
        # It stays true on a phone, which other phones' entries do not wake.
        return say("The game has begun. Until someone answers, the referee can tap “Add a player”.")
    if Join in game.game_type.rules.actions:
        return say("The game has begun. Ask the referee to add you.")
    return say("The game has begun, and takes no more players. Join the next one.")


def ask(game: Game, device: str, typed: str) -> Game:
    """Notes the name under which a phone asks to play. Only the referee sees it."""
    name, table = tidy(typed), game.play.position.table
    if not is_open(game):
        raise Refusal("closed", way_in(game))
    if any(held == device and table.has(player) for player, held in game.seats.items()):
        raise Refusal("seat_taken", say("This phone already has a seat. Ask the referee to free it."))
    check_name(name)
    others = {other: asked for other, asked in game.settings.newcomers.items() if other != device}
    if person_key(name) in map(person_key, (*table.names.values(), *others.values())):
        raise bad_record(say("Someone already has this name. If it is not you, add an initial."))
    if len(others) >= MOST_NEWCOMERS:
        raise Refusal("closed", say("Too many people are waiting. Ask the referee to add you."))
    # Refuses now what accepting would refuse, such as one player too many.
    _joined(game, name, new_id())
    return game.with_settings(newcomers={**others, device: name})


def withdrawn(game: Game, device: str) -> Game:
    if device not in game.settings.newcomers:
        return game
    return game.with_settings(
        newcomers={d: name for d, name in game.settings.newcomers.items() if d != device}
    )


def answered(game: Game, name: str, accepted: bool) -> Game:
    """Seats the newcomer who asked under this name, or turns them away."""
    device = next((device for device, asked in game.settings.newcomers.items() if asked == name), None)
    if device is None or not is_open(game):
        raise too_late()
    game, player = withdrawn(game, device), f"p{new_id()[:6]}"
    if not accepted:
        return game
    return replace(_joined(game, name, player), seats={**game.seats, player: device})


def _joined(game: Game, name: str, player: str) -> Game:
    """Returns the game with one more starting player: the dictionary game takes no arrival once begun."""
    written = game.play.record
    if any(team.team_members for team in written.players):
        raise Refusal("closed", say("The game is played in teams. Ask the referee which is yours."))
    if len(written.players) >= game.game_type.rules.most:
        raise Refusal("closed", say("This game takes at most %(most)s players.", most=len(written.players)))
    play = replay(replace(written, players=(*written.players, Player(player, name))))
    return replace(game, play=play, version=game.version + 1)
