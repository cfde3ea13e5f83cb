"""What the service worker calls. It keeps the data folder in memory, and stores it after each answer."""

import json
from collections.abc import Callable
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlsplit

from jinja2 import FileSystemBytecodeCache
from werkzeug.test import create_environ, run_wsgi_app

from gm.service.meneur import Meneur
from gm.standalone.edition import Standalone
from gm.store.database import Database
from gm.web import create_app


class _Database(Database):
    # One file, whole after each commit. The browser's own transaction is what makes it durable.
    PRAGMAS = ("locking_mode = EXCLUSIVE", "journal_mode = MEMORY", "synchronous = OFF", "secure_delete = ON")


class _Meneur(Meneur):
    # They would share the fate of the original, and its quota.
    AUTOMATIC_BACKUPS = 0
    TAKES_PHONES = False

    def _open_database(self, path: Path) -> Database:
        return _Database(path)

    def _claim(self, folder: Path) -> Callable[[], None]:
        """Takes no lock: a browser runs one worker for all its windows."""
        return lambda: None


class Device:
    def __init__(self, folder: str, address: str, compiled_templates: str) -> None:
        self._address = address
        self._meneur = _Meneur(Path(folder))
        self.app = create_app(self._meneur, Standalone())
        self.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(compiled_templates)
        # A worker sees no cookies and can set none.
        self._jar = Path(folder, "cookies.json")
        self._cookies: dict[str, str] = json.loads(self._jar.read_text()) if self._jar.exists() else {}

    def answer(self, method: str, url: str, headers: str, body: bytes) -> tuple[int, str, bytes | None]:
        """Runs a request, and returns the status, the headers and the body.

        Headers come and go as JSON pairs. An event stream has no body: the worker polls for it.
        """
        asked = urlsplit(url.removeprefix(self._address))
        cookies = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        environ = create_environ(
            f"/{asked.path}",
            self._address,
            asked.query,
            method,
            headers=[*json.loads(headers), ("Cookie", cookies)],
            data=body,
        )
        chunks, status, sent = run_wsgi_app(self.app, environ)
        try:
            streamed = sent.get("Content-Type", "").startswith("text/event-stream")
            content = None if streamed else b"".join(chunks)
        finally:
            getattr(chunks, "close", lambda: None)()
        for header in sent.getlist("Set-Cookie"):
            self._cookies |= {name: cookie.coded_value for name, cookie in SimpleCookie(header).items()}
            self._jar.write_text(json.dumps(self._cookies))
        return int(status[:3]), json.dumps(sent.to_wsgi_list()), content

    def playing(self) -> bool:
        return bool(self._meneur.history.page(1, in_progress=True).games)

    def close(self) -> None:
        self._meneur.close()
