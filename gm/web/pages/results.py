"""The pages that lead off Results: one person, a class's vocabulary, and its missed words."""

from dataclasses import replace
from datetime import datetime

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from gm.errors import Refusal
from gm.games import GAME_TYPES
from gm.i18n.phrases import say
from gm.lists import COLOURS, Card
from gm.play.hindsight import Vocabulary, bluffing_of, vocabulary
from gm.service.games import fingerprint
from gm.service.history import Filter, start_of
from gm.service.results import LATEST_GAMES, Lessons
from gm.web.charts import form_chart
from gm.web.http.context import meneur
from gm.web.http.language import date_in_words, said
from gm.web.pages.history import period_and_game_type

pages = Blueprint("results", __name__)

# The longest game that set-up offers: the whole of a short list.
LENGTH = 10
_KINDS = {colour: kind for kind, colour in COLOURS.items()}


def _filter() -> Filter:
    period, kind = period_and_game_type()
    group, name = request.args.get("group", ""), request.args.get("player", "").strip()
    return Filter(group, kind, name, start_of(period, datetime.now()))


@pages.get("/results/person")
def person() -> str:
    results, wanted = meneur().results, replace(_filter(), game_type="", since=0)
    totals = meneur().history.statistics(wanted) if wanted.name else []
    if not totals:
        raise Refusal("not_found", say("Nobody of this name has finished a game in this group."))
    games, sections = results.replayed(wanted), []
    for row in sorted(totals, key=lambda row: -row.games):
        game_type, outings = GAME_TYPES[row.game_type], results.form(wanted, row.game_type)
        children = game_type.story.for_children
        values = [outing.progress if children else outing.points for outing in outings]
        sections.append(
            {
                "game_type": game_type,
                "figures": results.figures(row.game_type, [row]),
                "lessons": results.lessons(replace(wanted, game_type=row.game_type)) if children else None,
                "form": list(zip(outings, values, strict=True)),
                "chart": form_chart(values, top=1 if children else 100),
            }
        )
    return render_template(
        "results/person.html",
        name=totals[0].name,
        group=totals[0].group,
        sections=sections,
        bluffing=bluffing_of(wanted.name, (game.play for game in games)),
        limit=LATEST_GAMES if sum(row.games for row in totals) > LATEST_GAMES else None,
        list_language=games[0].settings.words_language if games else "fr",
    )


def _lessons(wanted: Filter) -> Lessons:
    return (meneur().results.lessons(wanted) if wanted.game_type else None) or abort(404)


@pages.get("/results/vocabulary")
def sheet() -> str:
    lessons = _lessons(_filter())
    return render_template(
        "results/vocabulary.html", words=lessons.vocabulary, list_language=lessons.language
    )


@pages.post("/results/missed")
def missed_by_group() -> Response:
    wanted = _filter()
    return _set_up(_lessons(wanted).vocabulary, wanted.game_type, (wanted.group or "").strip())


@pages.post("/games/<game_id>/missed")
def missed_in_game(game_id: str) -> Response:
    game = meneur().games.get(game_id)
    return _set_up(vocabulary([game.play]), game.game_type.key, game.play.record.group or "")


def _set_up(words: Vocabulary, game_type: str, group: str) -> Response:
    """Keeps the missed words as a word list, and opens set-up with it chosen."""
    cards = [Card(c.word or "", c.definition or "", _KINDS.get(c.colour or "")) for c in words.missed]
    if not cards:
        raise Refusal("not_found", say("No missed word is left to play again."))
    # The same words give the same list, however often they are asked for.
    decks, deck = meneur().decks, fingerprint(sorted((c.word, c.definition) for c in cards))[:12]
    if all(other.id != deck or other.damaged for other in decks.listing()):
        name = said(say("Missed words, %(date)s", date=date_in_words(datetime.now().date())))
        decks.create(deck, name, cards)
    return redirect(url_for("setup.new", key=game_type, group=group, cards=deck, length=LENGTH), 303)
