"""The real server in a process of its own, on loopback, for tests and benchmarks."""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gm.web.http.assets import stamp_of

ROOT = Path(__file__).parents[1]
RELEASE = stamp_of(ROOT / "static")
KEY = "a-key-for-trying-things"
ENVIRONMENT = {
    "GM_REFEREE_KEY": KEY,
    "PYTHONUTF8": "1",
    "PYTHONFAULTHANDLER": "1",
    "WAKEPY_FAKE_SUCCESS": "1",
}


class Server:
    def __init__(self, data: Path, *options: str, command: Sequence[str] = (), cwd: Path = ROOT) -> None:
        self.data, self._cwd = data, cwd
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self._command = [*(command or (sys.executable, "-m", "gm", "serve")), "--no-browser", *options]
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(
            [*self._command, "--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)],
            cwd=self._cwd,
            env=os.environ | ENVIRONMENT,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        assert self.process.stdout is not None
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if line.startswith("Ctrl-C"):
                return
        raise RuntimeError(f"The server did not start: {self.printed}")

    def stop(self) -> int:
        """Stops it as Ctrl-C does, and returns its exit status. Windows can only kill it."""
        if self.process.returncode is None:
            self.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            try:
                self.process.communicate(timeout=20)
            except subprocess.TimeoutExpired:
                # Makes it print where each thread is stuck.
                self.process.send_signal(signal.SIGABRT)
                self.process.wait()
                raise
        return self.process.wait()

    def kill(self) -> None:
        """Ends it with no warning, as a power cut would."""
        self.process.kill()
        self.process.communicate()

    def close(self) -> None:
        self.stop()

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)

    def fetch(self, method: str, path: str, body: Any = None, **headers: str) -> tuple[int, bytes]:
        """As the referee. A body that is not bytes goes as JSON."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection = self.connect()
        try:
            sent = {"Authorization": f"Bearer {KEY}", "Accept-Language": "en"}
            sent |= {"Content-Type": "application/json"} if data else {}
            connection.request(
                method, path, data, sent | {k.replace("_", "-"): v for k, v in headers.items()}
            )
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def page(self, path: str, language: str) -> str:
        status, data = self.fetch("GET", path, Accept_Language=language)
        if status != 200:
            raise RuntimeError(f"{status}: {path}")
        return data.decode()

    def api(self, method: str, path: str, body: Any = None) -> Any:
        status, data = self.fetch(method, f"/api/games{path}", body)
        if status >= 300:
            raise RuntimeError(f"{status}: {data.decode()}")
        return json.loads(data)

    def create(self, game: str, names: Sequence[str], **fields: Any) -> Any:
        return self.api("POST", "", record(game, names, **fields))

    def act(self, game: Any, action: Any) -> Any:
        body = {"key": uuid.uuid4().hex, "version": game["version"], "action": action}
        return self.api("POST", f"/{game['id']}/actions", body)

    def do(self, game: Any, verb: str, **details: Any) -> str:
        """Sends a command from an up-to-date referee's page, and returns the page's new view."""
        page = path_of(game, "referee")

        def view() -> str:
            return str(json.loads(self.fetch("GET", f"{page}/live?poll&release={RELEASE}")[1])["html"])

        asked = {**command(state_of(view()), verb), **details}
        status, answer = self.fetch("POST", f"{page}/commands?release={RELEASE}", asked)
        if status != 200:
            raise RuntimeError(f"{status}: {answer.decode()}")
        return view()

    def listen(self, path: str) -> socket.socket:
        """An open event stream, as a bare socket."""
        stream = socket.create_connection(("127.0.0.1", self.port), timeout=30)
        stream.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n\r\n".encode())
        return stream


def record(game: str, names: Sequence[str], **fields: Any) -> dict[str, Any]:
    """Players get the ids p1, p2 and so on."""
    players = [{"id": f"p{seat}", "name": name} for seat, name in enumerate(names, 1)]
    return {"format": 1, "game": game, "players": players, **fields}


def state_of(view: str) -> Any:
    """Returns what the referee's script reads in a view."""
    return json.loads(view.split("data-state='")[1].split("'")[0])


def command(state: dict[str, Any], verb: str) -> dict[str, Any]:
    return {"verb": verb, "log": state["log"], "revision": state["revision"]}


def path_of(game: Any, link: str) -> str:
    return "/" + str(game["urls"][link]).split("/", 3)[3]


def phone_stream(game: Any) -> str:
    """Returns the stream that a phone's page follows."""
    return path_of(game, "watch") + f"/live/phone?release={RELEASE}"
