from rq import Queue
from rq.serializers import JSONSerializer

from service.store import keys
from tests.support.servers import wait_until
from tests.support.workers import moves_of, with_bots


def test_a_job_that_an_earlier_release_queued_is_run(club, start_server):
    table = with_bots(club, "blackrock-city", ["easy", None], bot_pause_ms=0)
    # Without its lease, only this job can make the bot move.
    club.redis.delete(keys.due("bots"))
    Queue("bots", club.redis, serializer=JSONSerializer).enqueue_call(
        "service.worker.attend", ("bots", [table.id])
    )
    start_server("--queue", "bots", command="worker", redis_url=club.ctx.settings.redis_url)
    assert wait_until(lambda: moves_of(table))[0]["data"]["by"] == "bot"
