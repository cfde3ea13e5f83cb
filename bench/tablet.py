"""The standalone edition on a plain host under a sub-path, and a Chromium that keeps its data."""

import subprocess
import sys
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Error, Page, Playwright

from bench.chromium import FLAGS, executable
from bench.server import ROOT

PREFIX = "/club/meneur/"

_FETCH = """async ([url, method, body]) => {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  return [response.status, await response.json()];
}"""


def build(folder: Path, source: Path = ROOT) -> Path:
    subprocess.run([sys.executable, source / "scripts" / "standalone_build.py", folder], check=True)
    return folder


class Host:
    """A static web host that compresses nothing, and knows nothing of Meneur."""

    def __init__(self, folder: Path, prefix: str = PREFIX) -> None:
        self.folder, self.port, self._prefix = folder, 0, prefix
        self.asked: list[str] = []
        # Files whose name holds this are cut off halfway.
        self.cut: str | None = None
        self.sent = 0
        self.start()

    def start(self) -> None:
        host = self

        class Files(SimpleHTTPRequestHandler):
            def translate_path(self, path: str) -> str:
                host.asked.append(path)
                self.directory = str(host.folder)
                return super().translate_path(path.replace(host._prefix, "/", 1))

            def copyfile(self, source: Any, outputfile: Any) -> None:
                content = source.read()
                host.sent += len(content)
                with suppress(OSError):
                    outputfile.write(
                        content[: len(content) // 2] if host.cut and host.cut in self.path else content
                    )

            def send_error(self, code: int, *_: Any, **__: Any) -> None:
                """Serves the folder's 404.html, as GitHub Pages does."""
                page = host.folder / "404.html"
                self.send_response(code)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(page.read_bytes() if page.exists() else b"Not found")

            def log_message(self, *_: Any) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Files)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{self._prefix}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()


class Tablet:
    def __init__(self, playwright: Playwright, profile: Path, url: str, locale: str = "en-GB") -> None:
        self._playwright, self.profile, self.url, self._locale = playwright, profile, url, locale
        self.faults: list[object] = []
        self.start()

    def start(self) -> None:
        self.context = self._playwright.chromium.launch_persistent_context(
            self.profile,
            executable_path=executable(),
            # A worker takes its language from the browser itself.
            args=[*FLAGS, f"--accept-lang={self._locale}"],
            locale=self._locale,
            viewport={"width": 1024, "height": 768},
            base_url=self.url,
        )
        self.context.set_default_timeout(60_000)
        self.context.on("weberror", lambda error: self.faults.append(error.error))
        self.context.on("console", lambda line: self._heard(line.text))
        self.page = self.context.pages[0]

    def _heard(self, line: str) -> None:
        if "Content Security Policy" in line or "Traceback" in line:
            self.faults.append(line)

    def open(self, address: str = "./", page: Page | None = None) -> Page:
        """Opens an address, and waits until the start page has given way."""
        page = page or self.page
        page.goto(address, wait_until="commit")
        page.locator("script[src*='device.js']").wait_for(state="attached")
        page.wait_for_load_state()
        return page

    def fetch(self, method: str, path: str, body: Any = None, page: Page | None = None) -> Any:
        """Returns the status and the answer of a JSON route."""
        return (page or self.page).evaluate(_FETCH, [f"{self.url}api/games{path}", method, body])

    def api(self, method: str, path: str, body: Any = None) -> Any:
        status, answer = self.fetch(method, path, body)
        if status >= 300:
            raise RuntimeError(f"{status}: {answer}")
        return answer

    def stop_worker(self) -> None:
        """Stops the service worker, as the browser does to an idle one."""
        tools = self.context.new_cdp_session(self.page)
        tools.send("ServiceWorker.enable")
        tools.send("ServiceWorker.stopAllWorkers")
        tools.detach()

    def kill(self) -> None:
        """Kills every process of this browser, with no warning."""
        mine = []
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if f"--user-data-dir={self.profile}" in " ".join(child.cmdline()):
                    mine += [child, *child.children(recursive=True)]
        for process in mine:
            with suppress(psutil.Error):
                process.kill()
        self.close()

    def close(self) -> None:
        with suppress(Error):
            self.context.close()
