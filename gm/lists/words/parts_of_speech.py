"""The four kinds of card, and the ways people write them."""

import re
from typing import Literal

from gm.text import loose_key

PartOfSpeech = Literal["feminine", "masculine", "adjective", "verb"]

COLOURS: dict[PartOfSpeech, str] = {
    "feminine": "pink",
    "masculine": "blue",
    "adjective": "green",
    "verb": "yellow",
}

# The patterns apply to loose keys, where "n. f. pl." is "nfpl".
_NOUN = "(?:n|nom|noms|nomcommun|nc|noun|nouns|s|subst|substantif)?"
_NUMBER = "(?:s|sing|singulier|pl|plur|pluriels?|plural|inv|invar|invariable)?"
_FEMININE = "(?:f|fem|feminins?|feminine)"
_MASCULINE = "(?:m|masc|masculins?|masculine)"
_VOICE = "(?:t|i|int|(?:in)?tr(?:ans(?:itif|itive)?)?|pr|pron|pronominal|ind|dir|impers|et)"
_GROUP = "(?:(?:du)?(?:[123](?:er|e|eme)|premier|deuxieme|troisieme)(?:gr|groupe))?"
_NAMES: dict[PartOfSpeech, re.Pattern[str]] = {
    "feminine": re.compile(f"{_NOUN}{_FEMININE}{_NOUN}{_NUMBER}"),
    "masculine": re.compile(f"{_NOUN}{_MASCULINE}{_NOUN}{_NUMBER}"),
    "adjective": re.compile(
        f"(?:adj|adjectifs?|adjective)(?:qual|qualificatif)?(?:{_FEMININE}|{_MASCULINE})?{_NUMBER}"
    ),
    "verb": re.compile(f"(?:v|vb|verbe?s?){_VOICE}{{0,3}}{_GROUP}"),
}
_COLOUR_NAMES: dict[str, PartOfSpeech] = {
    **{colour: kind for kind, colour in COLOURS.items()},
    "rose": "feminine",
    "bleu": "masculine",
    "bleue": "masculine",
    "vert": "adjective",
    "verte": "adjective",
    "jaune": "verb",
}
# Real parts of speech that have no colour in the box.
_COLOURLESS = re.compile(
    f"(?:n|noms?|nouns?|subst|substantif)(?:commun|propre|mf|fm|m(?:et|ou)f)?{_NUMBER}|adv|adverbe?s?|"
    "interj(?:ection)?|prep(?:osition)?|conj(?:onction|unction)?|pron(?:om|oun)?|det(?:erminant)?|"
    "loc(?:ution)?(?:(?:adv|verb|adj|nom)[a-z]{0,6})?|expr(?:ession)?|onomatopee|participe(?:passe)?|"
    "prefixe?|suffixe?|num(?:er|eral)?|art(?:icle)?"
)
_LONGEST = 40
_BRACKETED = re.compile(r"(.*\S) ?[(\[]([^()\[\]]{1,40})[)\]]\.?")
# Outside brackets a lone letter needs its dot, or "vitamine F" would lose it.
_ABBREVIATED = re.compile(r"(.*?[^\s,]),? ((?:n|v|adj)\.[a-z. ]{0,20}|n[mf]|adj)", re.IGNORECASE)


def named_kind(text: str) -> PartOfSpeech | None:
    """Returns the kind that a grammatical name or abbreviation stands for."""
    key = loose_key(text) if len(text) <= _LONGEST else ""
    return next((kind for kind, pattern in _NAMES.items() if pattern.fullmatch(key)), None)


def find_kind(text: str) -> PartOfSpeech | None:
    """Returns the kind that a name or a card colour stands for, alone or as in "verbe (jaune)"."""
    if len(text) > _LONGEST:
        return None
    if kind := named_kind(text) or _coloured(text):
        return kind
    kinds = {named_kind(part) or _coloured(part) for part in re.split(r"[(\[/,]| [-–] ", text)}
    return kinds.pop() if len(kinds) == 1 else None


def is_part_of_speech(text: str) -> bool:
    """Whether a text names one of the four kinds, or another such as "adverbe"."""
    return bool(find_kind(text) or (len(text) <= _LONGEST and _COLOURLESS.fullmatch(loose_key(text))))


def _coloured(text: str) -> PartOfSpeech | None:
    return _COLOUR_NAMES.get(re.sub("^cartes?|(?:card)?s?$", "", loose_key(text)))


def split_word(text: str) -> tuple[str, str]:
    """Splits "troche (n. f.)" into a word and a kind; "gausser (se)" is all word."""
    if len(text) <= 200:
        word, _, tail = text.rpartition(",")
        if word and named_kind(tail):
            return word.strip(), tail
        for pattern in (_BRACKETED, _ABBREVIATED):
            if (found := pattern.fullmatch(text)) and is_part_of_speech(found[2]):
                return found[1].rstrip(", "), found[2]
    return text, ""
