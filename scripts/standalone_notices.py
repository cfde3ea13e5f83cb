"""Gathers the licence notices of all that the standalone edition redistributes."""

from collections.abc import Iterator
from pathlib import Path

Notice = tuple[str, str]

_NAMES = ("LICENSE", "LICENCE", "COPYING", "NOTICE")


def _notice_files(folder: Path) -> list[Path]:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [path for path in files if any(name in path.name for name in _NAMES)]


def _text(*files: Path) -> str:
    return "\n\n".join(file.read_text("utf-8").strip("\n") for file in files)


def _of_wheels(packages: Path) -> Iterator[Notice]:
    """Yields each wheel's own notices, with those that lie among its files, such as CLDR's in Babel."""
    found = _notice_files(packages)
    for wheel in sorted(packages.glob("*.dist-info")):
        title = wheel.stem.replace("-", " ")
        listed = {packages / line.split(",")[0] for line in _text(wheel / "RECORD").splitlines()}
        own = [file for file in found if file.is_relative_to(wheel)]
        if not own:
            raise ValueError(f"The wheel of {title} carries no licence.")
        yield title, _text(*own, *(file for file in found if file in listed and file not in own))


def _of_static_files(static: Path) -> Iterator[Notice]:
    for file in _notice_files(static):
        yield file.relative_to(static).as_posix().removesuffix("LICENSE.txt").rstrip("./"), _text(file)


def _kept_here(folder: Path) -> Iterator[Notice]:
    """Yields the notices that no pinned package carries. A file's first line is its title."""
    for file in sorted(folder.glob("*.txt")):
        title, _, text = _text(file).partition("\n")
        yield title, text


def notices(source: Path, packages: Path) -> list[Notice]:
    """Returns each title with its text, given Meneur's sources and the folder of the installed wheels."""
    found = (
        *_kept_here(source / "scripts" / "notices"),
        *_of_wheels(packages),
        *_of_static_files(source / "static"),
    )
    return sorted(found, key=lambda notice: notice[0].casefold())
