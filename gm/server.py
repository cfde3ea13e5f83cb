"""Runs the pages on cheroot until Ctrl-C."""

import errno
import io
import logging
import mmap
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlencode

import click
import qrcode
from cheroot import wsgi
from cheroot.workers.threadpool import ThreadPool

from gm import limits
from gm.errors import Refusal
from gm.i18n.phrases import say
from gm.service.meneur import Meneur
from gm.web import create_app
from gm.web.http import addresses
from gm.web.http.awake import Awake
from gm.web.site import Site

# A stream holds a thread; these are for everything else, idle preconnects included.
SPARE_THREADS = 100
IDLE_THREADS = 16
# When threads run short, streams leave this many for requests. A referee's may take half of them.
KEPT_THREADS = 16
# A thread must not take the last of the memory, or no request could be answered.
KEPT_BYTES = 32 * limits.MB
SECONDS_BEFORE_RETRYING = 60


class Threads(ThreadPool):
    """cheroot's pool, which here grows as it is used and carries on when the system refuses a thread."""

    # cheroot's own, which its type stubs leave out.
    _threads: list[threading.Thread]
    _spawn_worker: Callable[[], threading.Thread]

    def __init__(self, server: wsgi.Server) -> None:
        super().__init__(server, min=1, max=SPARE_THREADS + limits.STREAMS + limits.REFEREE_STREAMS)
        self._growing = threading.RLock()
        self._retry_at = 0.0

    def grow(self, amount: int) -> None:
        """Starts threads one by one: cheroot forgets a whole batch if one fails, and then cannot stop."""
        with self._growing:
            if time.monotonic() < self._retry_at:
                return
            try:
                for _ in range(min(amount, self.max - len(self._threads))):
                    with mmap.mmap(-1, KEPT_BYTES):
                        self._threads.append(self._spawn_worker())
            except (RuntimeError, OSError, MemoryError) as error:
                self._retry_at = time.monotonic() + SECONDS_BEFORE_RETRYING
                logging.getLogger("gm").warning(
                    "Meneur cannot start another thread after %d (%s). "
                    "Further streams are refused, and their pages poll instead.",
                    len(self._threads),
                    error,
                )

    def keep_some_idle(self) -> None:
        self.grow(IDLE_THREADS - self.idle + self.qsize)

    def can_hold(self, streams: int, referee: bool) -> bool:
        """Whether so many streams leave enough threads for requests, once those missing are started."""
        needed = streams + (KEPT_THREADS // 2 if referee else KEPT_THREADS)
        with self._growing:
            self.grow(needed - len(self._threads))
            return len(self._threads) >= needed

    def stop(self, timeout: int = 5) -> None:
        with self._growing:
            self.max = 0
        super().stop(timeout)


def serve(host: str, port: int, data: Path, public_url: str | None, open_browser: bool) -> None:
    _allow_many_sockets()
    with closing(Meneur(data)) as meneur:
        site = Site(host, port, public_url)
        app = create_app(meneur, site)
        server = wsgi.Server(
            (host, port),
            app,
            request_queue_size=1024,
            shutdown_timeout=0.3,  # type: ignore[arg-type]
            server_name="Meneur",
        )
        server.requests = threads = Threads(server)
        meneur.games.hub.can_hold = threads.can_hold
        server.keep_alive_conn_limit = 400
        server.max_request_header_size = 64 * limits.KB
        server.expiration_interval = 0.2
        # A handler must take no lock, an Event's included: the code that it interrupts may hold it.
        signals: list[int] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda received, _: signals.append(received))
        stop = threading.Event()
        awake = threading.Thread(target=Awake(app).run, args=(stop,), daemon=True)
        _listen(server, host, port)
        site.port = int(server.bind_addr[1])
        try:
            threading.Thread(target=server.serve, daemon=True).start()
            awake.start()
            meneur.on_new_key = lambda: _announce(meneur, site, open_browser=False)
            _announce(meneur, site, open_browser)
            while not signals:
                threads.keep_some_idle()
                time.sleep(0.1)
        finally:
            stop.set()
            meneur.games.hub.close()
            server.stop()
            awake.join(1)


def _listen(server: wsgi.Server, host: str, port: int) -> None:
    try:
        server.prepare()
    except (OSError, UnicodeError) as error:
        # cheroot keeps only the text of the system's error.
        if any(f"{code}]" in str(error) for code in (errno.EADDRINUSE, 10048)):
            phrase = say("Port %(port)s is already in use: choose another with --port.", port=port)
        else:
            phrase = say("Meneur cannot listen on %(host)s, port %(port)s.", host=host, port=port)
        raise Refusal("cannot_listen", phrase) from None


def _allow_many_sockets() -> None:
    """Raises the limit on open files, which starts at 256 on macOS and 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4096 if hard == resource.RLIM_INFINITY else min(4096, hard)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _terminal_code(link: str) -> str:
    """Returns the link's QR code as text, black on white since many cameras cannot read a negative."""
    code = qrcode.QRCode(border=2, error_correction=qrcode.ERROR_CORRECT_L)
    code.add_data(link)
    drawing = io.StringIO()
    code.print_ascii(drawing)
    # Themes redefine the first sixteen colours, and leave these two alone.
    return "".join(click.style(line, fg=16, bg=231) + "\n" for line in drawing.getvalue().splitlines())


def _announce(meneur: Meneur, site: Site, open_browser: bool) -> None:
    pairing = f"/?{urlencode({'key': meneur.key})}"
    local = addresses.http_url("localhost" if site.host in addresses.EVERYWHERE else site.host, site.port)
    base = site.lan_url(meneur.address) or local
    # A console that lacks the block characters still gets the link.
    with suppress(UnicodeEncodeError):
        click.echo(_terminal_code(base + pairing))
    print(f"Lien de l'arbitre / Referee's link:\n{base}{pairing}\n")
    if others := [url for host in site.candidates() if (url := addresses.http_url(host, site.port)) != base]:
        print("S'il ne s'ouvre pas / If it does not open:", *(url + pairing for url in others), "", sep="\n")
    print("Ctrl-C: stop", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(local + pairing,), daemon=True).start()
