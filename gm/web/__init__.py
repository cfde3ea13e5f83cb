"""The pages and the JSON routes: a blueprint an audience or a subject."""

from pathlib import Path
from typing import Any

from flask import Flask, request

from gm.games import GAME_TYPES
from gm.service.meneur import Meneur
from gm.web.game_pages import pages_of
from gm.web.http import access, assets, failures, filters, language, once, transport, words_language
from gm.web.http.context import htmx, link
from gm.web.http.edition import Edition
from gm.web.pages import (
    api,
    club,
    data,
    groups,
    history,
    learn,
    panels,
    referee,
    results,
    setup,
    share,
    watch,
    word_lists,
)


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Logs the route and not the path, since a watch link's path is a key."""
        self.logger.error("Exception on %s %s", request.method, request.url_rule, exc_info=exc_info)


def create_app(meneur: Meneur, edition: Edition) -> Flask:
    # A wheel carries templates and static files inside the package; a checkout has them beside it.
    package = Path(__file__).resolve().parents[1]
    root = package if (package / "templates").is_dir() else package.parent
    app = _App("gm", root_path=str(root), static_folder=None)
    app.extensions.update(meneur=meneur, edition=edition)
    htmx.init_app(app)
    # In this order: a body is measured before the access check reads its form.
    for part in (language, transport, edition, once, assets, failures, filters, words_language):
        part.install(app)
    app.jinja_env.globals.update(
        edition=edition, networked=edition.networked, link=link, form_token=access.form_token
    )
    for game_type in GAME_TYPES.values():
        app.register_blueprint(pages_of(game_type).blueprint)
    for pages in (
        api,
        setup,
        learn,
        referee,
        panels,
        share,
        watch,
        history,
        results,
        word_lists,
        data,
        groups,
        club,
    ):
        app.register_blueprint(pages.pages)
    return app
