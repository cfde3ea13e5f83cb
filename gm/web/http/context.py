"""What every view can reach: the service, the edition, and links that leave the page."""

import io
from typing import Any

import qrcode
from flask import Response, current_app, request, url_for
from flask_htmx import HTMX
from qrcode.image.svg import SvgPathFillImage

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
    """Filled with white, so that it scans on a dark page."""
    drawing = io.BytesIO()
    qrcode.make(text, image_factory=SvgPathFillImage, border=3).save(drawing)
    return Response(drawing.getvalue(), mimetype="image/svg+xml")


def whole_number(text: str | None) -> int:
    """For a form's or a query's own bookkeeping: a page, a version, an index."""
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 10 else 0


def page_number() -> int:
    return max(whole_number(request.args.get("page")), 1)
