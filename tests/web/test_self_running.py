"""A dictionary game with dealt cards and a phone each, which needs no referee."""

import json
import re

import pytest

from bench.server import RELEASE, command
from gm.games.dico.phone_round import TO_THE_HOLDER, TO_THE_OTHERS
from gm.service import clock, games
from gm.web.http.language import said
from tests.laptop import NAMES, Laptop, words

TRUE = "Le moment où la mer (enfin) se retire."
BLUFFS = {"p1": "un jus de viande", "p2": "bla bla", "p3": "Petit OISEAU !", "p4": "une danse"}


@pytest.fixture
def wait(monkeypatch):
    """Moves the server's clock on, by more than any step lasts unless told otherwise."""
    now = [clock.now()]
    monkeypatch.setattr(clock, "now", lambda: now[0])

    def wait(seconds=60):
        now[0] += seconds

    return wait


class Table:
    def __init__(self, laptop, holder="p2", true=TRUE, seated=4, running=True, other_squares=([4, 4],)):
        card = {"at": [1, 1], "colour": "blue", "face": "word", "word": "jusant", "definition": true}
        other = {"face": "word", "word": "falot", "definition": "lanterne", "holder": "p4"}
        others = [{**other, "at": at} for at in other_squares]
        self.game = laptop.create("dico", cards=[{**card, "holder": holder}, *others])
        self.game.do("phones", on=True)
        if running:
            self.game.do("self_running", on=True)
        self.phones = {seat: self.game.phone(seat) for seat in list(BLUFFS)[:seated]}

    @property
    def phase(self):
        return self.game.state()["fields"].get("phase", "write")

    def write(self, texts=BLUFFS):
        for seat, text in texts.items():
            assert self.phones[seat].enter("text", text).status_code == 200

    def vote(self, **choices):
        for seat, text in choices.items():
            lines = re.findall(
                r'data-entry="vote" value="([^"]*)"(.*?)</button>', self.phones[seat].html, re.S
            )
            (value,) = (value for value, line in lines if text in line)
            assert self.phones[seat].enter("vote", value).status_code == 200

    def to_the_vote(self, wait, texts=BLUFFS):
        self.write(texts)
        wait()
        assert self.phase == "vote"

    def all_vote(self):
        self.vote(p1="la mer", p2="danse", p3="jus de", p4="jus de")


def test_a_round_goes_from_writing_to_the_next_card_by_itself(laptop, wait):
    table = Table(laptop)
    table.game.do("staging", on=True)
    table.write()
    assert table.phase == "read" and "moment où la mer enfin se retire" in table.game.text()
    table.game.view()
    assert table.phase == "read"
    wait()
    assert table.phase == "vote"
    table.all_vote()
    assert "Signed Léa" in table.game.text()
    assert not table.game.actions
    wait()
    assert table.phase == "write"
    (played,) = table.game.actions
    assert played["votes"] == {"p1": "p2", "p2": "p4", "p3": "p1", "p4": "p1"}
    assert (played["holder"], played["correct"], played["proposals"]["p2"]) == ("p2", ["p2"], TRUE)


def test_a_stream_takes_the_step_with_no_other_request(laptop, wait):
    table = Table(laptop)
    table.write()
    with laptop.visitor().get(f"{table.game.watch}/live/screen?release={RELEASE}") as stream:
        events = stream.iter_encoded()
        assert b"they may all be bluffs" in next(events)
        wait()
        assert b"most believable" in next(events)


def test_it_survives_a_restart_at_every_step(laptop, wait):
    table = Table(laptop)

    def restart():
        laptop.restart()
        for phone in table.phones.values():
            cookie, phone.web = phone.web.get_cookie("device", path="/w").value, laptop.visitor()
            phone.web.set_cookie("device", cookie, path="/w")

    for seat, text in BLUFFS.items():
        table.write({seat: text})
        restart()
    wait()
    assert table.phase == "vote"
    for seat in BLUFFS:
        restart()
        table.vote(**{seat: "No vote"})
    restart()
    assert table.phase == "count"
    wait()
    assert table.phase == "write" and len(table.game.actions) == 1


def test_a_pause_holds_every_step_and_is_shown_everywhere(laptop, wait):
    table = Table(laptop)
    table.game.do("pause", on=True)
    table.write()
    wait()
    assert table.phase == "write"
    for page in (table.game.text(), table.phones["p1"].html, table.game.public_view("screen")["html"]):
        assert "The game is paused." in page
    table.game.do("pause", on=False)
    assert table.phase == "read"


def test_the_table_goes_on_without_a_player(laptop, wait):
    table = Table(laptop)
    table.write({seat: BLUFFS[seat] for seat in ("p1", "p2", "p3")})
    assert "Go on without Tom" in table.game.text()
    table.game.do("go_on", stage="write")
    assert table.game.order("go_on", stage="write").status_code == 409
    table.game.do("go_on", stage="read")
    assert table.phones["p4"].ballot == ["1", "2", "3", "0"]
    table.vote(p1="la mer", p2="jus de", p3="jus de")
    table.game.do("go_on", stage="vote")
    wait()
    table.game.view()
    assert table.game.actions[0]["votes"] == {"p1": "p2", "p2": "p1", "p3": "p1", "p4": None}


def test_a_tap_made_before_a_step_was_shown_is_refused(laptop):
    table = Table(laptop)
    before = command(table.game.state(), "restart")
    table.write()
    assert table.game.order(**before).status_code == 409


def test_an_undone_round_is_not_confirmed_again_until_the_table_says_so(laptop, wait):
    table = Table(laptop)
    table.to_the_vote(wait)
    table.all_vote()
    wait()
    assert table.phase == "write"
    table.game.do("undo")
    wait()
    assert table.phase == "count" and not table.game.actions
    table.game.do("confirm")
    assert len(table.game.actions) == 1 and "paused" not in table.game.text()


def test_undo_waits_again_for_a_player_who_was_skipped(laptop, wait):
    table = Table(laptop)
    table.write({seat: BLUFFS[seat] for seat in ("p1", "p3", "p4")})
    table.game.do("go_on", stage="write")
    table.game.do("go_on", stage="read")
    table.vote(p1="danse")
    assert "nothing-recorded" not in table.game.view()["html"]
    table.game.do("undo")
    assert table.phase == "write" and "Go on without Marc" in table.game.text()
    table.to_the_vote(wait, {"p2": "me voilà"})
    assert "la mer" in table.game.text() and "Received" not in table.phones["p1"].html


def test_undo_stops_a_reveal_before_it_takes_back_a_round(laptop, wait):
    table = Table(laptop)
    table.game.do("staging", on=True)
    table.to_the_vote(wait)
    table.all_vote()
    table.game.do("undo")
    wait()
    assert table.phase == "count" and "paused" in table.game.text() and "put back" not in table.game.text()


def test_resuming_after_several_undos_keeps_the_round_under_way(laptop, wait):
    table = Table(laptop, other_squares=([2, 1], [3, 1]))
    game, phone = table.game, table.phones["p1"]
    for _ in range(2):
        table.to_the_vote(wait)
        table.vote(p1="No vote", p2="No vote", p3="jus de", p4="No vote")
        wait()
        game.view()
    played = game.actions
    assert phone.enter("text", "ma troisième idée").status_code == 200
    game.do("undo")
    game.do("undo")
    game.do("pause", on=False)
    for _ in played:
        wait()
        game.view()
    assert len(played) == 2
    assert game.actions == played
    assert "ma troisième idée" in phone.html


def test_a_pause_holds_the_reveal_where_it_is(laptop, wait):
    table = Table(laptop)
    table.game.do("staging", on=True)
    table.to_the_vote(wait)
    table.all_vote()

    def seconds_in():
        timing = json.loads(re.search("data-show='([^']*)'", table.game.public_view("screen")["html"])[1])
        return round((timing["heldAt"] or clock.now()) - timing["start"])

    wait(2)
    table.game.do("pause", on=True)
    wait()
    assert seconds_in() == 2
    table.game.do("pause", on=False)
    wait(1)
    assert seconds_in() == 3 and not table.game.actions


@pytest.mark.parametrize(
    ("answers", "votes"),
    [
        ({"phones": "1", "cards": "built-in"}, "pooled"),
        ({"phones": "1", "cards": "built-in", "identical_votes": "own"}, "own"),
        ({"phones": "1"}, "own"),
        ({"cards": "built-in"}, "own"),
    ],
)
def test_anonymous_twins_pool_their_votes_unless_the_table_says_not(laptop, answers, votes):
    assert laptop.start("dico", name=NAMES, **answers).get()["record"]["options"]["identical_votes"] == votes


def test_one_player_on_paper_brings_back_the_steps(laptop, wait):
    table = Table(laptop, seated=3)
    table.write({seat: BLUFFS[seat] for seat in table.phones})
    table.game.tap({"text.p4": "une danse"})
    wait()
    assert table.phase == "write"
    table.game.onward()
    assert "bla bla" not in table.game.view()["html"] and table.phones["p1"].html.count("<small>Marc") == 1


def test_a_game_does_not_run_itself_until_asked(laptop, wait):
    table = Table(laptop, running=False)
    table.write()
    wait()
    assert table.phase == "write"
    table.game.do("self_running", on=True)
    assert table.phase == "read"


def test_a_seat_freed_in_mid_vote_uncovers_no_author(laptop, wait):
    table = Table(laptop)
    table.to_the_vote(wait)
    table.game.free("p4")
    table.vote(p1="la mer", p2="danse", p3="jus de")
    assert "Go on without Tom" in table.game.text() and "f-text" not in table.game.view()["html"]


def test_no_screen_tells_who_wrote_what_or_which_is_true(tmp_path, wait, monkeypatch):
    """The same texts, but another true one, other authors, another order of sending and typography."""
    monkeypatch.setattr(games, "new_id", lambda: "0123456789ab")
    monkeypatch.setattr(games, "new_token", lambda: "abcdefghjkmnpqrstuvw")
    other = {"p4": "…", "p3": "moment où la mer enfin se retire", "p2": "petit oiseau", "p1": BLUFFS["p1"]}
    seen = []
    for name, holder, true, texts in (("a", "p2", TRUE, BLUFFS), ("b", "p4", "Danse.", other)):
        laptop = Laptop(tmp_path / name)
        table, pages = Table(laptop, holder, true), []
        table.write(texts)
        for _ in ("read", "vote"):
            tablet = re.sub(r"data-state='[^']*'", "", table.game.view()["html"])
            pages += [
                tablet,
                table.game.state()["fields"],
                table.game.public_bytes(),
                table.phones["p1"].html,
            ]
            wait()
        seen.append(pages)
        laptop.meneur.close()
    assert seen[0] == seen[1] and "petit oiseau" in seen[0][-1]


def test_a_table_can_have_names_as_in_the_rulebook(laptop, wait):
    table = Table(laptop)
    table.game.do("with_names", on=True)
    table.to_the_vote(wait)
    assert table.phones["p1"].ballot == ["p2", "p3", "p4", "p1"]
    assert "une danse Tom" in words(table.game.public_view("screen")["html"])


def test_the_holder_alone_is_told_in_a_line_of_the_same_length(laptop):
    table = Table(laptop)
    assert [seat for seat, phone in table.phones.items() if "This is your card" in phone.html] == ["p2"]
    assert "This is not your card" in table.phones["p1"].html
    assert "your card" not in table.game.public_bytes() + table.game.text()
    for language in ("en", "fr"):
        with laptop.app.test_request_context(headers={"Accept-Language": language}):
            assert len(said(TO_THE_HOLDER)) == len(said(TO_THE_OTHERS))


def test_equal_proposals_are_marked_and_the_table_can_overrule(laptop, wait):
    table = Table(laptop, holder=None)
    texts = {"p1": "moment ou la MER enfin se retire", "p2": "Une danse.", "p3": "la danse", "p4": "un pré"}
    table.to_the_vote(wait, texts)
    assert table.game.text().count("danse") == 1
    table.vote(p1="danse", p2="la mer", p3="pré", p4="danse")
    table.game.do("pause", on=True)
    assert "Identical proposals: Marc and Inès" in table.game.text()
    table.game.do("confirm")
    (played,) = table.game.actions
    assert (played["same"], played["correct"]) == ([["p2", "p3"]], ["p1"])
    assert (played["votes"]["p1"], played["votes"]["p4"]) == ("p2", "p3")
    table.game.do("undo")
    table.game.tap({"found.p1": "", "twin.p2": ""})
    table.game.do("confirm")
    assert not {"same", "correct"} & {name for name, value in table.game.actions[0].items() if value}


def test_whoever_writes_what_the_holder_sent_gets_its_votes(laptop, wait):
    table = Table(laptop)
    table.to_the_vote(wait, {**BLUFFS, "p4": "le moment ou la mer, enfin, se retire"})
    table.vote(p1="la mer", p2="jus de", p3="la mer", p4="jus de")
    table.game.do("confirm")
    (played,) = table.game.actions
    assert (played["correct"], played["votes"]["p1"], played["votes"]["p3"]) == (["p2", "p4"], "p4", "p4")


def test_the_adult_approves_every_text_on_screen_in_one_tap(laptop, wait):
    game = laptop.start("kids", name=NAMES, phones="1", cards="built-in")
    phones = [game.phone(seat) for seat in BLUFFS]
    for phone, text in zip(phones, BLUFFS.values(), strict=True):
        assert phone.enter("text", text).status_code == 200
    wait()
    fields = re.search(r"data-also='([^']*)' class=\"secondary\">Approve all 4", game.view()["html"])[1]
    phones[3].enter("text", "un gros mot")
    game.tap(json.loads(fields))
    assert "Still to read and approve: Tom." in game.text()


@pytest.mark.parametrize("left_open", [{"voter": "p1"}, {"panel": "why"}])
def test_resume_goes_on_whatever_was_left_open_on_the_tablet(laptop, wait, left_open):
    table = Table(laptop)
    table.to_the_vote(wait)
    table.all_vote()
    table.game.do("undo")
    table.game.tap(left_open)
    table.game.do("pause", on=False)
    wait()
    assert table.phase == "write" and len(table.game.actions) == 1


def test_the_preview_of_a_departure_tells_no_secret_vote(laptop, wait):
    previews = []
    for choice in ("danse", "la mer"):
        table = Table(laptop)
        table.to_the_vote(wait)
        table.vote(p1=choice)
        previews.append(words(table.game.tap({"player": "p4"}, "add.leave")["html"]))
    assert previews[0] == previews[1] and "Anyone who voted for Tom must vote again." in previews[0]
