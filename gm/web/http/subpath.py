"""Serving under a sub-path, behind a proxy that strips it or not."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote, urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.urls import iri_to_uri

# It goes into every link, so it must not be able to name another host.
_PREFIX = re.compile(r"(/[\w~-][\w.~-]{0,63}){1,8}", re.ASCII)


def install(app: Flask, public_url: str | None) -> None:
    inner, fixed = app.wsgi_app, urlsplit(iri_to_uri(public_url or "")).path

    def known(path: str, environ: WSGIEnvironment) -> bool:
        return app.url_map.bind("").test(path, environ["REQUEST_METHOD"])

    def within(prefix: str, environ: WSGIEnvironment) -> str:
        """The prefix can be one of Meneur's own first words, such as `/games`."""
        path: str = environ["PATH_INFO"]
        if path == prefix:
            return path if known(path, environ) else "/"
        rest = path.removeprefix(prefix)
        if not rest.startswith("/") or rest == path:
            return path
        return path if known(path, environ) and not known(rest, environ) else rest

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("HTTP_X_FORWARDED_PROTO") == "https":
            environ["wsgi.url_scheme"] = "https"
        forwarded = environ.get("HTTP_X_FORWARDED_PREFIX", "").rstrip("/")
        prefix = fixed or (forwarded if _PREFIX.fullmatch(forwarded) else "")
        if not prefix:
            return inner(environ, start_response)
        environ["SCRIPT_NAME"] = unquote(prefix, "latin-1")
        environ["PATH_INFO"] = within(environ["SCRIPT_NAME"], environ)

        def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            moved = [(name, _moved(text, prefix) if name == "Set-Cookie" else text) for name, text in headers]
            return start_response(status, moved, *failure)

        return inner(environ, start)

    app.wsgi_app = serve  # type: ignore[method-assign]


def _moved(cookie: str, prefix: str) -> str:
    """The host's other sites must not be sent Meneur's cookies."""
    return re.sub(r"; Path=([^;]*)", lambda path: f"; Path={prefix}{path[1].rstrip('/')}", cookie)
