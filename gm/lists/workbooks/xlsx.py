"""Excel's workbooks since 2007 (ECMA-376)."""

import posixpath
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from gm.lists.workbooks.archive import Archive
from gm.lists.workbooks.cells import Cell, Merge, Numbers, Sheet, boolean

_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,9})")
_ESCAPE = re.compile("_x(00[0-9A-Fa-f]{2})_")


def sheets(archive: Archive) -> Iterator[Sheet]:
    path = next(path for kind, path in _links(archive, "").values() if kind == "officeDocument")
    book, links = archive.tree(path), _links(archive, path)
    paths = {kind: path for kind, path in links.values() if path in archive}
    strings, styles = (
        archive.tree(paths[kind]) if kind in paths else Element(kind) for kind in ("sharedStrings", "styles")
    )
    texts = [_text(string) for string in strings.iterfind("si")]
    numbers = Numbers(
        {int(code.attrib["numFmtId"]): code.get("formatCode", "") for code in styles.iterfind("numFmts/*")},
        [int(style.get("numFmtId", 0)) for style in styles.iterfind("cellXfs/xf")],
        from_1904=any(options.get("date1904") in ("1", "true") for options in book.iterfind("workbookPr")),
    )
    for sheet in book.iterfind("sheets/sheet"):
        kind, path = next(links[key] for name, key in sheet.items() if name.endswith(":id"))
        if kind == "worksheet" and sheet.get("state", "visible") == "visible":
            yield sheet.attrib["name"], _content(archive.tree(path), texts, numbers)


def _links(archive: Archive, path: str) -> dict[str, tuple[str, str]]:
    """Returns the kind and the path of each part that a part links to, by id."""
    folder, name = posixpath.split(path)
    return {
        link.attrib["Id"]: (
            posixpath.basename(link.attrib["Type"]),
            posixpath.normpath(posixpath.join(folder[:200], link.attrib["Target"])).lstrip("/"),
        )
        for link in archive.tree(posixpath.join(folder, "_rels", f"{name}.rels"))
    }


def _text(string: Element) -> str:
    text = "".join(run.text or "" for run in (*string.iterfind("t"), *string.iterfind("r/t")))
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)


def _position(reference: str) -> tuple[int, int]:
    if not (found := _REFERENCE.fullmatch(reference.upper())):
        raise ValueError("not a cell's reference")
    column = sum((ord(letter) - 64) * 26**rank for rank, letter in enumerate(reversed(found[1])))
    return int(found[2]) - 1, column - 1


def _content(sheet: Element, texts: list[str], numbers: Numbers) -> Iterator[Cell | Merge]:
    row = -1
    for line in sheet.iterfind("sheetData/row"):
        # A row or a cell with no reference follows the one before.
        row, column = int(line.get("r", row + 2)) - 1, -1
        for cell in line.findall("c"):
            row, column = _position(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            kind, value = cell.get("t", "n"), cell.findtext("v")
            if (inline := cell.find("is")) is not None:
                yield Cell(row, column, _text(inline))
            elif not value or kind == "e":
                continue
            elif kind == "n":
                yield numbers.cell(row, column, int(cell.get("s") or 0), float(value))
            elif kind == "b":
                yield boolean(row, column, value != "0")
            else:
                yield Cell(row, column, texts[int(value)] if kind == "s" else value, converted=kind == "d")
    for merge in sheet.iterfind("mergeCells/mergeCell"):
        first, _, last = merge.attrib["ref"].partition(":")
        top, column = _position(first)
        yield Merge(top, _position(last or first)[0], column)
