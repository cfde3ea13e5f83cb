"""The token that lets a browser referee one game, and those that follow it at that table."""

import hashlib
import hmac

from gm.service.meneur import Meneur
from gm.store import tables


def _token(key: str, game_id: str, salt: str) -> str:
    signature = hmac.new(key.encode(), f"table {game_id} {salt}".encode(), hashlib.sha256)
    return f"{game_id}.{signature.hexdigest()[:32]}"


def token_of(meneur: Meneur, game_id: str) -> str:
    return _token(meneur.key, game_id, meneur.games.get(game_id).settings.table_salt)


def games_of(meneur: Meneur, token: str) -> list[str]:
    """Returns the ids of the games that a token opens, oldest first: none if it is wrong or withdrawn."""
    if not token.isascii():
        return []
    game_id = token.rpartition(".")[0]
    with meneur.games.database.reading() as sql:
        salt = tables.salt(sql, game_id)
        if salt is None or not hmac.compare_digest(token, _token(meneur.key, game_id, salt)):
            return []
        return tables.from_game(sql, game_id)


def withdraw(meneur: Meneur, game_id: str) -> None:
    """Voids the token of every game at this one's table, since an earlier game's opens this one too."""
    with meneur.games.database.writing() as sql:
        meneur.games.get(game_id)
        meneur.games.reload(tables.renew_salts(sql, game_id))
