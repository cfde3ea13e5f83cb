"""What the referee's page can ask of a game, tap by tap."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm import limits
from gm.play.game import Game
from gm.service import changes, phones, timers
from gm.service.decks import BUILT_IN
from gm.service.forms import form, live_form, without_draft
from gm.service.meneur import Meneur

Verb = Literal[
    "tap", "confirm", "undo", "redo", "restart", "discard", "deal",
    "timer", "longer", "shorter", "sound", "turn", "phones", "free",
]  # fmt: skip


class Order(Struct, frozen=True):
    verb: Verb
    scope: Annotated[str, Meta(max_length=limits.KEY_LENGTH)]
    version: int
    # Minted by the page, which sends an order again when the answer is lost.
    id: Annotated[str, Meta(max_length=limits.KEY_LENGTH)] = ""
    value: str = ""
    fields: dict[str, str] = {}
    # What the page believed each field held, to notice a tap from another tablet being replaced.
    was: dict[str, str] = {}


@dataclass(frozen=True, slots=True)
class Done:
    game: Game
    overwrote: bool = False


def carry_out(meneur: Meneur, game: str, order: Order) -> Done:
    with meneur.games.database.lock:
        if order.id and order.id in meneur.recent_orders:
            return Done(meneur.games.get(game))
        done = _dispatch(meneur, game, order)
        meneur.recent_orders.append(order.id)
        return done


def _dispatch(meneur: Meneur, game: str, order: Order) -> Done:
    games = meneur.games
    # The same for every page that shows this version, so a double tap or a retry counts once.
    request = (f"page/{order.verb}/{order.scope}/{order.version}", order.verb)
    match order.verb:
        case "tap":
            return _tap(meneur, game, order)
        case "confirm":
            return Done(games.command(game, request, order.version, lambda old: _confirm(old, order.scope)))
        case "undo" | "redo" as verb:
            return Done(games.command(game, request, order.version, lambda old: changes.travel(old, verb)))
        case "deal":
            current = games.get(game)
            wanted = form(current, order.scope).draft.get("deck") or current.settings.deck
            # As the page's list does, when that deck has been deleted.
            deck = wanted if any(row["id"] == wanted for row in meneur.decks.listing()) else BUILT_IN
            face: Literal["word", "definition"] = "word" if order.value == "word" else "definition"
            return Done(meneur.decks.deal(game, order.scope, deck, face))
    return Done(games.change(game, lambda old: _arrange(old, order)))


def _tap(meneur: Meneur, game: str, order: Order) -> Done:
    before: dict[str, str] = {}

    def tapped(old: Game) -> Game:
        target = form(old, order.scope)
        before.update(target.draft)
        return target.tap(order.fields)

    new = meneur.games.change(game, tapped)
    replaced = (
        before.get(name, "") not in ("", was, order.fields.get(name)) for name, was in order.was.items()
    )
    return Done(new, any(replaced))


def _confirm(game: Game, scope: str) -> Game:
    confirmed = form(game, scope)
    new = without_draft(changes.edit(game, confirmed.edit()), scope)
    if confirmed.live and confirmed.sheet.habits and not (following := live_form(new)).draft:
        return following.holding(confirmed.sheet.habits)
    return new


def _arrange(game: Game, order: Order) -> Game:
    match order.verb:
        case "restart":
            # The value is the index of a described card that the table has swapped for another.
            cards = tuple(c for index, c in enumerate(game.play.record.cards) if str(index) != order.value)
            return changes.describe_cards(form(game, order.scope).restart(), cards, order.version)
        case "discard":
            return without_draft(game, order.scope)
        case "timer":
            return timers.set_timer(game, order.value)
        case "longer" | "shorter":
            return timers.lengthen(game, order.value, order.verb == "longer")
        case "turn":
            return game.with_settings(quarter_turns=(game.settings.quarter_turns + 1) % 4)
        case "sound":
            return game.with_settings(sound=bool(order.value))
        case "phones":
            return phones.switch(game, bool(order.value))
    return phones.free(game, order.value)
