"""Placing a pawn by hand."""

from gm.games.dico.model import Place, Square, square_of, square_text
from gm.i18n.phrases import say
from gm.rules.common_forms import PlayerForm
from gm.rules.form import Condition, Fields, filled, incomplete
from gm.rules.model import Action


class PlaceForm(PlayerForm):
    title = say("Place a pawn")
    template = "dico/place.html"

    @property
    def square(self) -> Square | None:
        return square_of(self.get("at"))

    @property
    def needs(self) -> Condition:
        return [{"player": True}, {"at": True}]

    def action(self) -> Action:
        player, square = self.chosen(), self.square
        if square is None:
            raise incomplete(say("Choose a square."))
        return Place(player, square, self.text("note"))

    @staticmethod
    def fill(action: Place) -> Fields:
        return filled({"player": action.player, "at": square_text(action.at), "note": action.note})
