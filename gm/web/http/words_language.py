"""The language of the game's words on a page, which need not be the page's own."""

from typing import Any

from flask import Flask, before_render_template, g

from gm.service.decks import BUILT_IN
from gm.web.http.language import language


def _note_language(_: Flask, context: dict[str, Any], **__: object) -> None:
    """Takes the language from a template's `scene`, or else its `list_language`, which macros cannot see."""
    scene = context.get("scene")
    g.words_language = scene.words_language if scene else context.get("list_language", "fr")


def built_in_lists() -> dict[str, str]:
    """Returns the id of Meneur's words in each language, with the page's language first."""
    return dict(sorted(BUILT_IN.items(), key=lambda item: item[0] != language()))


def install(app: Flask) -> None:
    before_render_template.connect(_note_language, app)
    app.jinja_env.globals.update(words_language=lambda: g.words_language, built_in_lists=built_in_lists)
