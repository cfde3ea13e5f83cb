"""Static files, compressed once and named by their content so that browsers keep them."""

import gzip
import hashlib
from dataclasses import dataclass
from pathlib import Path

from flask import Flask, Response, abort, request

from gm.web.http.transport import takes_gzip

# Not `mimetypes`: on Windows it reads the registry, which often calls scripts plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@dataclass(frozen=True, slots=True)
class _Asset:
    mimetype: str
    plain: bytes
    packed: bytes
    stamp: str


def _read(path: Path) -> _Asset:
    plain = path.read_bytes()
    stamp = hashlib.sha256(plain).hexdigest()[:8]
    return _Asset(_TYPES[path.suffix], plain, gzip.compress(plain, mtime=0), stamp)


def install(app: Flask) -> None:
    folder = Path(app.root_path, "static")
    files = {p.relative_to(folder).as_posix(): _read(p) for p in folder.rglob("*") if p.suffix in _TYPES}

    @app.template_global()
    def asset(name: str) -> str:
        return f"/static/{name}?v={files[name].stamp}"

    @app.get("/static/<path:name>")
    def static(name: str) -> Response:
        found = files.get(name) or abort(404)
        response = Response(found.packed if takes_gzip() else found.plain, mimetype=found.mimetype)
        response.vary.add("Accept-Encoding")
        if takes_gzip():
            response.content_encoding = "gzip"
        if request.args.get("v") == found.stamp:
            response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response
