"""Samsung and LG TVs up to 2021 run Chromium 68 to 79. Today's is stripped of what 68 lacks."""

import re
import subprocess
from functools import partial
from urllib.parse import urlsplit

import pytest

from bench.server import path_of
from scripts.standalone_build import cached, fetch_from_npm, node
from tests.browser import watched
from tests.browser.conftest import TV
from tests.browser.watched import show
from tests.laptop import FULL_MOVES, NAMES

ACORN = (
    "acorn",
    "8.19.2",
    "UlXz1bm+5jr58+6wbIbp2doUeFW8j+aQzLQjdP5o3jymYJ4GzQcYgqEKrMXG+4GSaQ3UB6pF6TmtxQwLmLq6gA==",
)
PARSE = """require(process.argv[1]).parse(
    require('fs').readFileSync(0, 'utf8'), { ecmaVersion: 2019, sourceType: 'module' })"""

NEWER_SCRIPT = r"""
    \.(at|findLast|findLastIndex|flat|flatMap|fromEntries|hasOwn|matchAll|replaceAll|toSorted|toReversed|allSettled
    |replaceChildren|toggleAttribute|getAnimations|requestSubmit|randomUUID)\(
    |\b(globalThis|queueMicrotask|structuredClone)\b
"""
NEWER_SELECTOR = r":(is|where|has)\(|:focus-visible|::marker|:not\([^)]*[, >]|&"
NEWER_DECLARATION = r"""
    ^\s*(inset|aspect-ratio|translate|scale|rotate|container|text-wrap|content-visibility
    |(margin|padding|border)-(block|inline)(?!-start|-end))[\w-]*\s*:
    |(?<![\w-])(min|max|clamp|color-mix|light-dark|oklch|conic-gradient|env)\(
    |\d([dsl]v[hw]|cq[whib]|lh)\b|:\s*(anywhere|revert|clip|subgrid|break-spaces)\b
"""
NEWER_RULE = r"@(container|layer|property|scope)|@media[^{]*[<>]"

# Without the clock, whose digits change between two pages.
BOXES = """() => [...document.querySelectorAll("#live > :not(.top), #live > :not(.top) *")]
  .map((part) => {
  const { x, y, width, height } = part.getBoundingClientRect();
  return [`${part.parentNode.classList} > ${part.localName}.${part.classList}`, [x, y, width, height]];
})"""
# `gap` came to grids in Chromium 66, and to flex boxes in 84.
FLEX_GAPS = """() => [...document.querySelectorAll("body, body *")].filter((part) => {
  const { display, rowGap, columnGap } = getComputedStyle(part);
  const spaced = parseFloat(rowGap) || parseFloat(columnGap);
  return display.endsWith("flex") && part.childNodes.length > 1 && spaced;
}).map((part) => `${part.localName}.${part.classList}`)"""


def as_read_by_68(styles):
    """A browser drops a declaration that it cannot read, and the whole rule for a selector."""

    def rule(match):
        if re.search(NEWER_SELECTOR, match[1]):
            return ""
        kept = (part for part in match[2].split(";") if not re.search(NEWER_DECLARATION, part, re.VERBOSE))
        return f"{match[1]}{{{';'.join(kept)}}}"

    assert not re.search(NEWER_RULE, styles)
    return re.sub(r"([^{}]*)\{([^{}]*)\}", rule, re.sub(r"(?s)/\*.*?\*/", "", styles))


def test_the_tv_s_scripts_parse_and_use_nothing_newer(server, device):
    acorn = cached("acorn", ACORN[2].encode(), partial(fetch_from_npm, *ACORN)) / "dist" / "acorn.js"
    tv, scripts = device(TV), set()
    tv.on("request", lambda request: request.resource_type == "script" and scripts.add(request.url))
    tv.goto("/tv")
    for kind in FULL_MOVES:
        show(tv, path_of(server.create(kind, NAMES), "screen"))
    assert {"tv/main.js", "screen/fit.js", "live/stream.js"} <= {url.partition("/js/")[2] for url in scripts}
    for url in scripts:
        script = server.page(urlsplit(url).path, "en")
        assert subprocess.run([node(), "-e", PARSE, acorn], input=script.encode()).returncode == 0, url
        assert not re.search(NEWER_SCRIPT, script, re.VERBOSE), url


@pytest.mark.parametrize("moments", [watched.dico, watched.kids, watched.maudit])
def test_the_tv_is_laid_out_the_same_without_newer_styles(server, device, moments):
    new, old = (device(TV, reduced_motion="reduce") for _ in range(2))

    def downgrade(route):
        styles = server.page(urlsplit(route.request.url).path, "en")
        route.fulfill(body=as_read_by_68(styles), content_type="text/css")

    old.route(re.compile(r"\.css"), downgrade)
    moved, gaps = [], set()
    for game, _ in moments(server, NAMES):
        for page in (new, old):
            show(page, path_of(game, "screen"))
        gaps.update(old.evaluate(FLEX_GAPS))
        for (name, wanted), (_, got) in zip(new.evaluate(BOXES), old.evaluate(BOXES), strict=True):
            if any(abs(a - b) > 2 for a, b in zip(wanted, got, strict=True)):
                moved.append(name)
    assert not gaps and not moved, f"Flex gaps: {sorted(gaps)}. Moved: {list(dict.fromkeys(moved))}"
