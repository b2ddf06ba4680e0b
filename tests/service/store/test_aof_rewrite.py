import resource

import psutil
import pytest

from service.store import aof_rewrite, keys
from service.store.connection import connect
from tests.support.servers import running_redis, wait_until

UNLIMITED = (resource.RLIM_INFINITY,) * 2


@pytest.fixture
def redis():
    with running_redis("--appendonly", "yes", "--rdbcompression", "no") as url, connect(url) as client:
        yield client


def test_a_rewrite_that_fails_is_told_of_and_tried_again(redis, monkeypatch, caplog):
    monkeypatch.setattr(aof_rewrite, "RETRY_SECONDS", 0.05)
    redis.setrange("filling", 1_000_000, "x")  # A short command that makes a long file.
    redis.set(keys.ERASED, "wish")
    server = psutil.Process(redis.info()["process_id"])
    server.rlimit(resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))

    assert not aof_rewrite.rewrite_aof(redis)
    assert "Is the disk full?" in caplog.text
    assert redis.exists(keys.ERASED)

    server.rlimit(resource.RLIMIT_FSIZE, UNLIMITED)
    wait_until(lambda: not redis.exists(keys.ERASED))
    assert redis.info("persistence")["aof_last_bgrewrite_status"] == "ok"
