"""Pairing the referee's tablet with a server."""

from flask import Blueprint, Response, render_template, url_for
from werkzeug import Response as AnyResponse

from gm.web.http.access import paired
from gm.web.http.context import link, meneur, qr_code

pages = Blueprint("access", __name__, url_prefix="/pair")


@pages.get("")
def pair() -> str:
    return render_template(
        "pair.html", address=link("setup.home", key=meneur().key), fixed=meneur().key_is_fixed
    )


@pages.get("/qr.svg")
def pair_code() -> Response:
    return qr_code(link("setup.home", key=meneur().key))


@pages.post("/renew")
def renew() -> AnyResponse:
    meneur().renew_key()
    return paired(url_for(".pair", renewed=1))
