"""The registry of games."""

from gm.games import dico, kids, maudit
from gm.rules.game_type import GameType

GAME_TYPES: dict[str, GameType] = {
    game_type.key: game_type for game_type in (dico.GAME_TYPE, kids.GAME_TYPE, maudit.GAME_TYPE)
}
