"""Workbooks are read as another library reads them, and none can cost more than the budget."""

import datetime
import io
import struct
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from gm import limits
from gm.lists import read_deck
from gm.lists.budget import Budget
from gm.lists.workbooks import worksheets
from tests.fuzzing import seeded
from tests.lists.test_word_lists import EXPECTED, ROWS, SHEET, parts_of, patched, refusal, workbook, zipped

HERE = Path(__file__).parent
ODS = (HERE / "as-saved/deck-workbook.ods").read_bytes()
XLS = (HERE / "as-saved/deck-workbook.xls").read_bytes()
END = 0xFFFFFFFE


def cells(data):
    return {
        (name, row.number, column): "converted" if column in row.converted else text
        for name, rows in worksheets(data, Budget())
        for row in rows
        for column, text in row.cells.items()
    }


def cells_by_calamine(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    written = {str: str.strip, float: "{:.15g}".format, int: str}
    return {
        (name, number, column): written.get(type(value), lambda _: "converted")(value)
        for name in book.sheet_names
        for number, row in enumerate(book.get_sheet_by_name(name).to_python(skip_empty_area=False), 1)
        for column, value in enumerate(row)
        if value != ""
    }


def ods(rows):
    parts = parts_of(ODS)
    first = b"<table:table-row "
    return zipped({**parts, "content.xml": parts["content.xml"].replace(first, rows.encode() + first, 1)})


def ods_row(text, down=1, across=1):
    return (
        f'<table:table-row table:number-rows-repeated="{down}">'
        f'<table:table-cell table:number-columns-repeated="{across}"><text:p>{text}</text:p>'
        "</table:table-cell></table:table-row>"
    )


def record(kind, layout="", *values, then=b""):
    data = struct.pack(f"<{layout}", *values) + then
    return struct.pack("<HH", kind, len(data)) + data


def xls(content, shared=b"", sheets=1):
    """An Excel 97 file whose sheets all have the records in `content`."""
    start, end = record(0x809, "HH12x", 0x600, 5), record(0x0A)
    styles = record(0xE0, "HH16x", 0, 0) + record(0xE0, "HH16x", 0, 14)
    offset = len(start + styles + shared + end) + 13 * sheets
    names = record(0x85, "IHBB", offset, 0, 1, 0, then=b"A") * sheets
    stream = start + styles + names + shared + end + record(0x809, "HH12x", 0x600, 16) + content + end
    count = max(len(stream) // 512 + 1, 8)
    assert count < 126
    header = XLS[:44] + struct.pack("<II4xIIIII", 1, 1, 4096, END, 0, END, 0) + bytes(4) + b"\xff" * 432
    table = struct.pack(f"<{count + 2}I", END - 1, END, *range(3, count + 2), END).ljust(512, b"\xff")
    entries = b"".join(
        struct.pack("<64sHB49xII4x", name.encode("utf-16-le"), 2 * len(name) + 2, kind, first, size)
        for name, kind, first, size in [("Root Entry", 5, END, 0), ("Workbook", 2, 2, 512 * count)]
    )
    return header + table + entries.ljust(512, b"\0") + stream.ljust(512 * count, b"\0")


@pytest.mark.parametrize("data", [ODS, XLS, (HERE / "one-list/workbook.xlsx").read_bytes()], ids=len)
def test_saved_workbooks_read_as_calamine_reads_them(data):
    assert cells(data) == cells_by_calamine(data) != {}


values = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-9999, 9999),
    st.floats(-1e6, 1e6),
    st.dates(datetime.date(1950, 1, 1), datetime.date(2050, 1, 1)),
    st.text("aé<&'œ🦊_", min_size=1, max_size=5),
)


@seeded(25)
@given(st.lists(st.lists(values, max_size=30), max_size=4))
def test_any_xlsx_reads_as_calamine_reads_it(rows):
    data = workbook(A=rows, B=rows[::-1])
    assert cells(data) == cells_by_calamine(data)


def test_xls_strings_across_records_numbers_dates_and_formulas():
    shared = record(0xFC, "IIHB", 2, 2, 4, 0, then=b"ab") + record(
        0x3C, then=b"\1" + "œu".encode("utf-16-le") + struct.pack("<HBH", 2, 8, 1) + b"ru" + bytes(4)
    )
    content = [
        record(0xFD, "HHHI", 0, 0, 0, 0),
        record(0xFD, "HHHI", 0, 1, 0, 1),
        record(0xBD, "HHHiHiH", 1, 0, 0, -7 << 2 | 2, 0, 150 << 2 | 3, 1),
        record(0x203, "HHHd", 2, 0, 1, 42400.0),
        record(0x06, "HHH6xH6xH", 2, 1, 0, 0xFFFF, 0),
        record(0x207, "HB", 3, 0, then=b"\xe9t\xe9"),
    ]
    data = xls(b"".join(content), shared)
    assert list(cells(data).values()) == ["abœu", "ru", "-7", "1.5", "converted", "été"]


@pytest.mark.parametrize("path", sorted((HERE / "oversized").iterdir()), ids=lambda path: path.name)
def test_far_cells_cost_nothing(path):
    tracemalloc.start()
    try:
        found = cells(path.read_bytes())
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "Définition" in found.values() and peak < 5 * limits.MB


def test_a_far_cell_is_one_more_row():
    far = patched(workbook(A=[*ROWS, ["perdu"]]), b'r="A5"', b'r="XFD1048576"')
    assert refusal(far).startswith("Sheet “A”, row 1048576:")
    assert read_deck(ods(ods_row("", down=10**6, across=16_384))) == read_deck(ODS)


@pytest.mark.parametrize("declared", [b"A1:A1", b"A1:XFD1048576"])
def test_declared_dimensions_are_ignored(declared):
    assert read_deck(patched(workbook(A=ROWS), b"A1:C4", declared)) == EXPECTED


def with_sheet(xml):
    return zipped({**parts_of(workbook(A=ROWS)), SHEET: xml})


def recompressed(data, method):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in parts_of(data).items():
            archive.writestr(name, content)
    return out.getvalue()


LABEL = record(0x204, "HHHHB", 0, 0, 0, 1, 0, then=b"a")
COSTLY = {
    "columns": (lambda: workbook(A=[["a"] * 201]), "More than 200 columns"),
    "rows": (lambda: ods(ods_row("a", down=40_001)), "More than 40000 rows"),
    "cells": (lambda: ods(ods_row("a", down=1001, across=200)), "More than 200000 cells"),
    "repeats": (lambda: ods(ods_row("a", down=10**9, across=10**9)), "more than 400000 rows, cells"),
    "long text repeated": (lambda: ods(ods_row("a" * 100_000, across=9000)), "5 MB of text"),
    "unzipped": (lambda: with_sheet(b" " * limits.DECK_BYTES), "Once unzipped"),
    "elements": (lambda: with_sheet(b"<a>" + b"<b/>" * 400_000), "more than 400000 rows, cells"),
    "gap in a lone column": (
        lambda: patched(workbook(A=[["a"]]), b'r="A1"', b'r="A999999999"'),
        "more than 400000 rows, cells",
    ),
    "sheets": (lambda: xls(LABEL, sheets=101), "more than 100 sheets"),
    "one sheet many times": (lambda: xls(record(1) * 9000, sheets=99), "more than 400000 rows, cells"),
    "merges": (
        lambda: xls(
            LABEL
            + record(0x27E, "HHHi", 65535, 1, 0, 6)
            + record(0xE5, "H", 1000, then=struct.pack("<4H", 0, 65535, 0, 0) * 1000)
        ),
        "more than 400000 rows, cells",
    ),
    "nesting": (lambda: with_sheet(b"<a>" * 33 + b"</a>" * 33), "damaged"),
    "entities": (lambda: with_sheet(b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "damaged"),
    "bzip2": (lambda: recompressed(ODS, zipfile.ZIP_BZIP2), "damaged"),
    "sectors in a loop": (
        lambda: xls(LABEL).replace(struct.pack("<II", 9, END), bytes([2, 0, 0, 0]) * 2),
        "damaged",
    ),
    "password": (lambda: xls(LABEL, shared=record(0x2F)), "has a password"),
}


@pytest.mark.parametrize("name", COSTLY)
def test_a_refusal_names_the_limit_that_was_passed(name):
    make, cause = COSTLY[name]
    assert cause in refusal(make())
