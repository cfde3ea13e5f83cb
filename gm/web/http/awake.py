"""Nobody touches the laptop during a game, so it would fall asleep."""

import threading
import time
from contextlib import suppress

from flask import Flask, Response

# A tablet whose screen is locked for a while has no stream, and its game is not over.
LINGER_SECONDS = 15 * 60
CHECK_SECONDS = 5.0


class Awake:
    def __init__(self, app: Flask) -> None:
        self._streams: set[object] = set()
        self._until = 0.0
        app.after_request(self._note)

    def _note(self, response: Response) -> Response:
        if response.mimetype == "text/event-stream":
            stream = object()
            self._streams.add(stream)
            response.call_on_close(lambda: self._closed(stream))
        return response

    def _closed(self, stream: object) -> None:
        self._until = time.monotonic() + LINGER_SECONDS
        self._streams.discard(stream)

    def _followed(self) -> bool:
        return bool(self._streams) or time.monotonic() < self._until

    def run(self, stop: threading.Event) -> None:
        """On a thread of its own, since Windows grants it to one thread. A refusal changes nothing else."""
        with suppress(Exception):
            while not stop.wait(CHECK_SECONDS):
                if self._followed():
                    from wakepy import keep

                    # On battery, Windows sleeps with its screen, whatever `keep.running` asks.
                    with keep.presenting(on_fail="pass"):
                        while self._followed() and not stop.wait(CHECK_SECONDS):
                            pass
