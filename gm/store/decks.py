"""The referee's own decks, and which words were drawn when."""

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
    size: int


def listing(sql: Sql) -> list[DeckSummary]:
    decks = (DeckSummary(*row) for row in sql.execute("SELECT id, name, size FROM decks"))
    return sorted(decks, key=lambda deck: sort_key(deck.name))


def load(sql: Sql, deck: str) -> Deck:
    row = sql.execute("SELECT name, version, cards FROM decks WHERE id = ?", (deck,)).fetchone()
    if row is None:
        raise Refusal("not_found", say("There is no such word list. It may have been deleted."))
    try:
        return Deck(deck, row[0], row[1], msgspec.json.decode(row[2], type=tuple[Card, ...]))
    except msgspec.MsgspecError as error:
        raise Refusal("damaged", say("This word list is damaged and cannot be opened.")) from error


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
