"""A group's ranking and tables on a TV. The link's token is the key to them, and to nothing else."""

from datetime import datetime

from flask import Blueprint, render_template

from gm.service import club
from gm.service.history import Filter, ranking, start_of
from gm.web.http.context import meneur
from gm.web.pages.history import period_and_game_type

pages = Blueprint("club", __name__)

# As many as can be read from across a room.
LINES = 48
LINES_BESIDE_TABLES = 32


@pages.get("/c/<token>")
def screen(token: str) -> str:
    group = meneur().groups.with_token(token)
    period, kind = period_and_game_type()
    standings = ranking(
        meneur().history.statistics(Filter(group or "", kind, since=start_of(period, datetime.now())))
    )
    with_tables = period == "tonight" and len(standings) <= LINES_BESIDE_TABLES
    return render_template(
        "history/club.html",
        group=group,
        period=period,
        kind=kind,
        tables=club.tables_in_use(meneur(), group) if with_tables else [],
        standings=standings[:LINES],
        unshown=len(standings) - LINES,
    )
