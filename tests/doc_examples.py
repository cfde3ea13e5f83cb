"""The examples that the manual prints."""

import re
from textwrap import dedent

from bench.server import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    found = re.findall(rf"(?ms)^ *```{language}\n(.*?)^ *```", page.read_text("utf-8"))
    return [dedent(block) for block in found]


def commands(start=""):
    """Returns the shell commands that begin with `start`, in order, without their comments."""
    text = "".join(block for page in PAGES for block in blocks(page, "sh")).replace("\\\n", "")
    lines = (line.partition(" # ")[0].strip() for line in text.splitlines())
    return [line for line in dict.fromkeys(lines) if line and line.startswith(start)]
