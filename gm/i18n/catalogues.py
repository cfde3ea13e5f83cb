"""The catalogues, in gettext's usual layout. A language is one `.po` file."""

import gettext
import secrets
from contextlib import suppress
from pathlib import Path

FOLDER = Path(__file__).with_name("translations")
DEFAULT = "fr"
# Messages are written in it, so it needs no catalogue.
SOURCE = "en"


def catalogue(language: str) -> Path:
    return FOLDER / language / "LC_MESSAGES" / "messages.po"


def translated() -> list[str]:
    return sorted(folder.name for folder in FOLDER.iterdir() if catalogue(folder.name).exists())


def translations(language: str) -> gettext.NullTranslations:
    return gettext.translation("messages", FOLDER, [language], fallback=True)


def in_every_language(message: str) -> set[str]:
    return {message, *(translations(language).gettext(message) for language in translated())}


def compile_catalogues() -> None:
    """Compiles each changed `.po` file beside its source, so that a checkout needs no build."""
    for source in map(catalogue, translated()):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            # A read-only installation has the files that came in its wheel.
            with suppress(OSError):
                _compile(source, compiled)


def _compile(source: Path, compiled: Path) -> None:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    fresh = compiled.with_name(f"{secrets.token_hex(4)}.mo")
    with source.open("rb") as text, fresh.open("wb") as binary:
        write_mo(binary, read_po(text))
    fresh.replace(compiled)
