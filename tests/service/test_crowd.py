from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from service import crowd
from service.store import keys
from tests.support.servers import wait_until


def test_requests_give_way_only_just_after_a_crowd_of_commits(api, timeglas, monkeypatch):
    now, pauses = [0.0], []
    monkeypatch.setattr(crowd, "time", SimpleNamespace(monotonic=lambda: now[0], sleep=pauses.append))
    monkeypatch.setattr(crowd, "_until", 0.0)
    table, batches = api.table("blackrock-city", 2), timeglas.store._commits._batches
    table.move(0, {"type": "postpone"})
    assert pauses == []

    with ThreadPoolExecutor(crowd.CROWD) as pool, batches._sending:
        for _ in range(crowd.CROWD):
            pool.submit(timeglas.store.write_beside, table.id, [("DEL", keys.table(table.id, "chat"))])
        wait_until(lambda: len(batches._filling.items) == crowd.CROWD)
    assert table.move(1, {"type": "pass"})["seat"] == 1
    assert set(pauses) == {0}

    pauses.clear()
    now[0] += crowd.LASTS_SECONDS
    table.view()
    assert pauses == []
