"""The XML parts of a zipped workbook."""

import io
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from gm import limits
from gm.lists.budget import SEEN, UNZIPPED, Budget


class Archive:
    def __init__(self, data: bytes, budget: Budget) -> None:
        self._zip = ZipFile(io.BytesIO(data))
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()}
        self._budget = budget

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def tree(self, name: str) -> Element:
        """Returns a part's root. Tags lose their prefix, and attributes keep theirs."""
        part = self._parts[name.lower()]
        # zipfile inflates the other methods without a bound, and no spreadsheet uses them.
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("unknown compression")
        self._budget.spend(UNZIPPED, part.file_size)
        builder, open_tags = TreeBuilder(), list[str]()

        def start(tag: str, attributes: dict[str, str]) -> None:
            self._budget.spend(SEEN)
            if len(open_tags) == limits.NESTING:
                raise ValueError("nested more deeply than any workbook")
            open_tags.append(tag.rpartition(":")[2])
            builder.start(open_tags[-1], attributes)

        # ElementTree's own parser copies a namespace into every name, and expands entities.
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = start
        parser.EndElementHandler = lambda _: builder.end(open_tags.pop())
        parser.CharacterDataHandler = builder.data
        parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declaration
        with self._zip.open(part) as stream:
            parser.Parse(stream.read(part.file_size), True)
        return builder.close()


def _refuse_declaration(*_: object) -> NoReturn:
    raise ValueError("a workbook declares no entity and no attribute")
