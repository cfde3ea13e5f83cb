"""The first release, served beside this checkout so that both are measured on the same machine at once."""

import io
import subprocess
import tarfile
from pathlib import Path

from bench.server import ROOT, Server

COMMIT = "0e78dbbaec87d5c2a994ba209332a53b73565d90"


def first_release(folder: Path) -> Server:
    """It needs this repository's history, and the package index."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, check=True, capture_output=True).stdout
    tree = folder / "release"
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(tree, filter="tar")
    subprocess.run([tree / "scripts/venv", "requirements.txt"], check=True, capture_output=True)
    return Server(folder / "release-data", command=[str(tree / ".venv/bin/python"), "-m", "gm"], cwd=tree)
