"""French drops the e of "de" before a vowel, which a catalogue cannot foresee for a name."""

import re
from collections.abc import Mapping
from gettext import NullTranslations

from gm.text import loose_key

_BEFORE_A_VALUE = re.compile(r"\b([dD])e (?=%\((\w+)\)s)")


def elided(text: str, values: Mapping[str, object], words: NullTranslations) -> str:
    """Returns a translated text ready for its values: "de Marc", but "d’Anne". H and Y may go either way."""
    if "e %(" not in text or words.info().get("language") != "fr":
        return text

    def joint(match: re.Match[str]) -> str:
        vowel = loose_key(str(values[match[2]])[:1]).startswith(tuple("aeiou"))
        return f"{match[1]}’" if vowel else match[0]

    return _BEFORE_A_VALUE.sub(joint, text)
