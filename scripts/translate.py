"""`python -m scripts.translate [LANGUAGE...]` brings catalogues in line with the source, or starts one."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from gm.i18n.catalogues import catalogue, translated

ROOT = Path(__file__).parents[1]
KEYWORDS = {"say": None, "say_n": (1, 2), "_": None, "ngettext": (1, 2)}

# A sentence, or its plural forms.
Message = str | tuple[str, ...]


def in_source() -> set[Message]:
    return {
        message
        for folder, pattern, method in (("gm", "**.py", "python"), ("templates", "**.html", "jinja2"))
        for _, _, message, _, _ in extract_from_dir(
            ROOT / folder, [(pattern, method)], {pattern: {"silent": "false"}}, KEYWORDS
        )
    }


def _catalogue(language: str) -> Catalog:
    if not catalogue(language).exists():
        return Catalog(locale=language)
    with catalogue(language).open("rb") as file:
        return read_po(file)


def read(language: str) -> dict[Message, Message]:
    return {message.id: message.string for message in _catalogue(language) if message.id}  # type: ignore[misc]


def write(language: str, known: dict[Message, Message]) -> None:
    """Writes a catalogue, sorted and with no dates or line numbers, so that a diff shows only wording."""
    messages = _catalogue(language)
    for old in [message.id for message in messages if message.id]:
        messages.delete(old)
    for message in in_source():
        blank = "" if isinstance(message, str) else ("",) * messages.num_plurals
        messages.add(message, known.get(message, blank))
    header = (
        f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {messages.plural_forms}\\n"\n\n'
    )
    catalogue(language).parent.mkdir(parents=True, exist_ok=True)
    with catalogue(language).open("wb") as file:
        file.write(header.encode())
        write_po(file, messages, width=0, omit_header=True, sort_output=True)


if __name__ == "__main__":
    for wanted in sys.argv[1:] or translated():
        write(wanted, read(wanted))
