"""Keeping decks, and drawing cards from them."""

import random
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from msgspec import structs

from gm import limits
from gm.errors import Refusal, stale
from gm.i18n.phrases import say
from gm.lists import LEVELS, Card, builtin_deck
from gm.lists.refusals import bad_deck, too_many_cards
from gm.lists.words.cards import card_key
from gm.lists.words.language import language_of
from gm.play.game import Settings, new_id
from gm.rules.model import check_name
from gm.service.games import Games
from gm.store import decks as stored
from gm.store.decks import Deck, DeckSummary
from gm.text import name_key

# The id of Meneur's words in each language.
BUILT_IN = {"fr": "built-in", "en": "built-in-en"}


class Decks:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._database = games.database

    def listing(self) -> list[DeckSummary]:
        with self._database.reading() as sql:
            return stored.listing(sql)

    def get(self, deck: str) -> Deck:
        for language, built_in in BUILT_IN.items():
            if deck == built_in:
                return Deck(deck, "", 1, builtin_deck(language=language))
        with self._database.reading() as sql:
            return stored.load(sql, deck)

    def damaged_name(self, deck: str) -> str | None:
        """Returns the name of a list if it is damaged."""
        with self._database.reading() as sql:
            return stored.damaged_name(sql, deck)

    def _cards(self, deck: str) -> Sequence[Card] | None:
        """Returns a list's cards; None if it is gone or damaged."""
        try:
            return self.get(deck).cards
        except Refusal as refusal:
            if refusal.code in ("not_found", "damaged"):
                return None
            raise

    def language(self, deck: str) -> str:
        """Returns the language of a list. It is French for the box, and for a list that is lost."""
        cards = self._cards(deck)
        return "fr" if cards is None else language_of(cards)

    def chosen(self, settings: Settings) -> Sequence[Card] | None:
        """Returns the cards chosen at set-up; None for the box. Meneur's words replace a lost list."""
        deck, level = settings.preferences.get("cards"), settings.preferences.get("level")
        if not deck:
            return None
        if deck not in BUILT_IN.values() and (cards := self._cards(deck)) is not None:
            return cards
        return builtin_deck(level if level in LEVELS else None, settings.words_language)

    def create(self, deck: str, name: str, cards: Sequence[Card]) -> None:
        check_name(name)
        with self._database.writing() as sql:
            stored.save(sql, Deck(deck, name, 1, tuple(cards)))

    def update(self, new: Deck) -> None:
        """Saves an edited deck, unless it has changed since the version that `new` bears."""
        if new.id in BUILT_IN.values():
            raise bad_deck(say("Meneur’s words cannot be changed. Export them, then import your copy."))
        check_name(new.name)
        if len(new.cards) > limits.DECK_CARDS:
            raise too_many_cards()
        with self._database.writing() as sql:
            if stored.load(sql, new.id).version != new.version:
                raise stale()
            stored.save(sql, replace(new, version=new.version + 1))

    def delete(self, deck: str) -> None:
        with self._database.writing() as sql:
            stored.delete(sql, deck)

    def fresh(self, game_id: str, cards: Iterable[Card]) -> dict[str, Card]:
        """Returns the cards that this game has not drawn, by key."""
        with self._database.reading() as sql:
            seen = stored.drawn_in(sql, game_id)
        # A bare word is how format 1 noted a draw.
        return {key: c for c in cards if (key := card_key(c)) not in seen and name_key(c.word) not in seen}

    def last_drawn(self, game_id: str) -> dict[str, float]:
        """Returns when this game's group last saw each card, by key."""
        with self._database.reading() as sql:
            return stored.last_drawn(sql, game_id)

    def draw(self, game_id: str, cards: Iterable[Card], count: int = 1, *, shown: bool = True) -> list[Card]:
        """Draws up to `count` cards that are new to this game, taking those its group saw least recently.

        A card that is not `shown` stays new to the group until `note_shown`.
        """
        with self._database.writing() as sql:
            fresh, drawn = self.fresh(game_id, cards), stored.last_drawn(sql, game_id)
            keys = sorted(fresh, key=lambda key: (drawn.get(key, 0), random.random()))[:count]
            for key in keys:
                stored.note_draw(sql, game_id, key, time.time() if shown else 0)
        return [fresh[key] for key in keys]

    def note_shown(self, game_id: str, key: str) -> None:
        with self._database.writing() as sql:
            stored.note_shown(sql, game_id, key, time.time())

    def put_back(self, game_id: str, key: str) -> None:
        with self._database.writing() as sql:
            stored.put_back(sql, game_id, key)


def with_card(deck: Deck, old: Card | None, new: Card | None) -> Deck:
    """Returns the deck with `old` replaced by `new`, which keeps its key. No `old` adds; no `new` deletes."""
    cards = list(deck.cards)
    at = cards.index(old) if old else len(cards)
    if new and old and card_key(new) != card_key(old):
        new = structs.replace(new, key=card_key(old))
    elif new and not old and card_key(new) in map(card_key, cards):
        new = structs.replace(new, key=new_id())
    cards[at : at + 1] = [new] if new else []
    return replace(deck, cards=tuple(cards))
