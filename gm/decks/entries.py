"""Lists typed as `word : definition`, one card a line."""

import re
from collections.abc import Iterator

from gm.decks.cards import Card, clean
from gm.decks.headings import is_header
from gm.decks.kinds import named_kind, split_word
from gm.decks.refusals import Place, excerpt
from gm.decks.rows import Row, card_at, gather
from gm.decks.titles import count_titles, is_remark
from gm.phrases import say

# U+F0B7 and U+F0A7 are Word's bullets.
_BULLET = re.compile(
    r"\s*(?:[•◦▪●○■‣·►➢\uf0b7\uf0a7]|[-–—*+>]\s|\(?\d{1,5} ?[.)°/](?!\d)|\d{1,5} [-–]\s|[a-z]\)\s)\s*"
)
_DIVIDER = re.compile(r":|\s(?:[-–—=→]|->|=>)(?:\s|$)")
_BRACKETS = re.compile(r"\([^()]*\)")
_EMPHASIS = re.compile(r"^\*\*([^*]+)\*\*")
_KIND_FIRST = (
    re.compile(r"[(\[]([^()\[\]]{1,40})[)\]] ?[:,–—-]? ?(.+)"),
    re.compile(r"([^:–—]{1,40}?)(?: ?:| [-–—]) (.+)"),
    re.compile(r"(n\. ?[mf]\.(?: ?pl\.)?|adj\.|v\. ?(?:tr|intr|pron)\.|v\.(?= [A-ZÉ])),? (.+)"),
)
_KIND_LAST = re.compile(r"(.+) [(\[]([^()\[\]]{2,40})[)\]]\.?")
_LONGEST_HEAD = 200


def split_entry(line: str) -> tuple[str, str] | None:
    """What comes before the first colon or dash, and what follows."""
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    divider = _DIVIDER.search(line, 0, _LONGEST_HEAD)
    return (line[: divider.start()].strip(), line[divider.end() :].strip()) if divider else None


def is_entry(line: str) -> bool:
    """False for a row of a table whose definition happens to hold a colon."""
    if not (parts := split_entry(line)):
        return False
    word = _BRACKETS.sub("", split_word(parts[0])[0])
    # "coruscant, ante" gives the feminine ending, as dictionaries do.
    word = re.sub(r", -?[a-zéè]{1,5}$", "", word)
    return len(word.split()) <= 6 and not re.search(r'[\t;|,]|^"[^"]*$', word)


def read_entries(text: str) -> list[Card]:
    rows = [row for row in gather(_rows(text)) if not is_remark(row)]
    rows = rows[count_titles(rows) :]
    if rows and is_header(rows[0]):
        del rows[0]
    return [_card(row) for row in rows]


def _rows(text: str) -> Iterator[Row]:
    for number, raw in enumerate(text.split("\n"), 1):
        if raw and (line := clean(raw)):
            parts = split_entry(line)
            whole = not parts or not parts[1] or line.startswith("# ")
            yield Row(Place(number), {0: line} if whole else dict(enumerate(parts or ())))


def _card(row: Row) -> Card:
    head, definition = row.cells[0], row.cells.get(1)
    if definition is None:
        if parts := split_entry(head):
            return card_at(row.place, parts[0], "", "")
        raise row.place.refuse(
            say(
                "“%(text)s” has no colon. Write each card on one line, as “word : definition”.",
                text=excerpt(head),
            )
        )
    if not is_entry(f"{head}:"):
        raise row.place.refuse(
            say(
                "“%(text)s” does not look like one word. Use the same separator on every row.",
                text=excerpt(head),
            )
        )
    word, kind = split_word(_EMPHASIS.sub(r"\1", head))
    if not kind:
        definition, kind = _split_definition(definition)
    return card_at(row.place, word, definition, kind)


def _split_definition(text: str) -> tuple[str, str]:
    """Colours do not count here: "(bleu)" may be part of the meaning."""
    for pattern in _KIND_FIRST:
        if (found := pattern.fullmatch(text)) and named_kind(found[1]):
            return found[2], found[1]
    if (found := _KIND_LAST.fullmatch(text)) and named_kind(found[2]):
        return found[1], found[2]
    return text, ""
