"""The time for timers: the wall clock at start-up, then a clock that never jumps."""

import time

_ORIGIN = time.time() - time.monotonic()


def now() -> float:
    return _ORIGIN + time.monotonic()
