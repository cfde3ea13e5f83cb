"""Builds the standalone edition: fetches what is pinned, then has Pyodide itself compile and pack it."""

from __future__ import annotations

import argparse
import base64
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
import venv
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "meneur")

# A new version may embed other software: compare scripts/notices with its Makefiles.
PYODIDE = "314.0.8"
PYODIDE_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
# MarkupSafe has no wheel for the browser. Any other will do, since it also runs as pure Python.
PLATFORM = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--platform=win_amd64"]
# Shows that a folder holds an earlier build, which may be replaced.
MARK = "meneur.webmanifest"


def cached(name: str, pins: bytes, make: Callable[[Path], object]) -> Path:
    """Returns a folder outside the tree, made once for these pins and never left half made."""
    folder = CACHE / f"{name}-{hashlib.sha256(pins).hexdigest()[:12]}"
    if not folder.exists():
        print(f"Preparing {name}...", file=sys.stderr)
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            fresh = Path(scratch, name)
            fresh.mkdir()
            make(fresh)
            try:
                fresh.rename(folder)
            except OSError:
                # Another build may have got there first.
                if not folder.exists():
                    raise
    return folder


def installed(name: str, requirements: Path, *options: str) -> Path:
    def install(folder: Path) -> None:
        # A system's Python often has no pip of its own.
        tools = cached(
            "pip", sys.version.encode() + os.fsencode(sys.prefix), venv.EnvBuilder(with_pip=True).create
        )
        python = tools / ("Scripts" if os.name == "nt" else "bin") / "python"
        pip = [str(python), "-m", "pip", "install", "-qq", "--disable-pip-version-check", "--no-compile"]
        strict = ["--require-hashes", "--no-deps", "--only-binary=:all:"]
        subprocess.run([*pip, *strict, *options, f"--target={folder}", "-r", str(requirements)], check=True)

    return cached(name, requirements.read_bytes(), install)


def fetch_from_npm(name: str, version: str, sha512: str, folder: Path) -> None:
    archive = folder / f"{name}-{version}.tgz"
    if npm := shutil.which("npm"):
        command = [npm, "pack", "--loglevel=error", f"{name}@{version}"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    else:
        named = os.environ.get("npm_config_registry") or os.environ.get("NPM_CONFIG_REGISTRY")  # noqa: SIM112
        registry = (named or "https://registry.npmjs.org").rstrip("/")
        with urllib.request.urlopen(f"{registry}/{name}/-/{archive.name}", timeout=60) as response:
            archive.write_bytes(response.read())
    if base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() != sha512:
        sys.exit(f"{archive.name} is not the file that was pinned.")
    with tarfile.open(archive) as packed:
        for member in packed:
            if content := packed.extractfile(member):
                file = folder / member.name.removeprefix("package/")
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.read())
    archive.unlink()


def fetch_pyodide(folder: Path) -> None:
    fetch_from_npm("pyodide", PYODIDE, PYODIDE_SHA512, folder)
    # Under Node, Pyodide imports this package for sockets, which the build never opens.
    (folder / "node_modules" / "ws").mkdir(parents=True)
    (folder / "node_modules" / "ws" / "index.js").touch()


def node() -> str:
    """Returns the path of Node: the machine's if it is recent enough, or else Playwright's."""
    found = shutil.which("node")
    recent = "process.exit(+(parseInt(process.versions.node) < 20))"
    if found and subprocess.run([found, "-e", recent], check=False).returncode == 0:
        return found
    return str(installed("node", ROOT / "scripts" / "standalone_node.txt") / "playwright" / "driver" / "node")


def build(target: Path) -> None:
    earlier = list(target.iterdir()) if target.is_dir() else []
    if target.is_file() or (
        any(not path.name.startswith(".") for path in earlier) and not (target / MARK).exists()
    ):
        sys.exit(f"{target} holds other files: give an empty or a new folder.")
    pyodide = cached("pyodide", PYODIDE_SHA512.encode(), fetch_pyodide)
    packages = installed("packages", ROOT / "requirements-standalone.txt", *PLATFORM)
    packer = ROOT / "scripts" / "standalone_pack.py"

    def pack(step: str, out: Path, **more: Path) -> None:
        folders = {"source": ROOT, "pyodide": pyodide, "packages": packages, "out": out, **more}
        mounts = [f"{name}={folder}" for name, folder in folders.items()]
        subprocess.run([node(), str(packer.with_suffix(".mjs")), step, *mounts], check=True)

    pins = (
        packer.read_bytes()
        + packer.with_suffix(".mjs").read_bytes()
        + (pyodide.name + packages.name).encode()
    )
    runtime = cached("runtime", pins, lambda folder: pack("runtime", folder))
    with tempfile.TemporaryDirectory() as scratch:
        pack("release", Path(scratch), runtime=runtime)
        shutil.rmtree(target / "parts", ignore_errors=True)
        target.mkdir(parents=True, exist_ok=True)
        for made in sorted(Path(scratch).rglob("*")):
            copy = target / made.relative_to(scratch)
            if made.is_dir():
                copy.mkdir()
            else:
                shutil.copyfile(made, copy)
    print(f"Built in {target}. Publish that folder on any https host.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/standalone", description="Builds the standalone edition.")
    parser.add_argument("folder", type=Path, metavar="DIR", help="new, empty, or holding an earlier build")
    try:
        build(parser.parse_args().folder)
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"The build failed: {error}")
