"""Reading a deck, whole or not at all."""

from gm import limits
from gm.i18n.phrases import say
from gm.lists.cards import Card
from gm.lists.decoding import decode
from gm.lists.plain import read_text
from gm.lists.refusals import bad_deck, no_cards, other_format, too_large, too_many_cards
from gm.lists.sheets import read_sheets

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_BINARY = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a")


def read_deck(data: bytes) -> list[Card]:
    if len(data) > limits.DECK_BYTES:
        raise too_large()
    if data.startswith(_ZIP):
        # openpyxl is slow to import, and most runs never see a workbook.
        from gm.lists.workbook import load_sheets

        return _counted(read_sheets(load_sheets(data)))
    if data.startswith(_OLD_OFFICE):
        raise bad_deck(
            say("Old .xls files and workbooks with a password cannot be read. Save the list as .xlsx or CSV.")
        )
    if data.startswith(b"%PDF"):
        raise bad_deck(say("PDF files cannot be read. Copy the list and paste it instead."))
    if data.startswith(_OTHER_BINARY):
        raise other_format()
    return _counted(read_text(decode(data)))


def read_pasted(text: str) -> list[Card]:
    if len(text.encode(errors="replace")) > limits.DECK_BYTES:
        raise too_large()
    return _counted(read_text(text))


def _counted(cards: list[Card]) -> list[Card]:
    if not cards:
        raise no_cards()
    if len(cards) > limits.DECK_CARDS:
        raise too_many_cards()
    return cards
