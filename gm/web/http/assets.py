"""Static files, named by their content so that browsers keep them."""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from flask import Flask, Response, request, url_for


def install(app: Flask) -> None:
    # On Windows the table comes from the registry, which often calls scripts plain text.
    for suffix, mimetype in {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(mimetype, suffix)

    @cache
    def stamp(name: str) -> str | None:
        path = Path(app.root_path, "static", name)
        return hashlib.sha256(path.read_bytes()).hexdigest()[:8] if path.is_file() else None

    @app.template_global()
    def asset(name: str) -> str | None:
        """None for a file that a game does without."""
        return stamp(name) and url_for("static", filename=name, v=stamp(name))

    @app.after_request
    def keep(response: Response) -> Response:
        if request.endpoint == "static" and response.status_code == 200 and "v" in request.args:
            response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response
