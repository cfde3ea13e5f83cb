"""What every view can reach: the service, and the addresses at which others can reach this server."""

import io
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import qrcode
from flask import Response, current_app, request, url_for
from flask_htmx import HTMX
from qrcode.image.svg import SvgPathFillImage

from gm.service.meneur import Meneur
from gm.web.http import addresses

htmx = HTMX()


@dataclass
class Site:
    host: str
    port: int
    public_url: str | None = None

    def lan_url(self, chosen: str | None) -> str | None:
        if self.public_url:
            return self.public_url
        found = addresses.candidates(self.host)
        return addresses.http_url(chosen if chosen in found else found[0], self.port) if found else None


def meneur() -> Meneur:
    service: Meneur = current_app.extensions["meneur"]
    return service


def site() -> Site:
    here: Site = current_app.extensions["site"]
    return here


def is_local(url: str) -> bool:
    return addresses.is_loopback(urlsplit(url).hostname or "localhost")


def base_url() -> str:
    """Short of a choice by the referee, an address that one device has used is the best hint for another."""
    used, chosen = request.host_url.rstrip("/"), meneur().address
    if site().public_url or is_local(used) or (chosen and chosen in addresses.candidates(site().host)):
        return site().lan_url(chosen) or used
    return used


def link(endpoint: str, **values: Any) -> str:
    return base_url() + url_for(endpoint, **values)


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
