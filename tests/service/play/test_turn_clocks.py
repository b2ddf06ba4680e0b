"""Turn clocks, run out by real workers. An outage is in test_bots.py, which has a server to kill."""

import pytest

from tests.support.api import Table, ok
from tests.support.games import random_game
from tests.support.servers import wait_until
from tests.support.studio import stored
from tests.support.workers import due, moves_of, run_job

pytestmark = pytest.mark.slow


def at_first(ctx, api, wanted, turn_seconds) -> Table:
    """A Mare Balticum table that was played up to a wanted position, with its clock held there."""
    histories = random_game("mare-balticum", 3, {"turn_seconds": turn_seconds})
    history = next(history for history in histories if wanted(history.table))
    return stored(ctx, api, history)


def test_an_undo_does_not_refill_the_clock(api, ctx, skip_time):
    table = at_first(ctx, api, lambda table: table.earlier, 60)
    seat, deadline = table.view()["waiting_for"][0], table.view()["deadlines"]["turn"]
    skip_time(deadline - 1000)
    undone = ok(api.post(f"{table.path}/undo", {"prompt": table.view(seat)["prompt"]}, table.tokens[seat]))
    assert undone["deadlines"]["turn"] == due(ctx, "timers", table) == deadline
    skip_time(deadline)
    run_job(ctx, "timers", table)
    assert (moves_of(table)[-1]["seat"], moves_of(table)[-1]["data"]["by"]) == (seat, "clock")
    assert table.view()["deadlines"]["turn"] == deadline + 60_000


def test_the_clock_places_only_the_tokens_that_are_missing(remote):
    table = remote.table("mare-balticum", 3, turn_seconds=2)

    def choose(legal, dice):
        return next((move for move in legal if move["type"] == "end_turn"), legal[0])

    view = table.play(until=lambda view: len(view["waiting_for"]) == 3, choose=choose)
    placed = table.move(1, table.view(1)["legal"][0])
    assert placed["deadlines"]["turn"] == view["deadlines"]["turn"]
    wait_until(
        lambda: len([move for move in moves_of(table) if move["seq"] > view["seq"]]) >= 3, interval=0.1
    )
    _, *by_clock = [move for move in moves_of(table) if move["seq"] > view["seq"]][:3]
    assert [(move["seat"], move["data"]["by"]) for move in by_clock] == [(0, "clock"), (2, "clock")]
    assert all(move["at"] >= view["deadlines"]["turn"] for move in by_clock)
    assert all(move["data"]["move"]["value"] is None for move in by_clock)
    for token in table.tokens:
        ok(remote.post(f"{table.path}/abandon", token=token))


def test_the_clock_and_the_hourglass_each_keep_their_own_time(remote):
    timed = []
    for seconds in (1, 60):
        table = remote.table("blackrock-city", 2, turn_seconds=3, hourglass_seconds=seconds)
        timed.append((table, table.view()["deadlines"]["turn"], table.move(1, {"type": "hourglass"})))
    for table, deadline, turned in timed:
        assert turned["deadlines"]["turn"] == deadline
        move = wait_until(lambda table=table: moves_of(table)[1:], interval=0.1)[0]
        assert (move["seat"], move["data"]["by"], move["at"] >= deadline) == (0, "clock", True)
        between = [event["type"] for event in table.events()[turned["seq"] : move["seq"] - 1]]
        assert between == (["HourglassRanOut"] if turned["deadlines"]["hourglass"] <= deadline else [])
        for token in table.tokens:
            ok(remote.post(f"{table.path}/abandon", token=token))
