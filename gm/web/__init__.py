"""The pages and the JSON routes: a blueprint an audience or a subject."""

from collections.abc import Iterable, MutableMapping
from functools import cached_property
from pathlib import Path
from typing import Any

from flask import Flask, request
from flask.templating import Environment
from jinja2 import Template

from gm.games import GAME_TYPES
from gm.service.meneur import Meneur
from gm.web.game_pages import pages_of
from gm.web.http import access, assets, failures, filters, fragments, language, once, transport
from gm.web.http.context import htmx, link
from gm.web.http.edition import Edition
from gm.web.pages import api, club, data, groups, history, panels, referee, setup, share, watch, word_lists


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dictionary: Jinja's chained one is walked at each import, a tenth of a redraw."""
        return {**self.globals, **(d or {})}

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(self.list_templates())

    def select_template(self, names: Iterable[str | Template], *details: Any, **named: Any) -> Template:
        """Jinja would search the disk again at each redraw for a template that a game does without."""
        return super().select_template([name for name in names if name in self._names], *details, **named)


class _App(Flask):
    jinja_environment = _Templates
    # Every template is kept, which spares each import the bookkeeping of a bounded cache.
    jinja_options = {"cache_size": -1}  # noqa: RUF012

    def log_exception(self, exc_info: Any) -> None:
        """By route, since the path of a watch link is a key."""
        self.logger.error("Exception on %s %s", request.method, request.url_rule, exc_info=exc_info)


def create_app(meneur: Meneur, edition: Edition) -> Flask:
    # A wheel carries templates and static files inside the package; a checkout has them beside it.
    package = Path(__file__).resolve().parents[1]
    root = package if (package / "templates").is_dir() else package.parent
    app = _App("gm", root_path=str(root))
    app.extensions.update(meneur=meneur, edition=edition)
    htmx.init_app(app)
    # In this order: a body is measured before the access check reads its form.
    for part in (language, transport, edition, once, assets, failures, filters, fragments):
        part.install(app)
    app.jinja_env.globals.update(
        edition=edition, networked=edition.networked, link=link, form_token=access.form_token
    )
    for game_type in GAME_TYPES.values():
        app.register_blueprint(pages_of(game_type).blueprint)
    for pages in (api, setup, referee, panels, share, watch, history, word_lists, data, groups, club):
        app.register_blueprint(pages.pages)
    return app
