"""The registry of games."""

from gm.games import dico, kids, maudit
from gm.rules.game_type import Kind

KINDS: dict[str, Kind] = {kind.key: kind for kind in (dico.KIND, kids.KIND, maudit.KIND)}
