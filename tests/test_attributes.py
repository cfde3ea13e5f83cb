"""The table of `data-` attributes in docs/front-end.md is the whole of them."""

import re

from bench.server import ROOT

ATTRIBUTE = r"\bdata(?:-[a-z]+)+"


def text_of(folder, pattern):
    paths = (path for path in (ROOT / folder).rglob(pattern) if "vendor" not in path.parts)
    return "\n".join(path.read_text("utf-8") for path in paths)


def listed():
    rows = re.findall(r"(?m)^\| (`data-[^|]*)", (ROOT / "docs" / "front-end.md").read_text("utf-8"))
    return set(re.findall(ATTRIBUTE, " ".join(rows)))


def test_the_templates_use_exactly_the_listed_attributes():
    markup = re.sub(r"(?s)\{#.*?#\}", "", text_of("templates", "*.html"))
    assert set(re.findall(ATTRIBUTE, markup)) == listed()


def test_the_scripts_read_exactly_the_listed_attributes():
    code = re.sub(r"(?sm)/\*.*?\*/|^ *//[^\n]*", "", text_of("static", "*.js"))
    properties = re.findall(r"\.dataset\.(\w+)", code)
    for unpacked in re.findall(r"\{ ([\w, ]+) \} = [^;]*\.dataset;", code):
        properties += unpacked.split(", ")
    through_dataset = {"data-" + re.sub("([A-Z])", r"-\1", name).lower() for name in properties}
    assert through_dataset | set(re.findall(ATTRIBUTE, code)) == listed()
