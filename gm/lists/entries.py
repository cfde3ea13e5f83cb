"""Lists typed as `word : definition`, one card a line."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from gm.i18n.phrases import say
from gm.lists.cards import Card, clean
from gm.lists.headings import is_header
from gm.lists.kinds import Kind, find_kind, named_kind, split_word
from gm.lists.refusals import Place, excerpt, no_definition, not_one_word
from gm.lists.rows import Row, card_at, gather
from gm.lists.titles import count_titles, is_remark
from gm.text import loose_key

# Word's own bullets are private-use characters, or an "o" before a tab.
_BULLET = re.compile(
    r"\s*(?:[•‣·→\u25a0-\u27bf\uf000-\uf0ff]|[-–—](?!\d)|[*+>]\s|o\t|[a-z]\)\s"
    r"|\(?\d{1,5} ?[.)°/](?!\d)|\d{1,5} ?[-–]\s)\s*"
)
_DIVIDER = re.compile(r"=>|[:=—]|\s(?:[-–→]|->)(?:\s|$)")
_BRACKETS = re.compile(r"\([^()]*\)")
_EMPHASIS = re.compile(r"^(\*{1,2})([^*]+)\1")
_BOLD_COLON = re.compile(r"\*\*([^*:]+):\*\*")
_QUOTED_LINE = re.compile(r'^"([^"]*)"$')
_LABEL = re.compile("mot|word|definition|nature|ex|exemples?|examples?|synonymes?|contraires?")
_KIND_FIRST = (
    re.compile(r"[(\[]([^()\[\]]{1,40})[)\]] ?[:,–—-]? ?(.+)"),
    re.compile(r"([^:–—]{1,40}?)(?: ?:| [-–—]) (.+)"),
    re.compile(r"(n\.? ?[mf]\.?(?: ?pl\.)?|adj\.|v\. ?(?:tr|intr|pron)\.|v\.(?= [A-ZÉ])),? (.+)"),
    re.compile(r"(nom (?:féminin|masculin)[.,]|adjectif\.|verbe\.) (.+)", re.IGNORECASE),
)
_KIND_LAST = (
    re.compile(r"(.+) [(\[]([^()\[\]]{2,40})[)\]]\.?"),
    re.compile(r"(.*\S)(?: ?: ?| [-–—] )([^:–—]{2,40})"),
)
_LONGEST_HEAD = 200


def split_entry(line: str) -> tuple[str, str] | None:
    """What comes before the first colon or dash, and what follows."""
    line = _unbulleted(line)
    divider = _DIVIDER.search(line, 0, _LONGEST_HEAD)
    return (line[: divider.start()].strip(), line[divider.end() :].strip()) if divider else None


def _unbulleted(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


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
    labels = Counter(key for row in rows if _LABEL.fullmatch(key := loose_key(row.cells[0][:40])))
    for row in rows:
        _check(row, labels)
    # Alone, "(bleu)" may be part of the meaning. On every line it is the colour of the card.
    coloured = len(rows) > 1 and all(_split_definition(row.cells[1], find_kind)[1] for row in rows)
    find = find_kind if coloured else named_kind
    return [typed_card(row.place, row.cells[0], row.cells[1], find=find) for row in rows]


def typed_card(
    place: Place, word: str, definition: str, kind: str = "", find: Callable[[str], Kind | None] = named_kind
) -> Card:
    """Without its bullet or emphasis. Failing `kind`, one may be written beside the word or definition."""
    word, beside = split_word(_EMPHASIS.sub(r"\2", _unbulleted(word)).rstrip(" :"))
    if not (kind := kind or beside):
        definition, kind = _split_definition(definition, find)
    return card_at(place, word, definition, kind)


def _rows(text: str) -> Iterator[Row]:
    for number, raw in enumerate(text.split("\n"), 1):
        if raw and (line := clean(raw.lstrip().removeprefix("o\t"))):
            # A spreadsheet quotes the lines that hold its separator.
            line = _BOLD_COLON.sub(r"\1:", _QUOTED_LINE.sub(r"\1", line) or line, count=1)
            parts = split_entry(line)
            whole = not parts or not parts[1] or line.startswith("#")
            yield Row(Place(number), {0: line} if whole else dict(enumerate(parts or ())))


def _check(row: Row, labels: Counter[str]) -> None:
    head = row.cells[0]
    if len(row.cells) == 1:
        if parts := split_entry(head):
            raise row.place.refuse(no_definition(parts[0]))
        raise row.place.refuse(
            say(
                "“%(text)s” has no colon. Write each card on one line, as “word : definition”.",
                text=excerpt(head),
            )
        )
    if not is_entry(f"{head}:"):
        raise not_one_word(row.place, head)
    if labels[loose_key(head)] > 1:
        raise row.place.refuse(
            say(
                "“%(text)s” starts several lines. Write each card on one line, as “word : definition”.",
                text=head,
            )
        )


def _split_definition(text: str, find: Callable[[str], Kind | None]) -> tuple[str, str]:
    for pattern in _KIND_FIRST:
        if (found := pattern.fullmatch(text)) and find(found[1]):
            return found[2], found[1]
    for pattern in _KIND_LAST:
        if (found := pattern.fullmatch(text)) and find(found[2]):
            return found[1], found[2]
    return text, ""
