"""Loading and saving one game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from sqlite3 import Row
from typing import Any

import msgspec

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.play import record
from gm.play.game import Game, Settings
from gm.play.replay import replay
from gm.play.scope import parse_scope
from gm.play.timeline import Change, Timeline
from gm.rules.game_type import GameType
from gm.rules.model import Action, Join, readable
from gm.store import groups
from gm.store.database import Sql, to_json
from gm.store.roster import Roster, seated, tally, update_group

# A caller's idempotency key, and a fingerprint of what it asked for.
Request = tuple[str, str]


def no_such_game() -> Refusal:
    return Refusal("not_found", say("There is no such game. It may have been deleted."))


def id_for_token(sql: Sql, token: str) -> str:
    row = sql.execute("SELECT id FROM games WHERE token = ?", (token,)).fetchone()
    if row is None:
        raise no_such_game()
    return str(row[0])


def asked_with(sql: Sql, game: str, key: str) -> str | None:
    """Returns the fingerprint of the request that already used this idempotency key, if one did."""
    row = sql.execute("SELECT request FROM log WHERE game = ? AND key = ?", (game, key)).fetchone()
    return row[0] if row else None


def load(sql: Sql, game: str) -> Game:
    row = sql.execute("SELECT * FROM games WHERE id = ?", (game,)).fetchone()
    if row is None:
        raise no_such_game()
    try:
        return _assemble(sql, row)
    except (Refusal, msgspec.MsgspecError, LookupError, TypeError, ValueError, OverflowError) as error:
        raise Refusal(
            "damaged", say("This game is damaged and cannot be opened. Other games are not affected.")
        ) from error


def log(sql: Sql, game: Game) -> list[Change]:
    return _log(sql, game.id, game.game_type, Roster(sql, game.id))


def _log(sql: Sql, game: str, game_type: GameType, roster: Roster) -> list[Change]:
    def action(item: Any) -> Action:
        if "arrival" in item:
            return Join(roster.players[item["arrival"]])
        return record.read_action(game_type, item["action"])

    def change(row: Row) -> Change:
        items = msgspec.json.decode(row[4])
        cards = items.pop()["cards"] if items and "cards" in items[-1] else ((), ())
        before, after = (record.read_cards(game_type, side) for side in cards)
        return Change(row[0], row[1], row[2], row[3], tuple(map(action, items)), before, after)

    query = "SELECT version, verb, start, dropped, actions FROM log WHERE game = ? ORDER BY version"
    return [change(row) for row in sql.execute(query, (game,))]


def _assemble(sql: Sql, row: Row) -> Game:
    game, decode = row["id"], msgspec.json.decode
    roster = Roster(sql, game)
    empty = record.read(
        {
            "format": record.FORMAT,
            "game": row["kind"],
            "players": roster.starters,
            "options": decode(row["options"]),
            "cards": decode(row["cards"]),
            "group": row["group_name"] and readable(row["group_name"]),
            "uid": row["uid"],
        }
    )

    def rows(query: str) -> list[Row]:
        return sql.execute(query, (game,)).fetchall()

    timeline = Timeline.of(_log(sql, game, empty.game_type, roster))
    started = datetime.fromtimestamp(row["started_at"], UTC)
    play = replay(replace(empty, actions=timeline.actions, started_at=started))
    result = None if row["result"] is None else decode(row["result"], type=dict[str, Any])
    if result is not None and not {*result["winners"], *result["players"]} <= {
        p.id for p in roster.players.values()
    }:
        raise ValueError("the result names a stranger")
    return Game(
        id=game,
        token=row["token"],
        play=play,
        timeline=timeline,
        version=int(row["version"]),
        revision=int(row["revision"]),
        settings=decode(row["settings"], type=Settings),
        drafts={
            parse_scope(scope): decode(fields, type=dict[str, str])
            for scope, fields in rows("SELECT scope, fields FROM drafts WHERE game = ?")
        },
        seats={seat[0]: seat[1] for seat in rows("SELECT player, device FROM seats WHERE game = ?")},
        result=result,
        ended_at=row["ended_at"],
        rematch=row["rematch"],
    )


def _changing_columns(game: Game) -> dict[str, object]:
    return {
        "version": game.version,
        "revision": game.revision,
        "rounds": game.play.position.rounds,
        "ended_at": game.ended_at,
        "rematch": game.rematch,
        "settings": to_json(game.settings),
        "cards": to_json(game.play.record.cards),
        "result": game.result and to_json(game.result),
    }


def insert(sql: Sql, game: Game, entries: Iterable[Change], origin: str | None) -> None:
    written = game.play.record
    assert written.started_at is not None
    columns = {
        "id": game.id,
        "token": game.token,
        "kind": game.game_type.key,
        "started_at": written.started_at.timestamp(),
        "origin": origin,
        "group_key": groups.ensure(sql, written.group),
        "group_name": written.group,
        "uid": written.uid,
        "options": to_json(written.options),
        **_changing_columns(game),
    }
    marks = ", ".join(f":{name}" for name in columns)
    sql.execute(f"INSERT INTO games ({', '.join(columns)}) VALUES ({marks})", columns)
    roster = Roster(sql, game.id)
    for player in written.players:
        roster.number(player, "starter")
    for entry in entries:
        _append(sql, game.id, roster, entry, None)
    roster.settle(game)
    _save_seats(sql, game)


def save(
    sql: Sql, old: Game, new: Game, request: Request | None = None, lines: Sequence[Change] = ()
) -> None:
    """Writes what differs. The log only ever grows: by `lines`, or else by the latest change."""
    columns = _changing_columns(new)
    changes = ", ".join(f"{name} = :{name}" for name in columns)
    sql.execute(f"UPDATE games SET {changes} WHERE id = :id", {**columns, "id": new.id})
    if newcomers := new.play.record.players[len(old.play.record.players) :]:
        roster = Roster(sql, new.id)
        for player in newcomers:
            roster.number(player, "starter")
        roster.settle(new)
    if new.timeline is not old.timeline:
        assert new.timeline.last is not None
        roster = Roster(sql, new.id)
        for line in lines or [new.timeline.last]:
            _append(sql, new.id, roster, line, request)
        if old.result or new.result or old.play.position.table != new.play.position.table:
            roster.settle(new)
    for scope in old.drafts.keys() - new.drafts.keys():
        sql.execute("DELETE FROM drafts WHERE game = ? AND scope = ?", (new.id, str(scope)))
    for scope, draft in new.drafts.items():
        if draft is not old.drafts.get(scope):
            sql.execute("REPLACE INTO drafts VALUES (?, ?, ?)", (new.id, str(scope), to_json(draft)))
    if new.seats != old.seats:
        _save_seats(sql, new)


def _append(sql: Sql, game: str, roster: Roster, entry: Change, request: Request | None) -> None:
    actions: list[dict[str, object]] = [
        {"arrival": roster.number(action.player)}
        if isinstance(action, Join)
        else {"action": record.plain(action)}
        for action in entry.actions
    ]
    if entry.cards_before or entry.cards_after:
        actions.append({"cards": [entry.cards_before, entry.cards_after]})
    asked = request or (None, None)
    sql.execute(
        "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (game, entry.version, entry.verb, entry.start, entry.drop, *asked, to_json(actions)),
    )


def _save_seats(sql: Sql, game: Game) -> None:
    sql.execute("DELETE FROM seats WHERE game = ?", (game.id,))
    sql.executemany("INSERT INTO seats VALUES (?, ?, ?)", ((game.id, *seat) for seat in game.seats.items()))


def touch(sql: Sql, games: Iterable[str]) -> None:
    """Raises the games' versions after a change made outside the log, such as to a name."""
    bump = "UPDATE games SET version = version + 1, revision = revision + 1 WHERE id = ?"
    sql.executemany(bump, ((game,) for game in games))


def move(sql: Sql, game: str, group: str | None) -> None:
    left = groups.of_game(sql, game)
    sql.execute(
        """UPDATE games SET group_key = :key, group_name = (SELECT name FROM groups WHERE key = :key)
           WHERE id = :id""",
        {"key": groups.ensure(sql, group), "id": game},
    )
    update_group(sql, game, {})
    if not left:
        # Set-up put them in the default group only because it was given no other.
        groups.unlist(sql, left, seated(sql, game))
    groups.dismiss(sql, left, seated(sql, game))
    tally(sql, game)


def delete(sql: Sql, game: str) -> list[str]:
    """Deletes a game. Returns the games that had it as their rematch."""
    earlier = [row[0] for row in sql.execute("SELECT id FROM games WHERE rematch = ?", (game,))]
    sql.execute("UPDATE games SET rematch = NULL WHERE rematch = ?", (game,))
    # The first of its second copies counts in its place.
    if heir := sql.execute("SELECT id FROM games WHERE copy_of = ? ORDER BY rowid", (game,)).fetchone():
        sql.execute("UPDATE games SET copy_of = nullif(?, id) WHERE copy_of = ?", (heir[0], game))
        tally(sql, heir[0])
    people = seated(sql, game)
    for (key,) in sql.execute("DELETE FROM games WHERE id = ? RETURNING group_key", (game,)).fetchall():
        groups.dismiss(sql, key, people)
    return earlier
