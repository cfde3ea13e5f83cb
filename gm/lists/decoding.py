"""From the bytes of a text file to its text."""

import codecs
import re
from collections import Counter

from gm.i18n.phrases import say
from gm.lists.refusals import bad_deck, other_format

# UTF-32 comes first because its little-endian mark begins like that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE = 100_000
_UTF8_FRENCH = re.compile(rb"\xc3[\xa0\xa7-\xaa]|\xe2\x80\x99")
_DOS_E_ACUTE = re.compile(rb"[A-Za-z]\x82")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")
_ACCENTED = re.compile("(?s)(?=(.[^\x00-\x7f].))")
_OTHER_ALPHABET = re.compile(r"[^\W\x00-\x7f]{5}")
_LETTERS = "àâçéèêëîïôùûüœæ"


def decode(data: bytes) -> str:
    """Bad bytes become U+FFFD, so that the check on cards can name their row."""
    text = data.decode(_encoding(data), "replace")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > 1 + len(sample) // 50:
        raise other_format()
    return text.rstrip("\x00\x1a")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "utf-8" if _UTF8_FRENCH.search(data) else _legacy_encoding(data)
    return "utf-8"


def _legacy_encoding(data: bytes) -> str:
    """The one-byte encoding that gives the most French-looking text; Windows-1252 wins a tie."""
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE]
    candidates = ["cp1252", "mac-roman", "iso8859-15"]
    if _DOS_E_ACUTE.search(sample):
        candidates.append("cp850")
    best = max(candidates, key=lambda encoding: _frenchness(sample.decode(encoding, "replace")))
    text = sample.decode(best, "replace")
    if _OTHER_ALPHABET.search(text) and not _CONTROL.search(text):
        raise bad_deck(say("The encoding of this file is not recognised. Save it as UTF-8."))
    return best


def _frenchness(text: str) -> int:
    return sum(_weight(*found) * count for found, count in Counter(_ACCENTED.findall(f" {text} ")).items())


def _weight(before: str, character: str, after: str) -> int:
    if character in _LETTERS:
        return 2 if before.isalpha() or after.isalpha() or character == "à" else 0
    if character == "’":
        return 2
    if character in _LETTERS.upper():
        return 0 if before.islower() else 1
    if character in "«“•":
        return 0 if before.isalpha() else 1
    if character in "»”…–—°€\u00a0":
        return 0 if before.isalpha() and after.isalpha() else 1
    return -1
