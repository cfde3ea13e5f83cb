"""Serves from the folder given, with a Ctrl-C before every line that the main thread runs once it is up."""

import signal
import sys
from pathlib import Path

from gm import server


def interrupt(*_):
    signal.raise_signal(signal.SIGINT)
    return interrupt


if __name__ == "__main__":
    server._announce = lambda *_: sys.settrace(interrupt)
    server.serve("127.0.0.1", 0, Path(sys.argv[1]), public_url=None, open_browser=False)
    sys.settrace(None)
    print("stopped")
