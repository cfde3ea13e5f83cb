"""Runs the pages on cheroot until Ctrl-C."""

import errno
import io
import signal
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlencode

import click
import qrcode
from cheroot import wsgi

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
IDLE_THREADS = 32


def serve(host: str, port: int, data: Path, public_url: str | None, open_browser: bool) -> None:
    _allow_many_sockets()
    with closing(Meneur(data)) as meneur:
        site = Site(host, port, public_url)
        app = create_app(meneur, site)
        server = wsgi.Server(
            (host, port),
            app,
            numthreads=IDLE_THREADS,
            max=SPARE_THREADS + limits.STREAMS + limits.REFEREE_STREAMS,
            request_queue_size=1024,
            shutdown_timeout=0.3,  # type: ignore[arg-type]
            server_name="Meneur",
        )
        server.keep_alive_conn_limit = 400
        server.max_request_header_size = 64 * limits.KB
        server.expiration_interval = 0.2
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        awake = threading.Thread(target=Awake(app).run, args=(stop,), daemon=True)
        _listen(server, host, port)
        site.port = int(server.bind_addr[1])
        threading.Thread(target=server.serve, daemon=True).start()
        awake.start()
        try:
            meneur.on_new_key = lambda: _announce(meneur, site, open_browser=False)
            _announce(meneur, site, open_browser)
            # With a timeout, or Windows never delivers Ctrl-C.
            while not stop.wait(0.1):
                _keep_threads_spare(server)
        finally:
            meneur.games.hub.close()
            server.stop()
            awake.join(1)


def _keep_threads_spare(server: wsgi.Server) -> None:
    """Adds threads as streams take them up."""
    if (missing := IDLE_THREADS // 2 - server.requests.idle + server.requests.qsize) > 0:
        server.requests.grow(missing)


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
