"""Pairing the referee's tablet with a server."""

from flask import Blueprint, Response, redirect, render_template, url_for
from werkzeug import Response as AnyResponse

from gm.web.http.access import paired
from gm.web.http.context import link, meneur, qr_code
from gm.web.pages.invitation import take_address

pages = Blueprint("access", __name__, url_prefix="/pair")


@pages.get("")
def pair() -> str:
    return render_template(
        "pair.html", shown=link("setup.home", key=meneur().key), fixed=meneur().key_is_fixed
    )


@pages.get("/qr.svg")
def pair_code() -> Response:
    return qr_code(link("setup.home", key=meneur().key))


@pages.post("/address")
def choose_address() -> AnyResponse:
    take_address()
    return redirect(url_for(".pair"), 303)


@pages.post("/renew")
def renew() -> AnyResponse:
    meneur().renew_key()
    return paired(url_for(".pair", renewed=1))
