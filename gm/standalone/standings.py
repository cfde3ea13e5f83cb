"""The standings of one instant, small enough for a QR code. static/standalone/standings.js reads them."""

import re
import time
from base64 import urlsafe_b64encode

from gm import limits
from gm.i18n.phrases import say, say_n
from gm.play.scene import Scene
from gm.play.seating import Seat
from gm.web.http.language import language, said

# Printed codes outlive a release, so the page goes on reading each format.
FORMAT = 1
ALWAYS_LISTED = 12
# Few enough for a code that a class scans from a projector.
MOST_CHILDREN = 8
# A code of this many bytes scans from across a room...
ROOMY = 420
# ...and one of this many from a tablet held out.
MOST = 900

_NUMBER = re.compile("[0-9]+")


def fragment(scene: Scene) -> str:
    """Encodes as many leaders as fit, for a link's fragment. Only the longest names are cut short."""
    longest = limits.NAME_LENGTH
    rows = _rows(scene, longest)
    count = len(rows)
    while count > ALWAYS_LISTED and len(_text(scene, rows[:count])) > ROOMY:
        count -= 1
    while len(text := _text(scene, rows[:count])) > MOST and longest > 8:
        longest -= 2
        rows = _rows(scene, longest)
    return urlsafe_b64encode(text).rstrip(b"=").decode()


def _listed(scene: Scene) -> list[tuple[Seat, int | None]]:
    """Returns who is listed, with the rank to show. Of children: the podium, then any other teams by seat."""
    story = scene.game_type.story
    ranks = {seat.id: scene.facts[seat.id]["rank"] for seat in scene.present} if scene.rounds else {}
    if not story.for_children:
        return [(seat, ranks.get(seat.id)) for seat in scene.standings]
    leaders = [p for p in story.honoured(ranks) if story.progress(dict(scene.facts[p])) > 0][:MOST_CHILDREN]
    teams = [(seat, None) for seat in scene.present if seat.members and seat.id not in leaders]
    return [*((scene.seats[player], ranks[player]) for player in leaders), *teams]


def _rows(scene: Scene, longest: int) -> list[str]:
    rows, above = [], ""
    for seat, rank in _listed(scene):
        facts = dict(scene.facts[seat.id])
        name = seat.name if len(seat.name) <= longest else seat.name[: longest - 1] + "…"
        summary = said(scene.game_type.story.summary(facts) if facts["rank"] else say("has left"))
        rows.append(f"{rank or ''}\t{' '.join(name.split())}\t{_shortened(summary, above)}")
        above = summary
    return rows


def _shortened(summary: str, above: str) -> str:
    """Returns `#7` for a summary that is the one above with 7 as its first number, else the summary."""
    number = _NUMBER.search(summary)
    return f"#{number[0]}" if number and _NUMBER.sub(number[0], above, 1) == summary else summary


def _text(scene: Scene, rows: list[str]) -> bytes:
    unlisted = len(scene.seats) - len(rows)
    more = said(say_n("and %(num)s other", "and %(num)s others", unlisted)) if unlisted else ""
    if not rows:
        more = said(say("Nobody has scored yet."))
    head = (
        FORMAT,
        language(),
        int(time.time() // 60),
        said(scene.game_type.title),
        said(scene.heading),
        more,
    )
    return "\n".join(["\t".join(map(str, head)), *rows, f"={len(rows)}"]).encode()
