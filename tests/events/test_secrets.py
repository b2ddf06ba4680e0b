"""Two games that differ only in a secret look the same, hashes aside, to all who may not see it."""

import pytest
from msgspec.structs import replace

from events.canonical import canonical
from events.table.history import History
from events.table.view import Log, view
from tests.support.games import every_table, finished_game
from tests.support.positions import gang, ring

TABLES = [table for table in every_table() if table[0] == "mare-balticum"]


def edited(history, edit):
    """The running game, up to its last move, with `edit` applied to each event's data."""
    events = history.events[: history.steps()[-1][0].seq - 1]
    return History(history.id, history.seed).extended(replace(e, data=e.data | edit(e)) for e in events)


def all_that_is_shown(history, eyes):
    # As text with the keys in their own order, so that an order cannot tell either.
    views = [view(history.until(step[0].seq), eyes) for step in history.steps()[::4]]
    return repr([*views, view(history, eyes), *(replace(event, hash="") for event in Log(history, eyes))])


def who_can_tell(history, edit):
    one, other = edited(history, lambda event: {}), edited(history, edit)
    assert canonical(one.events) != canonical(other.events)
    everyone = [None, *range(history.table.seats)]
    return [eyes for eyes in everyone if all_that_is_shown(one, eyes) != all_that_is_shown(other, eyes)]


@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_nobody_can_tell_the_order_of_the_bag(game, seats, options):
    history = finished_game(game, seats, options)
    history = history.until(history.last.seq // 2)
    undrawn = history.table.state.bag

    def reverse_the_undrawn(event):
        if event.type != "BagShuffled":
            return {}
        return {"tiles": [*event.data["tiles"][: -len(undrawn)], *reversed(undrawn)]}

    assert who_can_tell(history, reverse_the_undrawn) == []


@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_only_its_owner_can_tell_a_tokens_value(game, seats, options):
    def other_values(event):
        if event.type != "TokenPlaced" or event.seat != 1:
            return {}
        value = 3 - event.data["value"]
        return {"value": value, "move": event.data["move"] | {"value": value}}

    assert who_can_tell(finished_game(game, seats, options), other_values) == [1]


@pytest.mark.parametrize(("game", "seats", "options"), [table for table in TABLES if table[2]["contracts"]])
def test_only_its_owner_can_tell_a_contract(game, seats, options):
    history = finished_game(game, seats, options)
    other = list(history.table.state.captains[0].contract)

    def other_contract(event):
        return {"contract": other} if event.type == "ContractDealt" and event.data["captain"] == 2 else {}

    assert who_can_tell(history, other_contract) == [2]


def test_only_its_gang_sees_behind_a_screen():
    rich, poor = ring(gang(gold=7, silver=1)), ring(gang())
    assert [eyes for eyes in (None, 0, 1) if view(rich, eyes) != view(poor, eyes)] == [0]


@pytest.mark.parametrize("game", ["mare-balticum", "blackrock-city"])
def test_the_seed_is_in_no_view_or_event_and_the_end_opens_the_log(game):
    history = finished_game(game, 3)
    assert history.seed not in all_that_is_shown(history, 0)
    assert list(Log(history, None)) == list(history.events)
