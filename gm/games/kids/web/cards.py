"""Drawing the children's cards from a word list."""

import time
from typing import Any

from gm.errors import Refusal, stale
from gm.games.kids.form import RUN_OUT, RoundForm
from gm.i18n.phrases import say
from gm.lists import COLOURS, Card, PartOfSpeech, builtin_deck
from gm.lists.words.cards import card_key
from gm.play import changes
from gm.play.corrections import Edit
from gm.play.drafts import Draft, live_draft
from gm.play.game import Game
from gm.rules.form import Fields, card_fields
from gm.rules.model import CardColour, CardText, End, Face
from gm.service.commands import Command, Short
from gm.service.decks import BUILT_IN
from gm.service.meneur import Meneur

# The field that says which card of the list is in hand.
_KEY = "drawn"


def _fields(card: Card, game: Game) -> Fields:
    colour: Any = card.kind and COLOURS[card.kind]
    face: Face = "definition" if game.settings.preferences.get("face") == "definition" else "word"
    text = CardText(colour=colour, face=face, word=card.word, definition=card.definition)
    return {**card_fields(text), _KEY: card_key(card)}


def _round(draft: Draft) -> RoundForm:
    if not (draft.live and isinstance(draft.form, RoundForm)):
        raise stale()
    return draft.form


def with_a_card(meneur: Meneur, game: Game) -> Game:
    """Return the game with the round's card drawn, if it has none and plays from a list."""
    form = _round(draft := live_draft(game))
    if game.over or form.from_the_box:
        return game
    # A card that is still waiting when the lesson ends is not lost to next week's game.
    shown = form.step != "between"
    if shown:
        meneur.decks.note_shown(game.id, form.get(_KEY))
    if form.card or form.step == "vote":
        return game
    drawn = meneur.decks.draw(game.id, meneur.decks.chosen(game.settings) or (), shown=shown)
    if drawn:
        return draft.write({**_fields(drawn[0], game), RUN_OUT: None})
    return game if form.answered else draft.write({"step": "between", RUN_OUT: "1"})


def _restart_with(draft: Draft, card: Fields) -> Game:
    """Restart the round on another card. The old card's slips go with it."""
    return draft.restarted().write({**card, "step": "card", "typing": draft.fields.get("typing")})


class Draw(Command, frozen=True, tag="draw"):
    # The key of a card picked from the list.
    card: Short = ""
    # For a list that has run out.
    built_in: bool = False

    def apply(self, meneur: Meneur, game: Game) -> Game:
        if self.built_in:
            game = game.with_preferences(cards=BUILT_IN[game.settings.words_language])
        form = _round(draft := self.draft(game))
        cards = meneur.decks.chosen(game.settings) or ()
        picked = [card for card in cards if card_key(card) == self.card] if self.card else []
        if picked:
            meneur.decks.put_back(game.id, form.get(_KEY))
        drawn = meneur.decks.draw(game.id, picked or cards) or picked
        if not drawn:
            raise Refusal("deck_exhausted", say("This list has no other card left for this game."))
        return _restart_with(draft, _fields(drawn[0], game))


class Finish(Command, frozen=True, tag="finish"):
    """Stop the game, once its list has run out."""

    def apply(self, meneur: Meneur, game: Game) -> Game:
        if not _round(self.draft(game)).run_out:
            raise stale()
        return changes.edit(game, Edit("add", action=End()), time.time())


class TurnOver(Command, frozen=True, tag="turn_over"):
    """Read out the other side from now on, starting with a new card: the children have seen this one."""

    face: Face

    def apply(self, meneur: Meneur, game: Game) -> Game:
        _round(self.draft(game))
        return Draw().apply(meneur, game.with_preferences(face=self.face))


def _kinds_like(colour: CardColour | None, language: str) -> set[PartOfSpeech | None]:
    """Return the kinds of card that make a likely idea for this colour. An English noun has no kind."""
    kinds: set[PartOfSpeech | None] = {kind for kind in COLOURS if colour in (None, COLOURS[kind])}
    return {None} if language == "en" and kinds & {"feminine", "masculine"} else kinds


class Suggest(Command, frozen=True, tag="suggest"):
    colour: CardColour | None = None

    def apply(self, meneur: Meneur, game: Game) -> Game:
        """Draw an idea from Meneur's words. Being drawn, it cannot turn up later as a true answer."""
        draft = self.draft(game)
        card, level = _round(draft).card or CardText(), game.settings.preferences.get("level")
        colour = card.colour or self.colour
        language = game.settings.words_language
        kinds = _kinds_like(colour, language)
        alike = [
            other
            for other in builtin_deck(level if level in ("young", "adult") else "middle", language)
            if other.word != card.word and other.kind in kinds
        ]
        drawn = meneur.decks.draw(game.id, alike)
        if not drawn:
            raise Refusal("deck_exhausted", say("Meneur has run out of ideas for this game."))
        return draft.write({"idea": drawn[0].word if card.face == "definition" else drawn[0].definition})
