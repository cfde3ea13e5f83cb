"""The home page, and setting up a game."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from flask import Blueprint, abort, redirect, render_template, request, url_for
from msgspec import structs
from werkzeug import Response

from gm.errors import Refusal, bad_record
from gm.games import GAME_TYPES
from gm.i18n.phrases import say
from gm.play import record, seating
from gm.play.game import REMATCH_SECONDS, Game, Settings
from gm.play.scene import Scene
from gm.rules.game_type import GameType
from gm.rules.model import check_name
from gm.service import club, last_lesson
from gm.service import rematch as rematches
from gm.service.groups import ABSENT, Member
from gm.service.history import Filter, Summary
from gm.text import person_key
from gm.web.answers import Answers, one_table
from gm.web.game_pages import pages_of
from gm.web.http import renderings
from gm.web.http.context import htmx, meneur
from gm.web.http.failures import refused

pages = Blueprint("setup", __name__)

# The answers that a game goes on needing.
PREFERENCES = ("cards", "level")
# The answers that a link to set-up can give.
LINKED = (*PREFERENCES, "length", "max_rounds")
RECENT_GAMES = 6


@dataclass(frozen=True, slots=True)
class Offer:
    """A game that the home page offers to resume or to play again."""

    summary: Summary
    scene: Scene


def _first_offer(summaries: Iterable[Summary]) -> Offer | None:
    """Return the first of these games that can be opened and has had no rematch."""
    for summary in summaries:
        with suppress(Refusal):
            game = meneur().games.get(summary.id)
            if not (game.over and game.rematch):
                return Offer(summary, renderings.scene(game))
    return None


@pages.get("/")
def home() -> str:
    history = meneur().history
    page = history.page(RECENT_GAMES, in_progress=True)
    finished = [game for game in history.page(RECENT_GAMES).games if game.over and not game.copy_of]
    return render_template(
        "home.html", page=page, current=_first_offer(page.games), again=_first_offer(finished[:1])
    )


def _opening_answers(game_type: GameType) -> Answers:
    """Return the saved answers of the group in the address, or else of the last group to play this game."""
    groups, usual = meneur().groups, pages_of(game_type).usual_answers
    from_the_link = {name: request.args[name] for name in LINKED if name in request.args}
    if "new" in request.args:
        return Answers(game_type, "", (), {**usual, **from_the_link})
    if "group" in request.args:
        group = groups.get(request.args["group"] or None)
    else:
        known = groups.listing()
        group = next(
            (each for each in known if game_type.key in each.answers), known[0] if known else groups.get(None)
        )
    typed = {**usual, **group.answers.get(game_type.key, {}), **from_the_link}
    if not meneur().TAKES_PHONES:
        typed["phones"] = ""
    answers = Answers.from_group(game_type, group, typed)
    return answers if answers.one_table else _as_last_lesson(answers)


def _as_last_lesson(answers: Answers) -> Answers:
    """Return a class's form with the teams of its last game, and whoever came late to it present."""
    again = _earlier(request.args.get("again", ""))
    last = again or next(last_lesson.latest(meneur(), answers.group, answers.game_type.key), None)
    if last is None:
        return answers
    there = last_lesson.children(last)
    rows = tuple(
        replace(row, absent=row.absent and person_key(row.name) not in there) for row in answers.rows
    )
    in_teams = any(player.team_members for player in last.play.record.players)
    teams = pages_of(answers.game_type).answers_to_repeat(answers, last) if again or in_teams else {}
    return replace(answers, rows=rows, typed={**answers.typed, **teams})


def _earlier(game_id: str) -> Game | None:
    with suppress(Refusal):
        return meneur().games.get(game_id)
    return None


def _after(answers: Answers) -> Answers:
    """Return the form for a game that follows the one in the address: its people, its words, its phones."""
    earlier = _earlier(request.args.get("after", ""))
    if earlier is None:
        return answers
    kept = {"after": earlier.id}
    if earlier.game_type.takes_phones:
        kept["phones"] = "1" if earlier.settings.phones else ""
        kept["cards"] = answers.get("cards") or earlier.settings.preferences.get("cards", "")
    answers = replace(answers, typed={**answers.typed, **kept})
    if "again" in request.args:
        return answers
    players = rematches.staying(earlier)
    return answers.with_only(
        [name for p in players for name in p.team_members or [p.name] * (not p.anonymous)]
    )


def _last_seats(answers: Answers) -> dict[int, int]:
    """Return, by row, the seats of the group's last game whose players could all play this one."""
    rules = answers.game_type.rules
    rows = {person_key(row.member): row.index for row in answers.named if row.member}
    for game in meneur().history.page(RECENT_GAMES, wanted=Filter(answers.group or "")).games:
        people = [person_key(name) for name in game.names]
        if rules.fewest <= len(people) <= rules.most and rows.keys() >= set(people):
            return {rows[person]: seat for seat, person in enumerate(people, 1)}
    return {}


def _playing(answers: Answers) -> dict[int, Summary]:
    """Return, by row, the unfinished game of tonight at which that person is seated."""
    games = club.tonight(meneur(), answers.group).playing
    return {row.index: game for row in answers.named if (game := games.get(person_key(row.member)))}


def _is_first_game(answers: Answers) -> bool:
    """Return whether the group has yet to play this game. One left before its first move does not count."""
    wanted = Filter(answers.group or "", answers.game_type.key)
    return not any(game.rounds for game in meneur().history.page(RECENT_GAMES, wanted=wanted).games)


def _values(answers: Answers) -> dict[str, Any]:
    return {
        "game_type": answers.game_type,
        "answers": answers,
        "last_seats": _last_seats(answers) if answers.one_table else {},
        "playing": _playing(answers) if answers.one_table else {},
        "groups": meneur().groups.listing(),
        "decks": [deck for deck in meneur().decks.listing() if deck.size],
        **pages_of(answers.game_type).setup_values(answers),
    }


@pages.route("/new/<key>", methods=["GET", "POST"])
def new(key: str) -> str | Response:
    game_type = GAME_TYPES.get(key) or abort(404)
    if request.method != "POST":
        return render_template("setup/page.html", **_values(_after(_opening_answers(game_type))))
    sent = Answers.from_form(game_type, request.form)
    answers = sent.brought_up_to_date(meneur().groups.get(sent.group))
    if htmx:
        return render_template("setup/form.html", **_values(answers))
    try:
        if answers is not sent:
            raise Refusal("stale", say("Names were changed or erased on another page. Check who is playing."))
        game = _start(answers)
    except Refusal as refusal:
        return refused("setup/page.html", refusal, **_values(answers))
    return open_game(game)


def open_game(game: Game) -> Response:
    """Leads to getting ready, unless there is no box to lay out and the lobby says the rest."""
    page = "referee.play" if game.settings.phones and game.play.dealt else pages_of(game.game_type).first_page
    return redirect(url_for(page, game_id=game.id), 303)


def record_of(answers: Answers) -> record.Record:
    game_type, own = answers.game_type, pages_of(answers.game_type)
    if answers.group == "":
        raise bad_record(say("Give the group a name, such as that of the class."))
    if answers.get("new_group"):
        meneur().groups.check_is_new(answers.group)
    if answers.namesakes:
        raise bad_record(say("Some have the same name. Add an initial to those that are marked."))
    seating.check_class([row.name for row in answers.present])
    for row in answers.named:
        check_name(row.name)
    players = [structs.replace(player, id=f"p{seat}") for seat, player in enumerate(own.players(answers), 1)]
    if answers.one_table:
        seating.check_colours(players)
    else:
        players = [structs.replace(player, pawn_colour=None) for player in players]
    try:
        options = msgspec.convert(own.options(answers), game_type.rules.options, strict=False)
    except msgspec.ValidationError:
        raise bad_record(say("A house rule has a value that it cannot take. Numbers start at 1.")) from None
    written = {"format": record.FORMAT, "game": game_type.key, "group": answers.group}
    return record.read(msgspec.to_builtins({**written, "players": players, "options": options}))


def settings_of(answers: Answers) -> Settings:
    game_type = answers.game_type
    asked = {name: answers.get(name)[:40] for name in pages_of(game_type).usual_answers}
    preferences = {name: asked[name] for name in PREFERENCES if name in asked}
    if preferences.get("cards"):
        preferences["language"] = meneur().decks.language(preferences["cards"])
    phones = bool(asked.get("phones")) and game_type.takes_phones
    return Settings(
        phones=phones,
        lobby=phones,
        self_running=phones,
        coach=_is_first_game(answers),
        preferences=preferences,
    )


def _start(answers: Answers) -> Game:
    service, game_type, written = meneur(), answers.game_type, record_of(answers)
    own = pages_of(game_type)
    kept = {name: answers.get(name)[:40] for name in (*own.usual_answers, *answers.house_rules)}
    # A class is taken to be complete again next time, but the default group also holds the adults.
    if answers.group is None and not answers.one_table:
        kept[ABSENT] = "\n".join(row.name for row in answers.named if row.absent)
    settings = settings_of(answers)
    roster = [Member(row.name, seating.pawn_colour(row.colour)) for row in answers.named]
    with service.games.database.writing() as sql:
        service.groups.rename_people(answers.group, answers.renamed)
        # A member whom the page did not show stays: one added from another screen, for instance.
        shown = {person_key(name) for row in answers.rows for name in (row.member, row.name)}
        roster += [
            member
            for member in service.groups.get(answers.group).members
            if person_key(member.name) not in shown
        ]
        game = service.games.create(written, settings=settings)
        service.groups.save_setup(answers.group, roster, game_type.key, kept)
        earlier = _earlier(answers.get("after"))
        if not (answers.one_table or (earlier and not earlier.rematch)):
            earlier = last_lesson.left_for(service, game)
        seated = rematches.following(service.games, sql, earlier, game) if earlier else game
        return service.games.save(sql, game, own.start(service, seated))


def _needs_a_roll_call(game: Game) -> bool:
    """Return whether a class must say who is there: on another day, or from Home."""
    if (
        one_table(game.game_type)
        or not game.over
        or (game.rematch and not meneur().games.get(game.rematch).over)
    ):
        return False
    another_day = time.time() - (game.ended_at or 0) > REMATCH_SECONDS
    return bool(last_lesson.children(game)) and (another_day or "home" in request.form)


@pages.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> Response:
    service = meneur()
    old = service.games.get(game_id)
    own = pages_of(old.game_type)
    club.check_rematch(service, old)
    if not _needs_a_roll_call(old) and (
        game := rematches.rematch(service.games, game_id, lambda new: own.start(service, new))
    ):
        return open_game(game)
    group = old.play.record.group or ""
    same: dict[str, Any] = {name: old.settings.preferences.get(name) for name in PREFERENCES}
    if not one_table(old.game_type):
        same["again"] = game_id
    return redirect(url_for(".new", key=old.game_type.key, group=group, after=game_id, **same), 303)
