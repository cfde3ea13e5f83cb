"""Excel's workbooks from 1995 to 2003 (MS-XLS): a stream of records."""

from collections.abc import Iterator
from dataclasses import dataclass
from struct import calcsize, pack, unpack, unpack_from
from typing import Any

from gm.lists.budget import SEEN, Budget
from gm.lists.workbooks.cells import Cell, Merge, Numbers, Sheet, boolean, has_password
from gm.lists.workbooks.compound_file import CompoundFile

_BOF, _EOF, _CONTINUE = 0x809, 0x0A, 0x3C
_FILEPASS, _CODEPAGE, _DATE1904, _FORMAT, _XF, _SHEET, _SST = 0x2F, 0x42, 0x22, 0x41E, 0xE0, 0x85, 0xFC
_LABELSST, _LABEL, _RSTRING, _NUMBER, _RK, _MULRK = 0xFD, 0x204, 0xD6, 0x203, 0x27E, 0xBD
_BOOLERR, _FORMULA, _STRING, _MERGECELLS = 0x205, 0x06, 0x207, 0xE5
_EXCEL_97 = 0x600


@dataclass(slots=True)
class _Record:
    kind: int
    # Its own data, then that of the records that continue it.
    pieces: list[bytes]
    piece: int = 0
    offset: int = 0

    def left(self) -> int:
        return len(self.pieces[self.piece]) - self.offset

    def ended(self) -> bool:
        return not self.left() and self.piece + 1 == len(self.pieces)

    def take(self, size: int) -> bytes:
        taken = bytearray()
        while len(taken) < size:
            if not self.left():
                self.piece, self.offset = self.piece + 1, 0
            part = self.pieces[self.piece][self.offset : self.offset + size - len(taken)]
            self.offset += len(part)
            taken += part
        return bytes(taken)

    def read(self, layout: str) -> tuple[Any, ...]:
        return unpack(f"<{layout}", self.take(calcsize(f"<{layout}")))

    def text(self, length_layout: str, encoding: str | None) -> str:
        """Reads a string: in `encoding` for Excel 95, else in Unicode."""
        (length,) = self.read(length_layout)
        if encoding:
            return self.take(length).decode(encoding, "replace")
        (flags,) = self.read("B")
        formatting = 4 * self.read("H")[0] if flags & 8 else 0
        phonetics = self.read("I")[0] if flags & 4 else 0
        units = bytearray()
        while missing := length - len(units) // 2:
            # Each piece says again whether its characters take one byte or two.
            if not self.left():
                (flags,) = self.read("B")
            elif flags & 1:
                units += self.take(2 * min(missing, max(self.left() // 2, 1)))
            else:
                units += self.take(min(missing, self.left())).decode("latin-1").encode("utf-16-le")
        self.take(formatting + phonetics)
        return units.decode("utf-16-le", "replace")


def sheets(data: bytes, budget: Budget) -> Iterator[Sheet]:
    file = CompoundFile(data)
    if "encryptedpackage" in file:
        raise has_password()
    stream = file.stream("workbook" if "workbook" in file else "book")
    encoding = None if unpack_from("<H", stream, 4)[0] == _EXCEL_97 else "cp1252"
    codes, styles, texts, starts, from_1904 = {}, [], [], [], False
    for record in _records(stream, 0, budget):
        if record.kind == _FILEPASS:
            raise has_password()
        if record.kind == _CODEPAGE and encoding:
            (page,) = record.read("H")
            encoding = {10000: "mac-roman", 32768: "mac-roman", 32769: "cp1252"}.get(page, f"cp{page}")
        elif record.kind == _DATE1904:
            from_1904 = record.read("H") == (1,)
        elif record.kind == _FORMAT:
            (key,) = record.read("H")
            codes[key] = record.text("B" if encoding else "H", encoding)
        elif record.kind == _XF:
            styles.append(record.read("2xH")[0])
        elif record.kind == _SHEET:
            start, hidden, kind = record.read("IBB")
            if not hidden & 3 and kind == 0:
                starts.append((record.text("B", encoding), start))
        elif record.kind == _SST:
            for _ in range(record.read("4xI")[0]):
                if record.ended():
                    break
                budget.spend(SEEN)
                texts.append(record.text("H", None))
    numbers = Numbers(codes, styles, from_1904)
    for name, start in starts:
        yield name, _content(_records(stream, start, budget), texts, numbers, encoding, budget)


def _records(stream: bytes, offset: int, budget: Budget) -> Iterator[_Record]:
    """Yields the records of the section that starts at `offset`, without those of the charts in it."""
    depth, record = 0, _Record(0, [])
    while True:
        budget.spend(SEEN)
        kind, size = unpack_from("<HH", stream, offset)
        data, offset = stream[offset + 4 : offset + 4 + size], offset + 4 + size
        if kind == _CONTINUE:
            record.pieces.append(data)
            continue
        if depth == 1:
            yield record
        depth += (kind == _BOF) - (kind == _EOF)
        if depth <= 0:
            return
        record = _Record(kind, [data])


def _content(
    records: Iterator[_Record], texts: list[str], numbers: Numbers, encoding: str | None, budget: Budget
) -> Iterator[Cell | Merge]:
    row = column = 0
    for record in records:
        if record.kind == _LABELSST:
            row, column, index = record.read("HH2xI")
            yield Cell(row, column, texts[index])
        elif record.kind in (_LABEL, _RSTRING):
            row, column = record.read("HH2x")
            yield Cell(row, column, record.text("H", encoding))
        elif record.kind in (_RK, _MULRK):
            row, first = record.read("HH")
            for column in range(first, first + record.left() // 6):
                budget.spend(SEEN)
                style, packed = record.read("Hi")
                yield numbers.cell(row, column, style, _unpacked(packed))
        elif record.kind == _BOOLERR:
            row, column, value, error = record.read("HH2xBB")
            if not error:
                yield boolean(row, column, bool(value))
        elif record.kind in (_NUMBER, _FORMULA):
            row, column, style, result = record.read("HHH8s")
            if result[6:] != b"\xff\xff":
                yield numbers.cell(row, column, style, unpack("<d", result)[0])
            elif result[0] == 1:
                yield boolean(row, column, bool(result[2]))
        elif record.kind == _STRING:
            # The result of the formula just before.
            yield Cell(row, column, record.text("H", encoding))
        elif record.kind == _MERGECELLS:
            for _ in range(record.read("H")[0]):
                budget.spend(SEEN)
                yield Merge(*record.read("HHH2x"))


def _unpacked(packed: int) -> float:
    """Returns a number stored in 30 bits: an integer or the top of a float, perhaps in hundredths."""
    number: float = packed >> 2 if packed & 2 else unpack("<d", pack("<4xi", packed & ~3))[0]
    return number / 100 if packed & 1 else number
