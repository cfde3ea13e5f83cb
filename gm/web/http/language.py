"""Each device's language: its own choice, then its browser's, then French."""

import re
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from gettext import NullTranslations
from typing import cast
from urllib.parse import urlencode

from babel import Locale
from flask import Flask, Response, current_app, g, request
from flask_babel import Babel, format_date
from markupsafe import Markup

from gm.errors import Refusal
from gm.i18n import catalogues
from gm.i18n.elision import elided
from gm.i18n.phrases import Phrase, listed, spell
from gm.text import isolated

A_YEAR = 365 * 24 * 3600


def _languages() -> list[str]:
    known: list[str] = current_app.extensions["languages"]
    return known


def language() -> str:
    if (chosen := g.get("language")) is None:
        browser = (tag.lower().replace("_", "-").split("-")[0] for tag, q in request.accept_languages if q)
        wishes = (request.args.get("lang"), request.cookies.get("lang"), *browser)
        chosen = g.language = next((wish for wish in wishes if wish in _languages()), catalogues.DEFAULT)
    return str(chosen)


def _translations() -> NullTranslations:
    """Returns the request's catalogue, which is looked up once and not for each of a view's sentences."""
    if (found := g.get("translations")) is None:
        found = g.translations = catalogues.translations(language())
    return cast(NullTranslations, found)


def said(phrase: Phrase, names: Mapping[str, str] | None = None) -> str:
    return spell(phrase, names, _translations())


def message(refusal: Refusal) -> str:
    return said(refusal.phrase, refusal.names)


def date_in_words(day: date) -> str:
    return str(format_date(day, "d MMM y"))


def _day(timestamp: float) -> str:
    """Formats a date and time in the server's time zone, which is the table's."""
    try:
        moment = datetime.fromtimestamp(timestamp)
    except (OverflowError, OSError, ValueError):
        return "?"
    return f"{date_in_words(moment.date())}, {moment:%H:%M}"


def _other_languages() -> dict[str, str]:
    """Returns the name of each other language, in that language."""
    return {
        code: str(Locale.parse(code).get_display_name()).capitalize()
        for code in _languages()
        if code != language()
    }


def _switch(to: str) -> str:
    kept = [(name, value) for name, value in request.args.items(multi=True) if name not in ("key", "lang")]
    return "?" + urlencode([*kept, ("lang", to)])


def _gettext(text: str, /, **values: object) -> Markup:
    """Translates as Jinja's own does, and keeps a right-to-left value from reordering its sentence."""
    words = _translations()
    # Markup is already safe, and must stay so.
    return Markup(elided(words.gettext(text), values, words)) % {
        n: isolated(v) if type(v) is str else v for n, v in values.items()
    }


def _listed(names: Iterable[str]) -> str:
    """Returns the names as one phrase, in which no line can break before the initial of "Léa D."."""
    whole = [re.sub(r" (?=\w{1,3}\.$)", "\N{NO-BREAK SPACE}", name) for name in names]
    return listed(whole, _translations())


def install(app: Flask) -> None:
    catalogues.compile_catalogues()
    app.extensions["languages"] = [*catalogues.translated(), catalogues.SOURCE]
    Babel(
        app,
        default_locale=catalogues.DEFAULT,
        default_translation_directories=str(catalogues.FOLDER),
        locale_selector=language,
    )
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.globals.update(
        _=_gettext, language=language, other_languages=_other_languages, language_switch=_switch
    )
    app.jinja_env.filters.update(said=said, day=_day, listed=_listed)

    @app.after_request
    def keep_choice(response: Response) -> Response:
        if request.args.get("lang") in _languages():
            response.set_cookie("lang", language(), max_age=A_YEAR, samesite="Lax")
        return response
