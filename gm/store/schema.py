"""The schema, as the migrations that build it. A released one never changes: append another."""

import sqlite3

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.play.game import new_token
from gm.text import person_key

APPLICATION_ID = 0x4D454E52

MIGRATIONS = [
    """
    CREATE TABLE games (
        id TEXT PRIMARY KEY NOT NULL,
        token TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        started_at INTEGER NOT NULL,
        origin TEXT,
        options TEXT NOT NULL,
        version INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        rounds INTEGER NOT NULL,
        ended_at REAL,
        rematch TEXT,
        settings TEXT NOT NULL,
        cards TEXT NOT NULL,
        result TEXT
    );
    CREATE INDEX games_by_date ON games (started_at);
    CREATE INDEX games_by_kind ON games (kind, started_at);
    CREATE INDEX games_in_progress ON games (started_at) WHERE ended_at IS NULL;
    CREATE INDEX games_by_origin ON games (origin) WHERE origin IS NOT NULL;

    CREATE TABLE log (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        version INTEGER NOT NULL,
        verb TEXT NOT NULL,
        start INTEGER NOT NULL,
        dropped INTEGER NOT NULL,
        key TEXT,
        request TEXT,
        actions TEXT NOT NULL,
        PRIMARY KEY (game, version)
    );
    CREATE UNIQUE INDEX log_by_key ON log (game, key) WHERE key IS NOT NULL;

    CREATE TABLE players (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        role TEXT NOT NULL,
        id TEXT NOT NULL,
        team INTEGER,
        name TEXT NOT NULL,
        person TEXT,
        colour TEXT,
        seated INTEGER NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE INDEX players_by_person ON players (person, name) WHERE person IS NOT NULL;

    CREATE TABLE results (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        person TEXT,
        rank INTEGER,
        progress INTEGER NOT NULL,
        fooled INTEGER NOT NULL,
        spotted INTEGER NOT NULL,
        exact INTEGER NOT NULL,
        curses INTEGER NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE INDEX results_by_person ON results (person, kind, rank, fooled, spotted, exact, curses)
        WHERE person IS NOT NULL;

    CREATE TABLE drafts (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        scope TEXT NOT NULL,
        fields TEXT NOT NULL,
        PRIMARY KEY (game, scope)
    );
    CREATE TABLE seats (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        player TEXT NOT NULL,
        device TEXT NOT NULL,
        PRIMARY KEY (game, player)
    );
    CREATE TABLE draws (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        word TEXT NOT NULL,
        drawn_at REAL NOT NULL,
        PRIMARY KEY (game, word)
    );
    CREATE TABLE decks (
        id TEXT PRIMARY KEY NOT NULL,
        name TEXT NOT NULL,
        version INTEGER NOT NULL,
        size INTEGER NOT NULL,
        cards TEXT NOT NULL
    );
    CREATE TABLE preferences (name TEXT PRIMARY KEY NOT NULL, value TEXT NOT NULL);
    """,
    """
    CREATE TABLE statistics (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        name TEXT NOT NULL,
        value INTEGER NOT NULL,
        PRIMARY KEY (game, number, name)
    ) WITHOUT ROWID;
    INSERT INTO statistics
        SELECT game, number, 'fooled', fooled FROM results WHERE fooled
        UNION ALL SELECT game, number, 'spotted', spotted FROM results WHERE spotted
        UNION ALL SELECT game, number, 'exact', exact FROM results WHERE exact
        UNION ALL SELECT game, number, 'curses', curses FROM results WHERE curses;
    DROP INDEX results_by_person;
    ALTER TABLE results DROP COLUMN fooled;
    ALTER TABLE results DROP COLUMN spotted;
    ALTER TABLE results DROP COLUMN exact;
    ALTER TABLE results DROP COLUMN curses;
    ALTER TABLE results DROP COLUMN kind;
    ALTER TABLE results DROP COLUMN person;

    UPDATE games SET settings = json_set(
        json_remove(settings, '$.quarter_turns', '$.deck'),
        '$.preferences',
        json_object(
            'quarter_turns', CAST(coalesce(json_extract(settings, '$.quarter_turns'), 0) AS TEXT),
            'cards', CAST(coalesce(json_extract(settings, '$.deck'), '') AS TEXT)
        )
    ) WHERE json_valid(settings);

    UPDATE players SET person = person_key(name) WHERE person != person_key(name);
    ALTER TABLE games ADD COLUMN group_key TEXT NOT NULL DEFAULT '';
    ALTER TABLE games ADD COLUMN group_name TEXT;
    ALTER TABLE games ADD COLUMN uid TEXT;
    ALTER TABLE games ADD COLUMN copy_of TEXT;
    CREATE INDEX games_by_original ON games (copy_of) WHERE copy_of IS NOT NULL;
    CREATE INDEX games_by_rematch ON games (rematch) WHERE rematch IS NOT NULL;
    CREATE INDEX games_by_uid ON games (uid, started_at);
    CREATE INDEX games_by_group ON games (group_key, started_at);
    CREATE INDEX players_by_team ON players (game, team) WHERE team IS NOT NULL;
    CREATE TABLE groups (key TEXT PRIMARY KEY NOT NULL, name TEXT, token TEXT NOT NULL UNIQUE);
    CREATE TABLE members (
        group_key TEXT NOT NULL REFERENCES groups ON DELETE CASCADE ON UPDATE CASCADE,
        person TEXT NOT NULL,
        name TEXT NOT NULL,
        colour TEXT,
        position INTEGER NOT NULL,
        listed INTEGER NOT NULL,
        PRIMARY KEY (group_key, person)
    ) WITHOUT ROWID;
    CREATE TABLE answers (
        group_key TEXT NOT NULL REFERENCES groups ON DELETE CASCADE ON UPDATE CASCADE,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (group_key, kind, name)
    ) WITHOUT ROWID;

    INSERT INTO groups SELECT '', NULL, new_token() FROM games LIMIT 1;
    CREATE TEMP TABLE seen AS
        SELECT row_number() OVER (ORDER BY started_at DESC, games.rowid DESC, number) AS position,
               game, kind, person, name, colour
        FROM games JOIN players AS p ON game = games.id
        WHERE person IS NOT NULL AND seated
          AND NOT EXISTS (SELECT 1 FROM players WHERE game = p.game AND team = p.number);
    CREATE INDEX temp.seen_by_game ON seen (game);
    INSERT INTO members SELECT '', person, name, NULL, min(position), 0 FROM seen GROUP BY person;
    UPDATE members SET colour = latest.colour
        FROM (SELECT person, colour, min(position) FROM seen WHERE colour NOTNULL GROUP BY person) AS latest
        WHERE latest.person = members.person;
    INSERT INTO answers
        WITH latest AS MATERIALIZED (
            SELECT column1 AS kind, coalesce(
                (SELECT game FROM seen WHERE kind = column1 ORDER BY position),
                (SELECT game FROM seen ORDER BY position)
            ) AS last
            FROM (VALUES ('dico'), ('kids'), ('maudit'))
        )
        SELECT '', kind, 'absent', (
            SELECT coalesce(group_concat(name, char(10)), '') FROM members
            WHERE person NOT IN (SELECT person FROM seen WHERE game = last)
        )
        FROM latest WHERE last IS NOT NULL;
    DROP TABLE seen;

    -- What each finished game gives each person. Points are the share of opponents beaten, a tie being half.
    CREATE VIEW tallied AS
        SELECT group_key, kind, p.person, p.game, p.number, started_at, r.rank IS 1 AS won, (
            SELECT coalesce(CAST(round(50 * avg(1 + sign(rank - r.rank))) AS INTEGER), 0)
            FROM results WHERE game = r.game AND number != r.number
        ) AS points
        FROM games CROSS JOIN players AS p ON p.game = games.id
        CROSS JOIN results AS r ON r.game = p.game AND r.number = coalesce(p.team, p.number)
        WHERE rounds AND copy_of IS NULL AND p.person IS NOT NULL
          AND NOT EXISTS (SELECT 1 FROM players WHERE game = p.game AND team = p.number);
    CREATE TABLE tallies (
        group_key TEXT NOT NULL,
        kind TEXT NOT NULL,
        person TEXT NOT NULL,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        started_at INTEGER NOT NULL,
        won INTEGER NOT NULL,
        points INTEGER NOT NULL,
        PRIMARY KEY (group_key, kind, person, game)
    ) WITHOUT ROWID;
    INSERT OR IGNORE INTO tallies SELECT * FROM tallied ORDER BY points DESC, won DESC;
    CREATE INDEX tallies_by_game ON tallies (game);
    """,
]


def not_ours() -> Refusal:
    return Refusal("bad_database", say("The database is damaged, or was not made by Meneur."))


def version_of(sql: sqlite3.Connection) -> int:
    """Returns the schema's version, 0 if empty. Refuses a foreign or newer database, and writes nothing."""
    version: int = sql.execute("PRAGMA user_version").fetchone()[0]
    ours = sql.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if version < 0 or (not ours and (version or layout(sql))):
        raise not_ours()
    if version > len(MIGRATIONS):
        raise Refusal(
            "newer_database", say("The database comes from a newer Meneur: update this one to open it.")
        )
    return version


def migrate(sql: sqlite3.Connection, up_to: int | None = None) -> None:
    """Runs the missing migrations, each in a transaction so that a power cut leaves none half done."""
    done = version_of(sql)
    sql.create_function("person_key", 1, lambda name: person_key(str(name)))
    sql.create_function("new_token", 0, new_token)
    for version, script in enumerate(MIGRATIONS[done:up_to], done + 1):
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"
        sql.executescript(f"BEGIN IMMEDIATE; {script} {stamp} COMMIT;")


def layout(sql: sqlite3.Connection) -> set[tuple[str, str]]:
    rows = sql.execute("SELECT name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'")
    return {(name, definition) for name, definition in rows}
