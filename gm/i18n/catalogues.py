"""The French catalogue, compiled in memory so that a checkout needs no build step."""

import io
from functools import cache
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations

LANGUAGES = ("fr", "en")
FRENCH = Path(__file__).parent / "translations/fr/LC_MESSAGES/messages.po"


@cache
def words(language: str) -> Translations:
    """Messages are written in English, so English needs no catalogue."""
    if language != "fr":
        return Translations()
    compiled = io.BytesIO()
    with FRENCH.open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Translations(compiled)
