"""The container of an xls workbook: a small file system of chained sectors (MS-CFB)."""

from collections.abc import Iterator, Sequence
from struct import iter_unpack, unpack_from

# Higher numbers end a chain or mark a free sector.
_LAST_SECTOR = 0xFFFFFFFA
_ENTRY = "<64sHB49xII4x"
_STREAM = 2
_MINI_SECTOR = 64


class CompoundFile:
    def __init__(self, data: bytes) -> None:
        shift, directory, self._mini_below, mini_table, more_tables = unpack_from("<30xH16xI4xII4xI", data)
        self._sectors = _cut(data, {9: 512, 12: 4096}[shift])[1:]
        tables = list(unpack_from("<109I", data, 76))
        # One table describes 128 sectors or more, so any beyond these describe nothing.
        needed = len(self._sectors) // 128 + 1
        while len(tables) < needed and more_tables <= _LAST_SECTOR:
            *numbers, more_tables = _numbers(self._sectors[more_tables].ljust(512, b"\xff"))
            tables += numbers
        self._next = _numbers(b"".join(self._sectors[n] for n in tables[:needed] if n <= _LAST_SECTOR))
        entries = list(iter_unpack(_ENTRY, self._read(directory)))
        self._mini_table, self._mini_stream = mini_table, entries[0][3]
        # Of two streams with one name, the later belongs to an embedded document.
        self._streams = {
            name[: length - 2].decode("utf-16-le", "replace").lower(): (start, size)
            for name, length, kind, start, size in reversed(entries)
            if kind == _STREAM
        }

    def __contains__(self, name: str) -> bool:
        return name in self._streams

    def stream(self, name: str) -> bytes:
        start, size = self._streams[name]
        if size >= self._mini_below:
            return self._read(start)[:size]
        sectors = _cut(self._read(self._mini_stream), _MINI_SECTOR)
        return b"".join(self._chain(start, _numbers(self._read(self._mini_table)), sectors))[:size]

    def _read(self, start: int) -> bytes:
        return b"".join(self._chain(start, self._next, self._sectors))

    def _chain(self, sector: int, following: Sequence[int], sectors: Sequence[bytes]) -> Iterator[bytes]:
        # A chain with more links than the file has sectors is a loop.
        for _ in range(len(sectors) + 1):
            if sector > _LAST_SECTOR:
                return
            yield sectors[sector]
            sector = following[sector]
        raise ValueError("the sectors form a loop")


def _cut(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


def _numbers(data: bytes) -> tuple[int, ...]:
    return unpack_from(f"<{len(data) // 4}I", data)
