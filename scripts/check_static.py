"""Runs Biome on scripts and stylesheets, and TypeScript on the JSDoc types of static/js."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from scripts.standalone_build import ROOT, cached, fetch_from_npm, node

# For a machine that has no npm of its own.
NPM = "11.19.1"
NPM_SHA512 = "ztsxKxt/kkIaAs+2i0GU6I+DRmUdrNasxTZKJe9TCdSjKxlhah/4r/hl5ygMD6XAg1qZ9c2TNomR4qgOydp10g=="


def npm() -> list[str]:
    if found := shutil.which("npm"):
        return [found]
    folder = cached("npm", NPM_SHA512.encode(), lambda fresh: fetch_from_npm("npm", NPM, NPM_SHA512, fresh))
    return [node(), str(folder / "bin" / "npm-cli.js")]


def install(folder: Path) -> None:
    for name in ("package.json", "package-lock.json"):
        shutil.copy(ROOT / name, folder)
    subprocess.run([*npm(), "ci", "--ignore-scripts", "--loglevel=error"], cwd=folder, check=True)


def check(paths: list[str], write: bool) -> bool:
    """Returns whether both checkers pass. `paths` narrows Biome only: types are checked as a whole."""
    modules = cached("checkers", (ROOT / "package-lock.json").read_bytes(), install) / "node_modules"
    biome = [str(modules / "@biomejs/biome/bin/biome"), "check", "--error-on-warnings", *paths]
    linted = subprocess.call([node(), *biome, *(["--write"] if write else [])], cwd=ROOT)
    typed = subprocess.call([node(), str(modules / "typescript/bin/tsc")], cwd=ROOT)
    return linted == typed == 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/check-static", description=__doc__)
    parser.add_argument("--write", action="store_true", help="format, and apply Biome's safe fixes")
    parser.add_argument("paths", nargs="*", metavar="PATH", help="what Biome checks; everything by default")
    arguments = parser.parse_args()
    try:
        sys.exit(not check(arguments.paths, arguments.write))
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"The checkers could not be installed: {error}")
