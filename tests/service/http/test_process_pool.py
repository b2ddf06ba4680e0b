"""Long work in a process beside the web's."""

import json
import os
import signal
import threading

import psutil
import pytest

from events.errors import NotFound, Unavailable
from service.http import process_pool as plumbing
from service.http.process_pool import run_in_pool
from service.store import keys
from tests.support.api import Api, ok, refused
from tests.support.library import foreign_record, guest, send
from tests.support.long_games import long_record
from tests.support.pool_jobs import die, divide, load, own_id
from tests.support.servers import running_redis, wait_until


def test_a_job_runs_elsewhere_and_its_errors_come_back_as_they_were(ctx):
    assert run_in_pool(ctx, own_id) == run_in_pool(ctx, own_id) != os.getpid()
    with pytest.raises(NotFound, match="no such table") as raised:
        run_in_pool(ctx, load, "nowhere")
    assert raised.value.template == "There is no such table. Check the link."
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        run_in_pool(ctx, divide, 0)


def test_a_process_that_has_gone_is_replaced_and_a_job_that_kills_it_says_so(ctx):
    os.kill(first := run_in_pool(ctx, own_id), signal.SIGKILL)
    assert run_in_pool(ctx, own_id) != first
    with pytest.raises(Unavailable, match="could not finish"):
        run_in_pool(ctx, die)
    assert run_in_pool(ctx, divide, 2) == 6


def test_too_many_waiting_are_refused(club, monkeypatch):
    token = guest(club)
    with monkeypatch.context() as patch:
        patch.setattr(plumbing, "_places", threading.Semaphore(0))
        assert "busy" in refused(send(club, foreign_record(), token), 503)["message"]
    ok(send(club, foreign_record(), token), 201)


def test_the_web_alone_imports_exports_and_reports_and_leaves_no_process(start_server):
    with running_redis() as url:
        server = start_server(command="web", redis_url=url)
        api, record = Api(server.url), foreign_record()
        path = f"/tables/{ok(send(api, record, guest(api)), 201)['id']}"
        assert ok(api.get(f"{path}/record"))["events"] == record["events"]
        assert "The final position" in api.http.get(f"{server.url}{path}/report").text
        family = psutil.Process(server.process.pid).children(recursive=True)
        [working] = [one for one in family if plumbing.__name__ in one.cmdline()]
        working.parent().kill()
        wait_until(lambda: not working.is_running() or working.status() == psutil.STATUS_ZOMBIE)


def test_a_long_record_goes_to_the_store_in_parts_and_appears_whole(club):
    record = long_record(2000, notes=300, length=1000)
    club.redis.config_resetstat()
    table_id = ok(send(club, json.dumps(record).encode(), guest(club)), 201)["id"]
    assert club.redis.info("commandstats")["cmdstat_exec"]["calls"] >= 5
    again = ok(club.get(f"/tables/{table_id}/record"))
    assert (again["events"], len(again["annotations"])) == (record["events"], 300)
    assert {club.redis.ttl(key) for key in club.redis.keys(keys.table(table_id, "*"))} == {-1}
    assert club.redis.keys(keys.fleeting("staged:*")) == []
