"""What people type around a card: a colon or a dash, a bullet, emphasis, the kind beside the definition."""

import html
import re
from collections.abc import Callable
from itertools import dropwhile

from gm.lists.budget import Budget
from gm.lists.rows import Grid, Row, clean, gather
from gm.lists.words.headings import sounds_like_title
from gm.lists.words.parts_of_speech import PartOfSpeech

# Word's own bullets are private-use characters, or an "o" before a tab. "-ette" is a suffix.
_BULLET = re.compile(
    r"^\s*(?:[•‣·→\u25a0-\u27bf\uf000-\uf0ff]|[–—](?!\d)|[-*+>]\s|o\t|[a-z]\)\s"
    r"|\(?\d{1,5} ?[.)°/](?!\d)|\d{1,5} ?[-–]\s)\s*"
)
_DIVIDER = re.compile(r"=>|[:=—]|\s(?:[-–→]|->)(?:\s|$)")
_EMPHASIS = re.compile(r"^(\*{1,2})([^*]+)\1")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?:https?:|[./#])(?:[^\s()]|\([^\s()]*\))*\)")
_MARKED = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)(?=\S)([^*_`]*[^\s*_`])\1(?![\w*])")
_HTML = re.compile(
    r"</(?:[abiup]|em|strong|span|div|font|su[bp]|li)>|<br ?/?>|&#?\w+;|\[sound:", re.IGNORECASE
)
_BREAK = re.compile(r"</?(?:br|div|p|li)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>|\[sound:[^\[\]]*\]", re.IGNORECASE)
_KIND_BESIDE = (
    re.compile(r"[(\[](?P<kind>[^()\[\]]{1,40})[)\]] ?[:,–—-]? ?(?P<rest>.+)"),
    re.compile(r"(?P<kind>[^:–—]{1,40}?)(?: ?:| [-–—]) (?P<rest>.+)"),
    re.compile(
        r"(?P<kind>n\.? ?[mf]\.?(?: ?pl\.)?|adj\.|v\. ?(?:tr|intr|pron)\.|v\.(?= [A-ZÉ])),? (?P<rest>.+)"
    ),
    re.compile(r"(?i)(?P<kind>nom (?:féminin|masculin)[.,]|adjectif\.|verbe\.) (?P<rest>.+)"),
    re.compile(r"(?P<rest>.+) [(\[](?P<kind>[^()\[\]]{2,40})[)\]]\.?"),
    re.compile(r"(?P<rest>.*\S)(?: ?: ?| [-–—] )(?P<kind>[^:–—]{2,40})"),
)


def outside_brackets(text: str) -> str:
    """Returns a text of the same length, with whatever is in brackets blanked."""
    return re.sub(r"\([^()]*\)", lambda found: "_" * len(found[0]), text)


def _halves(line: str) -> list[str]:
    """Splits a line at its first colon or dash, and drops its bullet."""
    line = _BULLET.sub("", line)
    divider = None if line.startswith("#") else _DIVIDER.search(outside_brackets(line[:200]))
    return [line[: divider.start()], line[divider.end() :]] if divider else [line]


def is_typed(line: str) -> bool:
    """Whether a line reads "word: definition", and is not a row in columns that holds a colon."""
    head, *rest = _halves(line)
    word = re.sub(r"\([^()]*\)", "", head).strip()
    return bool(rest) and len(word.split()) <= 8 and not re.search(r'[\t;|]|,\S|^"[^"]*$', word)


def split_typed(text: str, budget: Budget) -> Grid:
    # A hyphen that touches its word is a bullet only if the other cards have one too.
    lines = [line.lstrip() for line in text.split("\n", 50)[:50] if is_typed(line)]
    bulleted = [line[0] == "-" or _BULLET.match(line) for line in dropwhile(sounds_like_title, lines)]
    if len(bulleted) > 1 and all(bulleted) and "suffix" not in text.lower():
        text = re.sub(r"(?m)^ *-(?=[^\W\d])", "", text)
    rows = (_row(number, line) for number, line in enumerate(text.split("\n"), 1) if line)
    return Grid(gather(rows, budget), typed=True)


def _row(number: int, line: str) -> Row:
    # A spreadsheet pads the lines with its separator, and quotes those that hold it.
    line = re.sub(r'^"([^"]+)"$', r"\1", clean(line.lstrip().removeprefix("o\t")).rstrip(";,"))
    halves = _halves(re.sub(r"^([^*]{0,9})\*\*([^*:]+):\*\*", r"\1\2:", line))
    return Row(number, {column: half.strip() for column, half in enumerate(halves) if half.strip()})


def without_markup(text: str) -> str:
    """Strips HTML, and Markdown's links and emphasis."""
    text = _MARKED.sub(r"\2", _LINK.sub(r"\1", text))
    if not _HTML.search(text):
        return text
    plain = _TAG.sub("", _BREAK.sub(" ", text))
    return clean(re.sub(r"&#?\w{1,30};", lambda entity: html.unescape(entity[0]), plain))


def bare_word(text: str) -> str:
    return _EMPHASIS.sub(r"\2", _BULLET.sub("", text)).rstrip(" :")


def split_definition(text: str, find: Callable[[str], PartOfSpeech | None]) -> tuple[str, str]:
    """Splits "n. f. Coquillage" into a definition and a kind."""
    for pattern in _KIND_BESIDE:
        if (found := pattern.fullmatch(text)) and find(found["kind"]):
            return found["rest"], found["kind"]
    return text, ""
