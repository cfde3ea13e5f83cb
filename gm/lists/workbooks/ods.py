"""LibreOffice's workbooks (OpenDocument)."""

from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element

from gm.lists.budget import SEEN, Budget
from gm.lists.workbooks.archive import Archive
from gm.lists.workbooks.cells import Cell, Merge, Sheet, has_password

MANIFEST = "META-INF/manifest.xml"


def sheets(archive: Archive, budget: Budget) -> Iterator[Sheet]:
    if archive.tree(MANIFEST).find("*/encryption-data") is not None:
        raise has_password()
    content = archive.tree("content.xml")
    hidden = {
        style.get("style:name")
        for style in content.iterfind("automatic-styles/style")
        if any(properties.get("table:display") == "false" for properties in style)
    }
    if (book := content.find("body/spreadsheet")) is None:
        raise ValueError("another kind of document")
    for table in book.iterfind("table"):
        if table.get("table:style-name", "") not in hidden:
            yield table.get("table:name", ""), _content(table, budget)


def _content(table: Element, budget: Budget) -> Iterator[Cell | Merge]:
    rows = range(0)
    for line in _lines(table):
        rows, columns = range(rows.stop, rows.stop + _count(line, "rows-repeated")), range(0)
        for cell in line:
            columns = range(columns.stop, columns.stop + _count(cell, "columns-repeated"))
            if cell.get("calcext:value-type") == "error" or not (text := _value(cell)):
                continue
            budget.spend(SEEN, len(rows) * len(columns) - 1)
            converted = cell.get("office:value-type") in ("date", "time", "boolean")
            yield from (Cell(row, column, text, converted) for row, column in product(rows, columns))
            if (height := _count(cell, "rows-spanned")) > 1:
                yield Merge(rows.start, rows.start + height - 1, columns.start)


def _lines(group: Element) -> Iterator[Element]:
    for child in group:
        if child.tag == "table-row":
            yield child
        elif child.tag in ("table-rows", "table-header-rows", "table-row-group"):
            yield from _lines(child)


def _count(element: Element, what: str) -> int:
    return max(int(element.get(f"table:number-{what}", "1")[:12]), 1)


def _value(cell: Element) -> str:
    if number := cell.get("office:value"):
        return f"{float(number):.15g}"
    written = cell.get("office:date-value") or cell.get("office:string-value")
    return written or " ".join(map(_text, cell.findall("p"))).strip()


def _text(element: Element) -> str:
    if element.tag in ("s", "tab", "line-break"):
        return " "
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
