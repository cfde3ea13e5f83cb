"""What every view can reach: the service, the edition, and links that leave the page."""

from typing import Any

from flask import Response, current_app, request, url_for
from flask_htmx import HTMX

from gm.play.game import Game
from gm.service.meneur import Meneur
from gm.web.http.edition import Edition

htmx = HTMX()


def meneur() -> Meneur:
    service: Meneur = current_app.extensions["meneur"]
    return service


def edition() -> Edition:
    running: Edition = current_app.extensions["edition"]
    return running


def link(endpoint: str, **values: Any) -> str:
    return edition().base_url() + url_for(endpoint, **values).removeprefix(request.script_root)


def watch_link(game: Game) -> str:
    return edition().watch_link(game)


def qr_code(text: str) -> Response:
    """Returns the code as an SVG image, filled with white so that it scans on a dark page."""
    import qrcode
    from qrcode.image.svg import SvgPathFillImage

    # A long link needs larger squares more than spare ones.
    correction = qrcode.ERROR_CORRECT_L if len(text) > 150 else qrcode.ERROR_CORRECT_M
    image = qrcode.make(text, error_correction=correction, border=3, image_factory=SvgPathFillImage)
    return Response(image.to_string(), mimetype="image/svg+xml")


def whole_number(text: str | None) -> int:
    """Reads a page number, a version or an index. Anything else gives 0."""
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 10 else 0


def page_number() -> int:
    return max(whole_number(request.args.get("page")), 1)
