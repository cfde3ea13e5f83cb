"""Every message in the source. `python -m tests.messages` adds new ones to gm/fr.po and drops unused ones."""

import io
from pathlib import Path

from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from gm.i18n.catalogues import FRENCH

ROOT = Path(__file__).parents[1]
KEYWORDS = {"say": None, "say_n": (1, 2), "_": None, "ngettext": (1, 2)}


def in_source():
    found = {}
    for folder, pattern, method in (("gm", "**.py", "python"), ("templates", "**.html", "jinja2")):
        options = {pattern: {"silent": "false"}}
        for _, _, message, _, _ in extract_from_dir(ROOT / folder, [(pattern, method)], options, KEYWORDS):
            found[message] = None
    return list(found)


def in_french():
    with FRENCH.open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


def write(french):
    header = (
        b'msgid ""\nmsgstr ""\n"Language: fr\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n'
        b'"Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
    )
    catalog = read_po(io.BytesIO(header))
    for message in in_source():
        catalog.add(message, french.get(message, "" if isinstance(message, str) else ("", "")))
    with FRENCH.open("wb") as file:
        file.write(header)
        write_po(file, catalog, width=0, omit_header=True, sort_output=True)


if __name__ == "__main__":
    write(in_french())
