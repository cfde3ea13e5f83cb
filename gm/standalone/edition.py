"""The edition with no server: whoever holds the device is the referee."""

from flask import Flask, Response, abort, g, request

from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.play.game import Game
from gm.standalone import licences, standings
from gm.web.http import access, renderings
from gm.web.http.context import meneur
from gm.web.http.edition import Edition
from gm.web.http.streams import facts
from gm.web.http.transport import json_answer

# Set by the worker on a request that it could not store, to get the refusal in that request's own form.
UNSTORED = "X-Unstored"
_CAUSES = {
    "full": say("Nothing was saved: this device’s storage is full. Free some space, then retry."),
    "failed": say(
        "Nothing was saved: the browser’s storage failed. Retry, or close Meneur and open it again."
    ),
}


class Standalone(Edition):
    networked = False

    def install(self, app: Flask) -> None:
        app.before_request(_admit)
        # Before a form sent twice gets its first answer, which said that it was done.
        app.before_request(_refuse_unstored)
        app.before_request(_poll_events)
        app.register_blueprint(licences.pages)

    def base_url(self) -> str:
        return request.root_url.rstrip("/")

    def watch_link(self, game: Game) -> str:
        return f"{self.base_url()}/standings.html#{standings.fragment(renderings.scene(game))}"


def _admit() -> None:
    """Takes each request as the referee's, but refuses a form that another site has sent."""
    if request.blueprint in access.PUBLIC_BLUEPRINTS:
        return
    g.referee = True
    if not request.path.startswith("/api"):
        access.check_form()
    elif request.method == "POST" and request.headers.get("Sec-Fetch-Mode") == "navigate":
        abort(403)


def _refuse_unstored() -> None:
    if cause := _CAUSES.get(request.headers.get(UNSTORED, "")):
        raise Refusal("storage", cause)


def _poll_events() -> Response | None:
    """Answers a poll for a game's events. The worker has no thread for a stream to wait in."""
    if request.endpoint != "watch.events" or "poll" not in request.args:
        return None
    game = meneur().games.watched((request.view_args or {})["token"])
    response = json_answer(facts(game))
    # A draft leaves the facts as they are, and still makes an event.
    response.set_etag(str(game.revision))
    return response
