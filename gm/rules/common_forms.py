"""Sheets for the actions that mend any game."""

from typing import Any, get_args

from gm.i18n.phrases import say
from gm.rules.form import SEED, Fields, Form, filled, incomplete
from gm.rules.model import Action, Adjust, End, Join, Leave, PawnColour, Player
from gm.text import tidy


class PlayerForm(Form[Any]):
    def chosen(self) -> str:
        player = self.player("player")
        if player is None:
            raise incomplete(say("Choose a player."))
        return player

    @staticmethod
    def fill(action: Any) -> Fields:
        return {"player": action.player}


class LeaveForm(PlayerForm):
    title = say("A player leaves")
    template = "actions/player.html"

    def action(self) -> Action:
        return Leave(self.chosen())


class AdjustForm(PlayerForm):
    title = say("Adjust points")
    template = "actions/adjust.html"

    def action(self) -> Action:
        player, points = self.chosen(), self.number("points")
        if points is None:
            raise incomplete(say("Say how many points to add or remove."))
        return Adjust(player, points, self.text("note"))

    @staticmethod
    def fill(action: Adjust) -> Fields:
        return filled({"player": action.player, "points": str(action.points), "note": action.note})


class JoinForm(Form[Any]):
    title = say("A player arrives")
    template = "actions/join.html"

    def action(self) -> Action:
        name = tidy(self.get("name"))
        if not name:
            raise incomplete(say("Type the newcomer’s name."))
        colour: Any = self.get("colour") if self.get("colour") in get_args(PawnColour) else None
        # The seed is random, so the id cannot collide with that of a later arrival.
        player = self.get("id") or f"p{self.get(SEED)[:6]}"
        members = tuple(self.get("members").splitlines())
        return Join(Player(player, name, colour, members, anonymous=name == self.get("placeholder")))

    @staticmethod
    def fill(action: Join) -> Fields:
        player = action.player
        return filled(
            {
                "id": player.id,
                "name": player.name,
                "colour": player.pawn_colour,
                "members": "\n".join(player.team_members),
                "placeholder": player.anonymous and player.name,
            }
        )


class EndForm(Form[Any]):
    title = say("Stop the game now")
    template = "actions/end.html"

    def action(self) -> Action:
        return End()

    @staticmethod
    def fill(action: End) -> Fields:
        return {}


FORMS: dict[type[Action], type[Form[Any]]] = {
    Join: JoinForm,
    Leave: LeaveForm,
    Adjust: AdjustForm,
    End: EndForm,
}
