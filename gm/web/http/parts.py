"""A view is cut into pieces, so that only those that have changed are sent and merged into the page.

Every second piece is a part: whole elements, which a template has marked with the `part` filter.
"""

from typing import Any

from markupsafe import Markup, escape

CUT = "<!--part-->"


def part(html: str) -> Markup:
    if CUT in html:
        raise ValueError("A part cannot hold another.")
    return Markup(f"{CUT}{escape(html)}{CUT}")


def patched(view: dict[str, Any], former: str | None) -> dict[str, Any]:
    """For a page that holds `former`: each piece that it already has is given as its place there."""
    if former is None or "html" not in view:
        return view
    known = {piece: place for place, piece in enumerate(former.split(CUT))}
    patch = [known.get(piece, piece) for piece in view["html"].split(CUT)]
    return {name: value for name, value in view.items() if name != "html"} | {"patch": patch}
