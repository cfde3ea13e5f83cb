"""Static files, served from a folder named after their content so that browsers keep them."""

import hashlib
import mimetypes
from pathlib import Path

from flask import Flask, Response, current_app, request, send_from_directory, url_for

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def stamp_of(folder: Path) -> str:
    content = b"".join(path.read_bytes() for path in sorted(folder.rglob("*.*")))
    return hashlib.sha256(content).hexdigest()[:8]


def release() -> str:
    """Returns the stamp of the static files."""
    return str(current_app.extensions["release"])


def outdated_page() -> bool:
    """Whether the request comes from a page that was loaded before an upgrade."""
    return request.args.get("release") != release()


def install(app: Flask) -> None:
    # On Windows the table comes from the registry, which often calls scripts plain text.
    for suffix, mimetype in _TYPES.items():
        mimetypes.add_type(mimetype, suffix)
    folder = Path(app.root_path, "static")
    files = [path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*.*"))]
    app.extensions["release"] = stamp_of(folder)
    app.add_template_global(release)

    @app.template_global()
    def asset(name: str) -> str | None:
        """Returns a static file's address, or None for a file that a game does without."""
        return url_for("static", stamp=release(), filename=name) if name in files else None

    @app.template_global()
    def modules(*folders: str) -> list[str | None]:
        """Returns the addresses of these folders' scripts, for a page to fetch all at once."""
        return [asset(name) for name in files if name.startswith(tuple(f"js/{each}/" for each in folders))]

    @app.get("/static/<stamp>/<path:filename>")
    def static(stamp: str, filename: str) -> Response:
        # A page loads dozens of small files, whose headers would outweigh them.
        response = send_from_directory(folder, filename, etag=False, conditional=False)
        del response.headers["Content-Disposition"], response.headers["Last-Modified"]
        if stamp == release():
            response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response
