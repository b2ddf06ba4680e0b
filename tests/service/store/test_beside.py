from concurrent.futures import ThreadPoolExecutor

import pytest

from events.errors import NotFound, TooMany
from events.people.caller import Caller
from service.play import chat
from service.store import keys


def test_a_cap_holds_when_many_write_at_once(api, ctx, monkeypatch):
    monkeypatch.setattr(chat, "LINES_A_TABLE", 5)
    table = api.table("blackrock-city", 2)
    stored, host = ctx.store.load(table.id), Caller.holding(table.host_token)
    with ThreadPoolExecutor(40) as pool:
        said = [pool.submit(chat.say, ctx, stored, host, None, f"Line {n}") for n in range(40)]
    assert sum(isinstance(one.exception(), TooMany) for one in said) == 35
    assert len(chat.lines(ctx, table.id, 100)) == 5


def test_a_guard_that_fails_writes_nothing_and_tells_nobody(api, ctx):
    table = api.table("blackrock-city", 2)
    value, version = ctx.side_store.value(keys.table(table.id, "test"), int), ctx.store.load(table.id).version
    assert ctx.side_store.write(table.id, [value.put(1)], [value.is_still(None)], announce=False)
    assert not ctx.side_store.write(table.id, [value.put(2)], [value.is_still(None)])
    assert (value.get(), ctx.store.load(table.id).version) == (1, version)
    ctx.side_store.announce(table.id)
    assert ctx.store.load(table.id).version == version + 1


def test_nothing_is_kept_beside_a_table_that_is_gone(ctx):
    value = ctx.side_store.value(keys.table("gone", "test"), int)
    with pytest.raises(NotFound):
        ctx.side_store.write("gone", [value.put(1)])
    assert not value.exists()
