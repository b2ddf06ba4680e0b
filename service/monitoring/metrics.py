"""The whole installation's metrics, in Prometheus's text format."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from redis import RedisError

from service.monitoring.tally import BOUNDS, SOCKETS, SOCKETS_LAPSE_SECONDS, TOTALS
from service.queues import QUEUES
from service.store import keys
from service.store.indexes import ALL_TABLES
from service.timeglas import Timeglas

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

COUNTERS = {
    "moves": ("Moves that were stored.", ("game", "by")),
    "games": ("Games that began, finished or were abandoned.", ("game", "status")),
    "requests": ("Requests that were answered.", ("kind", "status")),
    "limited": ("Requests that were refused for their rate, or for want of room for a socket.", ("limit",)),
}
HISTOGRAMS = {
    "request_seconds": ("How long an answer took to make.", "kind"),
    "timer_lateness_seconds": ("How long after its deadline a timer was dealt with.", "timer"),
}


def exposition(timeglas: Timeglas) -> bytes:
    # A store that refuses writes is just when the figures are wanted.
    with suppress(RedisError):
        timeglas.tally.report()
    registry = CollectorRegistry(auto_describe=False)
    registry.register(_Installation(timeglas))
    return generate_latest(registry)


class _Installation(Collector):
    def __init__(self, timeglas: Timeglas) -> None:
        self._redis, self._now = timeglas.redis, timeglas.clock.now()

    def collect(self) -> Iterator[Metric]:
        totals = {tuple(name.split()): float(total) for name, total in self._hash(TOTALS).items()}
        for name, (meaning, labels) in COUNTERS.items():
            counter = CounterMetricFamily(f"timeglas_{name}", meaning, labels=labels)
            for key in sorted(key for key in totals if key[0] == name):
                counter.add_metric(key[1:], totals[key])
            yield counter
        for name, (meaning, label) in HISTOGRAMS.items():
            histogram = HistogramMetricFamily(f"timeglas_{name}", meaning, labels=[label])
            for value in sorted({key[1] for key in totals if key[0] == name}):
                counts = accumulate(totals.get((name, value, str(i)), 0) for i in range(len(BOUNDS) + 1))
                buckets = list(zip([*map(str, BOUNDS), "+Inf"], counts, strict=True))
                histogram.add_metric([value], buckets, totals.get((name, value, "sum"), 0))
            yield histogram
        yield from self._queues()
        yield GaugeMetricFamily("timeglas_sockets", "Open WebSockets.", self._sockets())
        yield GaugeMetricFamily("timeglas_tables", "Tables in the store.", self._redis.zcard(ALL_TABLES))

    def _queues(self) -> Iterator[Metric]:
        depth = GaugeMetricFamily("timeglas_queue_depth", "Tables whose work is due.", labels=["queue"])
        wait = GaugeMetricFamily(
            "timeglas_queue_wait_seconds", "How long the oldest of them has waited.", labels=["queue"]
        )
        # Only the workers know how long a table may be idle.
        for name in (name for name, work in QUEUES.items() if not work.wait_ms):
            with self._redis.pipeline(transaction=False) as reads:
                reads.zcount(keys.due(name), "-inf", self._now)
                reads.zrange(keys.due(name), 0, 0, withscores=True)
                due, oldest = reads.execute()
            depth.add_metric([name], due)
            wait.add_metric([name], max(0, self._now - oldest[0][1]) / 1000 if oldest else 0)
        yield from (depth, wait)

    def _sockets(self) -> int:
        total = 0
        for process, report in self._hash(SOCKETS).items():
            sockets, at = map(int, report.split())
            if self._now / 1000 - at <= SOCKETS_LAPSE_SECONDS:
                total += sockets
            else:
                with suppress(RedisError):
                    self._redis.hdel(SOCKETS, process)
        return total

    def _hash(self, key: str) -> dict[str, str]:
        return {_text(name): _text(value) for name, value in self._redis.hgetall(key).items()}


def _text(stored: bytes | str) -> str:
    return stored.decode() if isinstance(stored, bytes) else stored
