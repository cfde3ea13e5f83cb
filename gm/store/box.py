"""The cards described in stored games. Nothing else is kept, so backups and deletion need no care."""

from gm.store.database import Sql


def described(sql: Sql, kind: str, other_than: str) -> list[str]:
    """Returns each game's cards as JSON, oldest first."""
    query = "SELECT cards FROM games WHERE kind = ? AND id != ? AND cards != '[]' ORDER BY started_at, rowid"
    return [row[0] for row in sql.execute(query, (kind, other_than))]
