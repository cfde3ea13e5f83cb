"""What a transaction wrote before it failed is not left in memory, where pages would take it for stored."""

import sqlite3
from contextlib import contextmanager

import pytest

from gm.errors import Refusal
from tests.laptop import ROUND


@contextmanager
def failing_commit(laptop):
    """Puts the requests made within into one transaction, which the disk then refuses."""
    with pytest.raises(Refusal) as refused, laptop.meneur.games.database.writing():
        yield
        raise sqlite3.OperationalError("database or disk is full")
    assert refused.value.code == "storage"


def test_a_change_that_was_not_committed_is_not_served_and_can_be_made_again(laptop):
    game = laptop.create("dico")
    before = game.get()
    with failing_commit(laptop):
        game.act(ROUND)
    assert game.get() == before
    game.act(ROUND)
    laptop.restart()
    assert len(game.actions) == 1


def test_a_game_whose_creation_was_not_committed_does_not_exist(laptop):
    with failing_commit(laptop):
        game = laptop.create("dico")
    assert laptop.web.get(game.api).status_code == 404


def test_a_game_read_within_a_transaction_that_fails_is_not_kept(laptop):
    game = laptop.create("dico")
    laptop.restart()
    with failing_commit(laptop):
        game.act(ROUND)
        assert len(game.actions) == 1
    assert game.actions == []
