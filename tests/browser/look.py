"""What every screen must hold to. Each check returns the faults that it finds, in words."""

from collections.abc import Sequence
from functools import cache

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Page

SIZES = {"phone": (375, 667), "landscape": (1180, 820), "portrait": (820, 1180), "tv": (1280, 720)}
# Two of them start alike, and one has no place to break.
LONG_NAMES = [
    *("Mathilde-Anne", "Mathilde-Lou", "Maximilienne", "Jean-Christophe", "Léa", "Abdelrahmane"),
    *("Marie Charlotte", "Tom", "Guillemette", "Barthélemy", "Inès", "Wenceslas"),
]

_LAYOUT = r"""async (names) => {
  await document.fonts.ready;
  const faults = [];
  const shown = (part) => part.checkVisibility({ visibilityProperty: true }) && !part.closest(".unseen");
  const top = document.querySelector("dialog:modal") || document.body;
  const all = (selector) => [...top.querySelectorAll(selector)].filter(shown);
  const label = (part) => `${part.localName}.${[...part.classList].join(".")} “${
    (part.textContent.trim() || part.ariaLabel || "").replace(/\s+/g, " ").slice(0, 40)}”`;

  // What is left of `box` inside `part` and its ancestors. With `scrolled`, what scrolling reveals counts.
  function visible(box, part, scrolled) {
    let { left, right, top, bottom } = box;
    let [freeX, freeY] = [false, false];
    for (let outer = part; outer && outer !== document.documentElement; outer = outer.parentElement) {
      const style = getComputedStyle(outer), edge = outer.getBoundingClientRect();
      freeX ||= scrolled && /auto|scroll/.test(style.overflowX);
      freeY ||= scrolled && /auto|scroll/.test(style.overflowY);
      if (style.overflowX !== "visible" && !freeX) {
        [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
      }
      if (style.overflowY !== "visible" && !freeY) {
        [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
      }
      if (style.position === "fixed") break;
    }
    if (!freeX) [left, right] = [Math.max(left, 0), Math.min(right, innerWidth)];
    if (!scrolled) [top, bottom] = [Math.max(top, 0), Math.min(bottom, innerHeight)];
    return { left, right, top, bottom };
  }
  const whole = (box, seen) =>
    seen.right - seen.left >= box.width - 1.5 && seen.bottom - seen.top >= box.height - 1.5;
  const onScreen = (part) => visible(part.getBoundingClientRect(), part.parentElement, false);

  for (const part of all(".question, .confirm, .must-see")) {
    const box = part.getBoundingClientRect();
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (!whole(box, onScreen(part))) faults.push(`out of view: ${label(part)}`);
    else if (hit && !part.contains(hit) && !hit.contains(part)) faults.push(`covered: ${label(part)}`);
  }

  for (const pawn of all(".pawn")) {
    const box = pawn.getBoundingClientRect();
    if (!whole(box, visible(box, pawn.parentElement, true))) faults.push(`pawn cut off: ${label(pawn)}`);
  }

  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT), range = new Range();
  const over = (node, start, end) => (range.setStart(node, start), range.setEnd(node, end), range);
  while (texts.nextNode()) {
    const node = texts.currentNode, part = node.parentElement;
    if (!node.data.trim() || !shown(part) || part.closest(".address, textarea, select")) continue;
    // No real word is longer than 26 letters, and one that is may have to break.
    for (const { 0: word, index } of node.data.matchAll(/(?<!\p{L})\p{L}{2,26}(?!\p{L})/gu)) {
      const [first, ...rest] = over(node, index, index + word.length).getClientRects();
      if (rest.some((box) => box.top > first.top + first.height / 2)) {
        faults.push(`word broken: ${word} in ${label(part)}`);
      }
    }
    const text = node.data.trim().replace(/…$/, ""), start = node.data.indexOf(text);
    if (!names.some((name) => name.startsWith(text))) continue;
    let length = text.length;
    for (; length > 0; length--) {
      const box = over(node, start + length - 1, start + length).getBoundingClientRect();
      const seen = visible(box, part, true);
      if (seen.right - seen.left > box.width - 1 && seen.bottom - seen.top > box.height / 2) break;
    }
    const cut = length < text.length || node.data.includes("…"), left = text.slice(0, length);
    if (cut && names.filter((name) => name.startsWith(left)).length > 1) {
      faults.push(`name cut like another: ${label(part)} reads “${left}”`);
    }
  }

  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  for (const banner of all(".error, .caution, .done, .say, .hands")) {
    const under = all(".pawn, .question, button, .board").find((part) =>
      !banner.contains(part) && !part.contains(banner) && overlap(onScreen(banner), onScreen(part)));
    if (under) faults.push(`banner ${label(banner)} covers ${label(under)}`);
  }

  for (const control of all("a, button, summary, input, select, textarea")) {
    const { width, height } = (control.closest("label.option") || control).getBoundingClientRect();
    const hidden = control.matches("input") && control.closest("label") && width * height <= 1;
    const box = hidden ? control.closest("label").getBoundingClientRect() : { width, height };
    if (Math.min(box.width, box.height) < 43.5) faults.push(`under 44 px: ${label(control)}`);
  }

  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  return [...new Set(faults)];
}"""


def layout_faults(page: Page, names: Sequence[str] = ()) -> list[str]:
    """What is out of view, broken, cut, covered or too small. `names` are the players'."""
    faults: list[str] = page.evaluate(_LAYOUT, list(names))
    return faults


@cache
def _axe_script() -> str:
    return str(Axe().axe_script)


def axe_faults(page: Page) -> list[str]:
    """Open the page with reduced motion: contrast cannot be measured halfway through a fade."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_script())
    found = page.evaluate(
        "axe.run({ resultTypes: ['violations'], preload: false }).then((r) => r.violations)"
    )
    return [f"axe {violation['id']}: {violation['nodes'][0]['html'][:150]}" for violation in found]


def faults_at_every_size(page: Page, names: Sequence[str] = ()) -> list[str]:
    """The layout's faults at each of `SIZES`. The page then gets its own size back."""
    before, faults = page.viewport_size, []
    for device, (width, height) in SIZES.items():
        page.set_viewport_size({"width": width, "height": height})
        # Scripts that fit things to the window run at the next frame.
        page.evaluate("new Promise(requestAnimationFrame)")
        faults += [f"{device}: {fault}" for fault in layout_faults(page, names)]
    assert before is not None
    page.set_viewport_size(before)
    return faults
