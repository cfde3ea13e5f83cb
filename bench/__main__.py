"""`python -m bench [NAME...]` measures the real server on loopback, and fails if a target is missed."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from bench import archive, browser, load, soak, standalone, votes

BENCHMARKS = {
    "pages": browser.measure,
    "tables": load.tables,
    "start": load.start_and_stop,
    "class": load.long_game,
    "votes": votes.measure,
    "history": archive.measure,
    "standalone": standalone.measure,
    "soak": soak.measure,
}


def main(names: list[str]) -> int:
    if not set(names) <= set(BENCHMARKS):
        print(f"Choose among: {', '.join(BENCHMARKS)}.", file=sys.stderr)
        return 2
    print(platform.system(), platform.machine(), os.cpu_count(), "cores, Python", platform.python_version())
    missed = False
    for name in names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            for label, value, unit, target in BENCHMARKS[name](Path(folder)):
                verdict = (
                    f"target {target:g}: {'met' if value <= target else 'MISSED'}"
                    if target is not None
                    else ""
                )
                missed |= target is not None and value > target
                print(f"{label:<62}{value:>8.1f} {unit:<12}{verdict}", flush=True)
    return missed


sys.exit(main(sys.argv[1:]))
