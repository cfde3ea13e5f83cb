"""The cards described in stored games. Nothing else is kept, so backups and deletion need no care."""

from gm.store.database import Sql


def games_played(sql: Sql, kind: str) -> int:
    return int(sql.execute("SELECT count(*) FROM games WHERE kind = ?", (kind,)).fetchone()[0])


def described(sql: Sql, kind: str, other_than: str) -> list[str]:
    """Each game's cards as JSON, oldest first."""
    query = "SELECT cards FROM games WHERE kind = ? AND id != ? AND cards != '[]' ORDER BY started_at, rowid"
    return [row[0] for row in sql.execute(query, (kind, other_than))]
