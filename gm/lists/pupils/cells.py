"""What one cell of a class list holds: a name, a surname beside it, a detail or a label."""

import re

from gm.text import name_key

# A school year or a class: "CM1", "6e B", "4B".
LEVEL = r"(?:(?:[PMG]S|CP|C[EM] ?[12]|[3-6] ?(?:e|[eè]me|°))[A-H\d]?|[3-6][A-H])"
SEXES = r"(?i:(?:les |the )?(?:filles?|gar[cç]ons?|girls?|boys?))"

_MONTH = (
    "(?:janv(?:ier)?|f[ée]vr?(?:ier)?|mars|avr(?:il)?|mai|juin|juil(?:let)?|ao[uû]t|sept?(?:emb[re]{2})?"
    "|oct(?:ob[re]{2})?|nov(?:emb[re]{2})?|d[ée]c(?:emb[re]{2})?"
    r"|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?)\b\.?"
)
_DAY = r"\d{1,2}(?:er|st|nd|rd|th)?"
# "12 June" may be the twelfth pupil, so a month with a capital needs its year.
_DATE = re.compile(
    rf"(?:^|[ (]+)(?:n[ée]\S* le |born (?:on )?)?(?:{_DAY}[ -]{_MONTH}"
    rf"|(?i:{_DAY}[ -]{_MONTH}[ -]\d{{2}}(?:\d\d)?|{_MONTH} {_DAY},? \d{{4}})\b(?![/.-]\d)).*"
)
_BULLET = re.compile(r"^(?:\d{1,3} ?[-.)]? |\d{1,3}[.)]|[-–•*] )\s*(?=\S)")
# After a name, only a lone number belongs to it, as in "Léa 2".
_DETAIL = re.compile(
    rf"(?:^|[ (]+)(?:n[ée]\S* (?:le|en)\b|born\b|\d(?!\d?\)?$)|\S+@|{LEVEL}\b).*",
)
_NO_NAME = re.compile(rf"[\d\s.,:/%+=_*-]+|{SEXES}(?:[ :(]+\d*\)?)?")
_MARK = re.compile(r"[fmghx]|f[ée]minin|masculin|(?:fe)?male|oui|non|yes|no|\S*\d\S*", re.IGNORECASE)
_TEACHER = re.compile(r"(?:M\.|Mme|Mr|Mrs|Ms|Madame|Monsieur)\.? ")
_CAPITALS = re.compile(r"[A-ZÀ-ÖØ-ÞŒŸĀ]{2}")
# What stands for a space in "Léa.Martin" and "lea_martin", unlike the dots of "J.-P." and "M.A.".
_JOINT = re.compile(r"(?<=[^\W\d_]{2})[._/]+ ?(?=[^\W\d_])")
# More than a first name, though it cannot be cut in two: "L.Martin", "LéaMartin", "Tom0302".
_EXTRA = re.compile(r"[._/] ?[^\W\d_]{2}|[a-zß-ÿ]{2}[A-ZÀ-Þ][^\W\d_]|\d\d|\d\D+\d")
_ARTICLE = re.compile(r"(?:les|the|[ée]quipe|team) ", re.IGNORECASE)


def name_in(text: str) -> str:
    """Returns the name in a cell, without bullet or details; empty if it holds none."""
    name = _DETAIL.sub("", _BULLET.sub("", _DATE.sub("", text[:200].replace("**", "")))).strip(" ,;-–")
    return name if name_key(name) and not _NO_NAME.fullmatch(name) else ""


def is_mark(text: str) -> bool:
    """Whether a cell holds a sex, a yes or no, or a code."""
    return bool(_MARK.fullmatch(name_in(text)))


def is_teacher(text: str) -> bool:
    return bool(_TEACHER.match(text))


def has_marked_surname(name: str) -> bool:
    return bool(split_name(name, "first")[1])


def has_several_words(name: str) -> bool:
    """Whether a name may hold a surname, unlike "Léa M.", "Léa 2" and "Les Lions"."""
    name = _JOINT.sub(" ", name)
    return bool(re.search(r"[^\W\d]{2} (?:.* )?\S*[^\W\d]{2}\)?(?: |$)", name)) and not _ARTICLE.match(name)


def may_show_more(name: str) -> bool:
    """Whether a name may show a whole surname or a date."""
    return has_several_words(name) or bool(_EXTRA.search(name))


def split_name(text: str, role: str) -> tuple[str, str]:
    """Splits a cell into first name and surname: by capitals, else a comma, else the order in `role`."""
    words = _JOINT.sub(" ", text).replace(",", " ").split()
    marked = [i for i, word in enumerate(words) if _CAPITALS.search(word) and not word.endswith(".")]
    if marked and marked[-1] < len(words) - 1 and (marked[0] == 0 or role != "first_last"):
        return " ".join(words[marked[-1] + 1 :]), " ".join(words[: marked[-1] + 1])
    if marked and marked[0] > 0:
        # "de" and "van" go with the surname.
        cut = next(i for i, word in enumerate(words) if i == marked[0] or (i and word.islower()))
    elif role == "first" or len(words) < 2:
        return text, ""
    elif "," in text:
        last, _, first = text.partition(",")
        return first.strip(), last.strip()
    elif role == "last_first":
        return words[-1], " ".join(words[:-1])
    else:
        cut = 1
    return " ".join(words[:cut]), " ".join(words[cut:])
