"""The settings page, where data is taken out and brought in: records, results and backups."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import Any

import msgspec
from flask import Blueprint, g, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from gm import limits
from gm.errors import Refusal
from gm.games import GAME_TYPES
from gm.i18n.phrases import Phrase, say
from gm.play import dealt, record
from gm.play.copies import DraftFate
from gm.play.game import Game
from gm.service.backups import UNFINISHED
from gm.service.damage import Damage
from gm.service.merging import Outcome, Restored
from gm.text import cell, spreadsheet
from gm.web.http.context import meneur, whole_number
from gm.web.http.failures import refused
from gm.web.http.language import language, said
from gm.web.http.transport import ENVELOPE, accepts, download

pages = Blueprint("data", __name__)

GAMES_LISTED = 20
# By their names in the page's address.
_LISTED: dict[str, Outcome | DraftFate] = {"copies": "copy", "taken": "taken", "left": "left"}
_COUNTED: dict[str, Outcome | DraftFate] = {
    "games": "added",
    "further": "updated",
    "kept": "unchanged",
    **_LISTED,
}


def separator() -> str:
    """Returns the CSV separator of Excel in the link's language, or else in the page's."""
    return "," if request.args.get("excel", language()) == "en" else ";"


@pages.app_template_global()
def damage() -> Damage | None:
    return meneur().repairs.damage


@pages.app_template_global()
def offered_backup() -> float | None:
    """Returns when the backup that is offered after damage was taken, if there is one."""
    backups = meneur().backups
    return backups.automatic().get(backups.offered() or "")


@pages.app_template_global()
def automatic_backups() -> dict[str, float]:
    return meneur().backups.automatic()


@pages.app_template_global()
def last_erasure() -> str | None:
    return meneur().backups.last_erasure


@pages.app_template_global()
def unfinished_erasure() -> Phrase | None:
    return UNFINISHED if meneur().backups.erasure_unfinished else None


@pages.after_app_request
def back_up_between_games(response: Response) -> Response:
    """Takes an automatic backup if one is due, once a page between games has gone out."""
    if g.get("referee") and request.endpoint in ("setup.home", "history.games", "history.recap"):
        response.call_on_close(meneur().backups.take_if_due)
    return response


@pages.post("/data/damage")
def dismiss_damage() -> Response:
    meneur().repairs.dismiss()
    # An erasure may have been waiting for this.
    if meneur().backups.erasure_unfinished:
        meneur().backups.take_if_due()
    return redirect(url_for(".page"), 303)


@pages.post("/data/damage/restore")
def restore_offered() -> Response:
    try:
        return _report(meneur().backups.restore_offered())
    except Refusal as refusal:
        return refused("data.html", refusal)


@pages.get("/data")
def page() -> str:
    """Renders the settings. The outcome of a restore is in the address, so that a reload shows it again."""
    summaries: dict[str, list[object]] = {name: [] for name in _LISTED}
    for name, found in summaries.items():
        for game_id in request.args.getlist(f"{name}_id")[:GAMES_LISTED]:
            with suppress(Refusal):
                found.append(meneur().history.summary(game_id))
    count = {
        name: whole_number(request.args.get(name))
        for name in (*_COUNTED, "decks", "decks_kept", "decks_damaged", "groups")
    }
    return render_template("data.html", count=count, summaries=summaries)


def _announce_download(games: Sequence[Game]) -> Response | None:
    """Tells these games' screens that their dealt cards are being downloaded.

    Returns what to answer in place of the file, if anything: a browser is asked first, and a script is not.
    """
    untold = [game for game in games if dealt.is_dealt(game) and not dealt.is_noted(game, "download")]
    playing = [game for game in untold if not game.over]
    if playing and request.method != "POST" and "text/html" in request.accept_mimetypes.values():
        tables = [[player.name for player in game.play.position.table.here] for game in playing]
        return make_response(render_template("download.html", tables=tables, game=playing[0]))
    # A finished game is told too, since an undo can reopen it.
    for game in untold:
        try:
            meneur().games.change(game.id, lambda old: dealt.note_look(old, "download"))
        except Refusal:
            # A full or damaged disk is when the file matters most.
            return None
    return redirect(request.script_root + request.path, 303) if request.method == "POST" else None


def _games_in_progress() -> list[Game]:
    """Returns the latest games that are not over, without those that cannot be read."""
    found = []
    with suppress(Refusal):
        for summary in meneur().history.page(GAMES_LISTED, in_progress=True).games:
            with suppress(Refusal):
                found.append(meneur().games.get(summary.id))
    return found


@pages.route("/games/<game_id>/record.json", methods=["GET", "POST"])
def export(game_id: str) -> Response:
    current = meneur().games.get(game_id)
    if answer := _announce_download([current]):
        return answer
    text = msgspec.json.encode(record.write(current.play.record))
    readable = msgspec.json.format(text, indent=1)
    name = f"meneur-{current.game_type.key}-{current.play.record.started_at:%Y-%m-%d}-{game_id[:4]}.json"
    return download(readable if len(readable) <= limits.RECORD_BYTES else text, name, "application/json")


@pages.post("/data/import")
@accepts(limits.RECORD_BYTES + ENVELOPE)
def import_record() -> Response:
    try:
        merged = meneur().backups.import_record(record.load(request.files["record"].read()))
    except Refusal as refusal:
        if refusal.action:
            refusal.phrase = say("Action %(number)s: %(cause)s", number=refusal.action, cause=refusal.phrase)
        return refused("data.html", refusal)
    told: dict[str, Any] = {
        {"added": "imported", "unchanged": "known"}.get(merged.outcome, merged.outcome): merged.game_id
    }
    return redirect(url_for(".page", **told), 303)


def _result_rows() -> Iterator[Iterable[object]]:
    headings = (
        say("Date"),
        say("Game"),
        say("Reference"),
        say("Player"),
        say("Rank"),
        say("Win"),
        say("Score"),
    )
    labels: dict[str, Phrase] = {}
    for game_type in GAME_TYPES.values():
        # A shared column is named by the first game that has it.
        labels |= {s.name: s.label for s in game_type.story.statistics if s.name not in labels}
    yield map(said, (*headings, *labels.values(), say("Group"), say("Team members")))
    titles = {key: said(game_type.title) for key, game_type in GAME_TYPES.items()}
    for result in meneur().history.results():
        counted = {statistic.name for statistic in GAME_TYPES[result.game_type].story.statistics}
        yield (
            f"{datetime.fromtimestamp(result.started_at):%Y-%m-%d %H:%M}",
            titles[result.game_type],
            # A bare hexadecimal id can pass for a number.
            cell(f"{result.game_type}-{result.game_id}"),
            cell(result.name),
            result.rank,
            int(result.rank == 1),
            result.progress,
            *(result.counts[name] if name in counted else "" for name in labels),
            cell(result.group or ""),
            cell(", ".join(result.team_members)),
        )


@pages.get("/data/results.csv")
def results() -> Response:
    return download(spreadsheet(_result_rows(), separator()), "meneur-results.csv", "text/csv")


@pages.route("/data/backup.zip", methods=["GET", "POST"])
def backup() -> Response:
    known = damage()
    if answer := _announce_download(_games_in_progress()):
        return answer
    data = meneur().backups.export()
    # Damage found just now is told before an incomplete file is handed over.
    if damage() is not known:
        return redirect(url_for(".page"), 303)
    return download(data, f"meneur-backup-{date.today()}.zip", "application/zip")


@pages.post("/data/restore")
@accepts(limits.BACKUP_BYTES + ENVELOPE)
def restore() -> Response:
    try:
        return _report(meneur().backups.restore(request.files["backup"].stream))
    except Refusal as refusal:
        return refused("data.html", refusal)


@pages.post("/data/restore/automatic")
def restore_automatic() -> Response:
    backups = meneur().backups
    try:
        return _report(backups.restore(io.BytesIO(backups.read_automatic(request.form.get("file", "")))))
    except Refusal as refusal:
        return refused("data.html", refusal)


def _report(restored: Restored) -> Response:
    told: dict[str, Any] = {name: len(restored.ids(fate)) for name, fate in _COUNTED.items()}
    told |= {
        "decks": restored.decks_added,
        "decks_kept": restored.decks_unchanged,
        "decks_damaged": restored.decks_damaged,
        "groups": restored.groups_added,
    }
    told |= {f"{name}_id": restored.ids(fate)[:GAMES_LISTED] for name, fate in _LISTED.items()}
    return redirect(url_for(".page", **{n: v for n, v in told.items() if v or n == "games"}), 303)
