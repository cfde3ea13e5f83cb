"""What every view can reach: the service, the edition, and links that leave the page."""

import re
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
    """Filled with white, so that it scans on a dark page."""
    import qrcode

    # A long link needs larger squares more than spare ones, and trying all eight masks on it is slow.
    long = len(text) > 150
    code = qrcode.QRCode(
        error_correction=qrcode.ERROR_CORRECT_L if long else qrcode.ERROR_CORRECT_M,
        mask_pattern=2 if long else None,
        border=3,
    )
    code.add_data(text)
    rows = ["".join("01"[dark] for dark in row) for row in code.get_matrix()]
    runs = (
        f"M{run.start()} {y}.5H{run.end()}" for y, row in enumerate(rows) for run in re.finditer("1+", row)
    )
    size = len(rows)
    return Response(
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{size}mm" height="{size}mm" viewBox="0 0 {size} {size}">'
        f'<path d="M0 0H{size}V{size}H0" fill="#fff"/><path d="{"".join(runs)}" stroke="#000"/></svg>',
        mimetype="image/svg+xml",
    )


def whole_number(text: str | None) -> int:
    """For a form's or a query's own bookkeeping: a page, a version, an index."""
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 10 else 0


def page_number() -> int:
    return max(whole_number(request.args.get("page")), 1)
