import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import ResponseError

from events.table.commands import Move
from service.store import keys
from service.store.batches import Batches
from service.store.tables import Change, TableStore
from tests.support.disputes import bid
from tests.support.servers import wait_until


def test_what_comes_while_a_call_is_on_its_way_shares_the_next_and_gets_its_own_answer():
    calls, go_on = [], threading.Event()

    def send(items):
        calls.append(list(items))
        go_on.wait()
        return [item * 10 for item in items]

    batches = Batches(send)
    with ThreadPoolExecutor(6) as pool:
        first = pool.submit(batches.submit, 0)
        wait_until(lambda: calls)
        others = [pool.submit(batches.submit, item) for item in range(1, 6)]
        wait_until(lambda: len(batches._filling.items) == 5)
        go_on.set()
    assert [future.result() for future in (first, *others)] == [0, 10, 20, 30, 40, 50]
    assert [sorted(call) for call in calls] == [[0], [1, 2, 3, 4, 5]]


def test_each_commit_of_a_batch_stores_its_own_events_when_one_before_it_is_too_late(api, ctx):
    store, batches = ctx.store, ctx.store.commits._batches
    one, other = (store.load(api.table("blackrock-city", 2).id) for _ in range(2))
    moves = [(one, bid(1)), (one, bid(2)), (other, bid(3))]
    futures = []
    with ThreadPoolExecutor(3) as pool, batches._sending:
        for stored, move in moves:
            change = Change(stored.history.step(Move(0, move), ctx.clock.now()))
            futures.append(pool.submit(store.commit, stored, change))
            wait_until(lambda: len(batches._filling.items) == len(futures))
    first, too_late, last = (future.result() for future in futures)
    assert too_late is None
    anew = TableStore(ctx.redis)
    assert [anew.load(one.id), anew.load(other.id)] == [first, last]


def test_a_commit_that_redis_refuses_fails_alone(api, ctx):
    tables = [api.open_table("blackrock-city", 2) for _ in range(3)]
    parts = ["chat", "about", "chat"]  # The second is no list.
    batches = ctx.store.commits._batches
    with ThreadPoolExecutor(3) as pool, batches._sending:
        futures = [
            pool.submit(ctx.side_store.write, table.id, [("RPUSH", keys.table(table.id, part), "x")])
            for table, part in zip(tables, parts, strict=True)
        ]
        wait_until(lambda: len(batches._filling.items) == 3)
    with pytest.raises(ResponseError, match="WRONGTYPE"):
        futures[1].result()
    assert [ctx.redis.delete(keys.table(table.id, "chat")) for table in tables] == [1, 0, 1]
