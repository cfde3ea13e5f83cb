"""What holds for every request and answer: size limits and security headers."""

from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar

import msgspec
from flask import Flask, Response, abort, request

from gm import limits
from gm.play import record

View = TypeVar("View", bound=Callable[..., Any])

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# Room for a form's other fields around a file that is itself at its limit.
ENVELOPE = 64 * limits.KB

_body_limits: dict[Callable[..., Any], int] = {}


def accepts(size: int) -> Callable[[View], View]:
    def register(view: View) -> View:
        _body_limits[view] = size
        return view

    return register


def json_body() -> Any:
    data = request.get_data()
    # A chunked body announces no length, and is silently cut at the limit.
    if request.content_length is None and len(data) == request.max_content_length:
        abort(413)
    return record.decode(data)


def json_answer(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def download(data: bytes, name: str, mimetype: str) -> Response:
    response = Response(data, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _discard(body: IO[bytes]) -> None:
    """Closing on a sender that is still writing would lose the answer that explains why."""
    with suppress(OSError, ValueError):
        for _ in range(2 * limits.BACKUP_BYTES // limits.MB):
            if not body.read(limits.MB):
                return


def install(app: Flask) -> None:
    @app.before_request
    def measure() -> None:
        view = app.view_functions.get(request.endpoint or "")
        limit = _body_limits.get(view, limits.REQUEST_BYTES) if view else limits.REQUEST_BYTES
        request.max_content_length = request.max_form_memory_size = limit
        if (request.content_length or 0) > limit:
            abort(413)
        # It goes into links and QR codes.
        if len(request.headers.get("Host", "")) > limits.HOST_LENGTH:
            abort(400)

    @app.after_request
    def finish(response: Response) -> Response:
        headers = response.headers
        if request.endpoint != "static" or response.status_code != 200:
            headers["Content-Security-Policy"] = POLICY
            headers["Referrer-Policy"] = "no-referrer"
        headers["X-Content-Type-Options"] = "nosniff"
        headers.setdefault("Cache-Control", "no-store")
        if response.status_code == 413:
            body = request.environ["wsgi.input"]
            response.call_on_close(lambda: _discard(body))
        return response
