from tests.support.api import ok
from tests.support.library import foreign_record, guest, send
from tests.support.servers import wait_until


def test_a_worker_that_is_stopped_in_the_middle_of_a_job_reports_no_failure(club, start_server):
    token = guest(club)
    path = f"/tables/{ok(send(club, foreign_record('mare-balticum', 4), token), 201)['id']}/analysis"
    ok(club.post(path, token=token), 202)
    worker = start_server("--queue", "analysis", command="worker", redis_url=club.ctx.settings.redis_url)
    wait_until(lambda: ok(club.get(path))["judged"], timeout=120)
    # A job that is stored but not queued is being run.
    wait_until(lambda: len(club.redis.keys("rq:job:*")) > club.redis.llen("rq:queue:analysis"))
    assert worker.stop() == 0
    assert ok(club.get(path))["status"] == "running"
    assert worker.output() == ""
