"""The referee's own decks, and which words were drawn when."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.lists import Card
from gm.store.database import Sql, to_json
from gm.text import sort_key


@dataclass(frozen=True, slots=True)
class Deck:
    id: str
    name: str
    version: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class DeckSummary:
    id: str
    name: str
    # 0 if it is damaged, so that nothing offers to play it.
    size: int
    damaged: bool


def _select(sql: Sql, where: str = "", *values: object) -> Iterator[tuple[Deck, bool]]:
    """Yields decks, each with whether it is damaged. A damaged one has no cards.

    Text is fetched as bytes, since sqlite3 fails a whole query on one value that is not UTF-8.
    """
    query = f"""SELECT id, CAST(name AS BLOB), CAST(version AS INTEGER), CAST(cards AS BLOB)
                FROM decks {where} ORDER BY rowid"""
    for deck, name, version, text in sql.execute(query, values).fetchall():
        try:
            cards, damaged = msgspec.json.decode(text, type=tuple[Card, ...]), False
        except (msgspec.MsgspecError, UnicodeDecodeError):
            cards, damaged = (), True
        yield Deck(deck, name.decode(errors="replace"), version, cards), damaged


def listing(sql: Sql) -> list[DeckSummary]:
    decks = (DeckSummary(deck.id, deck.name, len(deck.cards), damaged) for deck, damaged in _select(sql))
    return sorted(decks, key=lambda deck: sort_key(deck.name))


def sound(sql: Sql) -> list[Deck]:
    """Returns the decks that open."""
    return [deck for deck, damaged in _select(sql) if not damaged]


def damaged_name(sql: Sql, deck: str) -> str | None:
    """Returns the name of a deck if it is damaged."""
    return next((found.name for found, damaged in _select(sql, "WHERE id = ?", deck) if damaged), None)


def load(sql: Sql, deck: str) -> Deck:
    for found, damaged in _select(sql, "WHERE id = ?", deck):
        if damaged:
            raise Refusal("damaged", say("This word list is damaged and cannot be opened."))
        return found
    raise Refusal("not_found", say("There is no such word list. It may have been deleted."))


def save(sql: Sql, deck: Deck) -> None:
    values = (deck.id, deck.name, deck.version, len(deck.cards), to_json(deck.cards))
    sql.execute("REPLACE INTO decks VALUES (?, ?, ?, ?, ?)", values)


def delete(sql: Sql, deck: str) -> None:
    sql.execute("DELETE FROM decks WHERE id = ?", (deck,))


def last_drawn(sql: Sql, game_id: str) -> dict[str, float]:
    """Returns when this game's group last saw each card, by key. A card that was never shown is left out."""
    rows = sql.execute(
        """SELECT word, max(drawn_at) FROM games CROSS JOIN draws ON game = games.id
           WHERE group_key = (SELECT group_key FROM games WHERE id = ?) AND drawn_at GROUP BY word""",
        (game_id,),
    )
    return {row[0]: row[1] for row in rows}


def drawn_in(sql: Sql, game_id: str) -> set[str]:
    return {row[0] for row in sql.execute("SELECT word FROM draws WHERE game = ?", (game_id,))}


def note_draw(sql: Sql, game_id: str, key: str, shown_at: float) -> None:
    """Notes a draw. `shown_at` is 0 while the card waits face down."""
    sql.execute("REPLACE INTO draws VALUES (?, ?, ?)", (game_id, key, shown_at))


def note_shown(sql: Sql, game_id: str, key: str, now: float) -> None:
    sql.execute(
        "UPDATE draws SET drawn_at = ? WHERE game = ? AND word = ? AND NOT drawn_at", (now, game_id, key)
    )


def put_back(sql: Sql, game_id: str, key: str) -> None:
    sql.execute("DELETE FROM draws WHERE game = ? AND word = ?", (game_id, key))
