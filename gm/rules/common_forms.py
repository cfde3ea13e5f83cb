"""Forms for the actions that all games share."""

from typing import Any, get_args

from gm.i18n.phrases import say
from gm.rules.form import SEED, Condition, Fields, Form, filled, incomplete
from gm.rules.model import Action, Adjust, End, Join, Leave, PawnColour, Player, Return, same_name
from gm.text import person_key, tidy


class PlayerForm(Form[Any]):
    @property
    def needs(self) -> Condition:
        return [{"player": True}]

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


class ReturnForm(PlayerForm):
    title = say("A player comes back")
    template = "actions/return.html"

    def action(self) -> Action:
        if self.get("player") not in self.table.left:
            raise incomplete(say("Choose a player."))
        return Return(self.get("player"))


class AdjustForm(PlayerForm):
    title = say("Adjust points")
    template = "actions/adjust.html"

    @property
    def needs(self) -> Condition:
        return [{"player": True}, {"points": True}]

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

    @property
    def needs(self) -> Condition:
        return [{"name": True}]

    @property
    def namesake(self) -> str | None:
        typed = person_key(self.get("name"))
        return next((player for player, name in self.table.names.items() if person_key(name) == typed), None)

    @property
    def leaver(self) -> str | None:
        """The player who left under this name, and is probably the one at the door."""
        return self.namesake if self.namesake in self.table.left else None

    def action(self) -> Action:
        if self.leaver and self.get("returning") == self.leaver:
            return Return(self.leaver)
        if self.leaver:
            raise incomplete(say("Say whether this is the same player, or add an initial."))
        if self.namesake:
            raise same_name(self.table.names[self.namesake], self.get("name"))
        name = tidy(self.get("name"))
        if not name:
            raise incomplete(say("Type the newcomer’s name."))
        self.table.check_in_no_team(name)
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
    Return: ReturnForm,
    Adjust: AdjustForm,
    End: EndForm,
}
