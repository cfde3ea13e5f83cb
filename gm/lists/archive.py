"""Unzipping a workbook within the size limit."""

import io
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from gm import limits
from gm.i18n.phrases import say
from gm.lists.refusals import bad_deck, other_format

_MOST_PARTS = 2000


def unzipped(data: bytes) -> io.BytesIO:
    """An uncompressed copy, so that no later read can inflate a part that lied about its size."""
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(copy, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if "content.xml" in parts:
            raise bad_deck(
                say("OpenDocument files such as .ods cannot be read. Save the list as .xlsx or CSV.")
            )
        if (
            not any(name.startswith("xl/") and name.endswith(".xml") for name in parts)
            or "xl/workbook.bin" in parts
        ):
            raise other_format()
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts.values()) > limits.DECK_BYTES:
            raise bad_deck(
                say(
                    "This workbook takes more than %(limit)s MB once unzipped. Save the list as CSV.",
                    limit=limits.DECK_BYTES // limits.MB,
                )
            )
        for name, part in parts.items():
            # zipfile puts no bound on the output of the other methods.
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile(name)
            with source.open(part) as stream:
                target.writestr(name, stream.read(part.file_size + 1))
    return copy
