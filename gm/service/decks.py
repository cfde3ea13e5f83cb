"""Keeping decks, and dealing from them."""

import random
import time
from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Row
from typing import Any

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.lists import COLOURS, Card, builtin_deck
from gm.lists.refusals import bad_deck, too_many_cards
from gm.play.game import Game
from gm.rules.form import card_fields
from gm.rules.model import CardText, Face, check_name
from gm.service.changes import stale
from gm.service.forms import form
from gm.service.games import Games
from gm.store import decks as stored
from gm.store.database import Sql
from gm.store.decks import Deck
from gm.text import name_key

BUILT_IN = "built-in"


class Decks:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._database = games.database

    def listing(self) -> list[Row]:
        with self._database.reading() as sql:
            return stored.listing(sql)

    def get(self, deck: str) -> Deck:
        if deck == BUILT_IN:
            return Deck(BUILT_IN, "", 1, builtin_deck())
        with self._database.reading() as sql:
            return stored.load(sql, deck)

    def create(self, deck: str, name: str, cards: Sequence[Card]) -> None:
        """The id is minted with the form, so that sending it twice makes one deck."""
        check_name(name)
        with self._database.writing() as sql:
            if all(row["id"] != deck for row in stored.listing(sql)):
                stored.save(sql, Deck(deck, name, 1, tuple(cards)))

    def update(self, new: Deck) -> None:
        """`new` bears the version that it was made from."""
        if new.id == BUILT_IN:
            raise bad_deck(say("The built-in deck cannot be changed. Export it, then import your copy."))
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

    def deal(self, game: str, scope: str, deck: str, face: Face) -> Game:
        """Puts a card in the draft: none seen in this game, and of the rest one drawn longest ago."""

        def dealt(sql: Sql, old: Game) -> Game:
            played = (old.game_type.story.card(step, old.play.record.cards) for step in old.play.steps)
            seen = stored.drawn_in(sql, game) | {name_key(c.word) for c in played if c and c.word}
            fresh = {key: c for c in self.get(deck).cards if (key := name_key(c.word)) not in seen}
            if not fresh:
                raise Refusal(
                    "deck_exhausted",
                    say("This deck has no card left for this game. Choose another deck, or use the box."),
                )
            drawn = stored.last_drawn(sql)
            word = min(fresh, key=lambda key: (drawn.get(key, 0), random.random()))
            stored.note_draw(sql, game, word, time.time())
            card = fresh[word]
            colour: Any = card.kind and COLOURS[card.kind]
            text = CardText(colour=colour, face=face, word=card.word, definition=card.definition)
            new = form(old, scope).write({**card_fields(text), "answer": ""})
            return new.with_settings(deck=deck)

        return self._games.transact(game, dealt)
