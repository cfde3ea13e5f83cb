"""Samsung and LG TVs up to 2021 run Chromium 68 to 79. Today's is stripped of what 68 lacks."""

import re
import subprocess
from functools import partial

import pytest

from bench.server import path_of
from scripts.standalone_build import cached, fetch_from_npm, node
from tests.browser.conftest import TV
from tests.laptop import FULL_MOVES, NAMES

ACORN = (
    "acorn",
    "8.19.2",
    "UlXz1bm+5jr58+6wbIbp2doUeFW8j+aQzLQjdP5o3jymYJ4GzQcYgqEKrMXG+4GSaQ3UB6pF6TmtxQwLmLq6gA==",
)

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

BOXES = """() => [...document.querySelectorAll("#live *")].map((part) => {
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


@pytest.mark.parametrize("kind", FULL_MOVES)
def test_the_tv_s_scripts_parse_and_use_nothing_newer(server, kind):
    acorn = cached("acorn", ACORN[2].encode(), partial(fetch_from_npm, *ACORN)) / "dist" / "acorn.js"
    parse = "require(process.argv[1]).parse(require('fs').readFileSync(0, 'utf8'), { ecmaVersion: 2019 })"
    page = server.page(path_of(server.create(kind, NAMES), "screen"), "en")
    paths = re.findall(r'<script[^>]* src="([^"]+)"', page)
    assert paths
    for path in paths:
        script = server.page(path, "en")
        assert subprocess.run([node(), "-e", parse, acorn], input=script.encode()).returncode == 0, path
        assert not re.search(NEWER_SCRIPT, script, re.VERBOSE), path


@pytest.mark.parametrize("kind", FULL_MOVES)
def test_the_tv_is_laid_out_the_same_without_newer_styles(server, device, kind):
    new, old = (device(TV, reduced_motion="reduce") for _ in range(2))

    def downgrade(route):
        styles = server.page("/" + route.request.url.split("/", 3)[3], "en")
        route.fulfill(body=as_read_by_68(styles), content_type="text/css")

    old.route(re.compile(r"\.css"), downgrade)
    game, moved, gaps = server.create(kind, NAMES), [], set()
    for action in (None, FULL_MOVES[kind], {"type": "end"}):
        game = server.act(game, action) if action else game
        for page in (new, old):
            page.goto(path_of(game, "screen"))
            page.locator("body.online").wait_for()
            page.locator("img.qr").evaluate("(image) => image.decode()")
        gaps.update(old.evaluate(FLEX_GAPS))
        for (name, wanted), (_, got) in zip(new.evaluate(BOXES), old.evaluate(BOXES), strict=True):
            if any(abs(a - b) > 2 for a, b in zip(wanted, got, strict=True)):
                moved.append(name)
    assert not gaps and not moved, f"Flex gaps: {sorted(gaps)}. Moved: {list(dict.fromkeys(moved))}"
