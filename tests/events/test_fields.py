import pytest
from marshmallow import ValidationError

from events import fields
from events.fields import Moves, whole_number


@pytest.fixture
def moves():
    return Moves({"bid": {"size": whole_number()}})


@pytest.mark.parametrize("lookalike", [True, 1.0, "1", [1]])
def test_a_remembered_move_does_not_let_in_one_that_only_equals_it(moves, lookalike):
    assert moves.parse({"type": "bid", "size": 1}) == {"type": "bid", "size": 1}
    with pytest.raises(ValidationError):
        moves.parse({"type": "bid", "size": lookalike})


def test_each_caller_gets_a_move_of_its_own(moves):
    moves.parse({"type": "bid", "size": 1})["size"] = 2
    assert moves.parse({"type": "bid", "size": 1})["size"] == 1


def test_only_so_many_are_remembered(moves, monkeypatch):
    monkeypatch.setattr(fields, "MOVES_REMEMBERED", 3)
    assert [moves.parse({"type": "bid", "size": size})["size"] for size in range(9)] == [*range(9)]
    assert len(moves._parsed) <= 3
