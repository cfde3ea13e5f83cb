"""Every form, sent twice as a double tap on a slow link sends it."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gm.lists import make_card
from gm.lists.words.cards import card_key
from tests.laptop import NAMES, Laptop

CARD = {"version": 1, "word": "hunier", "definition": "Une voile."}


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/new/dico", {"name": NAMES}),
        ("/decks/sea/cards", CARD),
        (
            f"/decks/sea/cards?card={card_key(make_card('drisse', 'Une corde.', ''))}",
            {"version": 1, "delete": 1},
        ),
        ("/decks/sea", {"version": 1, "name": "Océan"}),
        ("/decks/sea", {"delete": 1}),
        ("/people/one?name=Tom", {"new": "Tim"}),
        ("/people/one?name=Tom", {"erase": 1}),
        ("{game}/players", {"name.1": "Zoé", "was.name.1": "Léa"}),
        ("{game}/rematch", {}),
        ("{game}/delete", {}),
    ],
)
def test_the_second_sending_gets_the_first_ones_answer_and_changes_nothing(laptop, path, form):
    laptop.meneur.decks.create(
        "sea", "Mer", [make_card(word, "Une corde.", "") for word in ("drisse", "écoute")]
    )
    address, before = path.format(game=laptop.create("kids", actions=[{"type": "end"}]).page), laptop.dump()
    first = laptop.web.post(address, data={**form, "once": "a"})
    once = laptop.dump()
    second = laptop.web.post(address, data={**form, "once": "a"})
    assert (second.status_code, second.location) == (303, first.location)
    assert laptop.dump() == once != before


def test_two_sendings_at_the_same_instant_count_once(laptop):
    def send(_):
        headers = {"Authorization": f"Bearer {laptop.meneur.key}"}
        return laptop.visitor().post("/new/dico", data={"name": NAMES, "once": "a"}, headers=headers).location

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(send, range(8)))) == len(laptop.game_ids()) == 1


def test_a_refused_form_can_be_mended_and_sent_again(laptop):
    assert laptop.web.post("/new/dico", data={"name": NAMES[:2], "once": "a"}).status_code == 422
    assert laptop.web.post("/new/dico", data={"name": NAMES, "once": "a"}).status_code == 303


def test_renewing_the_key_twice_keeps_this_device_paired_and_no_other(tmp_path, monkeypatch):
    monkeypatch.delenv("GM_REFEREE_KEY", raising=False)
    laptop, announced = Laptop(tmp_path), []
    laptop.meneur.on_new_key = lambda: announced.append(laptop.meneur.key)
    first, second, stranger = (laptop.visitor() for _ in range(3))
    for browser in (first, second, stranger):
        browser.get(f"/?key={laptop.meneur.key}")
    form = dict(re.findall(r'name="(form_token|once)" value="(\w+)"', first.get("/pair").text))
    # The browser drops the first answer, so the second request still bears the old cookie.
    first.post("/pair/renew", data=form)
    assert second.post("/pair/renew", data=form).status_code == 303
    assert stranger.post("/pair/renew", data={**form, "once": "guess"}).status_code == 401
    assert (second.get("/").status_code, stranger.get("/").status_code) == (200, 401)
    assert announced == [laptop.meneur.key]
    laptop.meneur.close()


def test_every_form_that_posts_carries_the_token():
    for template in (Path(__file__).parents[2] / "templates").rglob("*.html"):
        for form in re.findall(
            r'(?s)<form[^>]*(?:method="post"|hx-post).*?</form>', template.read_text("utf-8")
        ):
            assert "token()" in form or re.search(r"setup/form.html|parts/addresses.html", form), template
