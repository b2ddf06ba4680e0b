from rq import Queue
from rq.serializers import JSONSerializer

from tests.support.servers import wait_until

JOBS = 50


def test_a_job_costs_two_writes_since_each_is_a_sync(club, start_server):
    """One takes it from its queue, and one forgets it."""
    queue, writes, in_transaction = Queue("bots", club.redis, serializer=JSONSerializer), 0, False
    for _ in range(JOBS):
        queue.enqueue_call("service.worker.attend", ("bots", []))
    # RQ prunes a job's executions with this. There are none, and Redis syncs only what changes something.
    writing = {name.upper() for name in club.redis.acl_cat("write")} - {"ZREMRANGEBYSCORE"}
    with club.redis.monitor() as monitor:
        start_server("--queue", "bots", command="worker", redis_url=club.ctx.settings.redis_url)
        wait_until(lambda: not club.redis.keys("rq:job:*"))
        club.redis.echo("done")
        while (command := monitor.next_command()["command"].split(" ")[0]) != "ECHO":
            writes += command == "EXEC" or (command in writing and not in_transaction)
            in_transaction = command == "MULTI" or (in_transaction and command != "EXEC")
    assert 2 * JOBS <= writes < 2.5 * JOBS
