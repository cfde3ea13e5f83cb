"""French or English, by each device's choice, then its browser's, then French."""

from collections.abc import Hashable, Mapping
from datetime import datetime
from functools import lru_cache
from urllib.parse import urlencode

from babel.support import Translations
from flask import Flask, Response, g, request
from flask_babel import Babel, Domain, format_date
from markupsafe import Markup

from gm.errors import Refusal
from gm.i18n.catalogues import LANGUAGES, words
from gm.i18n.phrases import Phrase, listed, spell

A_YEAR = 365 * 24 * 3600


def language() -> str:
    if (known := g.get("language")) is None:
        browser = (tag.lower().replace("_", "-").split("-")[0] for tag, q in request.accept_languages if q)
        wishes = (request.args.get("lang"), request.cookies.get("lang"), *browser)
        known = g.language = next((wish for wish in wishes if wish in LANGUAGES), LANGUAGES[0])
    return str(known)


def said(phrase: Phrase, names: Mapping[str, str] | None = None) -> str:
    return spell(phrase, names, words(language()))


def message(refusal: Refusal) -> str:
    return said(refusal.phrase, refusal.names)


def _day(timestamp: float) -> str:
    """In the server's time zone, which is the table's."""
    try:
        moment = datetime.fromtimestamp(timestamp)
    except (OverflowError, OSError, ValueError):
        return "?"
    return f"{format_date(moment.date(), 'medium')}, {moment:%H:%M}"


def _switch(to: str) -> str:
    kept = {name: value for name, value in request.args.items() if name != "key"}
    return "?" + urlencode({**kept, "lang": to})


@lru_cache(maxsize=4096, typed=True)
def _markup(tongue: str, text: str, /, **values: Hashable) -> Markup:
    return Markup(words(tongue).gettext(text)) % values


def _gettext(text: str, /, **values: Hashable) -> Markup:
    """As Jinja's own, but remembered: a redrawn page repeats nearly all its hundred labels."""
    return _markup(language(), text, **values)


class _Catalogue(Domain):  # type: ignore[misc]
    def get_translations(self) -> Translations:
        return words(language())


def install(app: Flask) -> None:
    babel = Babel(app, default_locale=LANGUAGES[0], locale_selector=language)
    babel.domain_instance = _Catalogue()
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.globals.update(_=_gettext, language=language, language_switch=_switch)
    app.jinja_env.filters.update(
        said=said, day=_day, listed=lambda items: listed(list(items), words(language()))
    )

    @app.after_request
    def remember(response: Response) -> Response:
        if request.args.get("lang") in LANGUAGES:
            response.set_cookie("lang", language(), max_age=A_YEAR, samesite="Lax")
        return response
