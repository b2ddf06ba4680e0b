"""The whole installation's metrics, in Prometheus's text format."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from service.model.schedules import SCHEDULES
from service.monitoring.tally import BOUNDS, Tally
from service.store import keys
from service.store.counters import Counters
from service.store.errors import StoreError
from service.store.side_store import SideStore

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
FAILURES = [("requests", kind, status) for kind in ("move", "api", "page") for status in ("500", "503")]
"""Exported from 0, since `rate` needs a sample from before the first."""


def exposition(tally: Tally, counters: Counters, side_store: SideStore, now: int) -> bytes:
    # A store that refuses writes is just when the figures are wanted.
    with suppress(StoreError):
        tally.report()
    registry = CollectorRegistry(auto_describe=False)
    registry.register(_Installation(counters, side_store, now))
    return generate_latest(registry)


class _Installation(Collector):
    def __init__(self, counters: Counters, side_store: SideStore, now: int) -> None:
        self._counters, self._side_store, self._now = counters, side_store, now

    def collect(self) -> Iterator[Metric]:
        totals = {tuple(name.split()): total for name, total in self._counters.totals().items()}
        totals = dict.fromkeys(FAILURES, 0.0) | totals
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
        yield GaugeMetricFamily("timeglas_sockets", "Open WebSockets.", self._counters.sockets(self._now))
        yield GaugeMetricFamily(
            "timeglas_tables", "Tables in the store.", self._side_store.ranked(keys.ALL_TABLES).count()
        )

    def _queues(self) -> Iterator[Metric]:
        depth = GaugeMetricFamily("timeglas_queue_depth", "Tables whose work is due.", labels=["queue"])
        wait = GaugeMetricFamily(
            "timeglas_queue_wait_seconds", "How long the oldest of them has waited.", labels=["queue"]
        )
        # Only the workers know how long a table may be idle.
        for name in (name for name, schedule in SCHEDULES.items() if not schedule.is_a_wait):
            due = self._side_store.ranked(keys.due(name))
            oldest = due.lowest_score()
            depth.add_metric([name], due.count(until=self._now))
            wait.add_metric([name], 0 if oldest is None else max(0, self._now - oldest) / 1000)
        yield from (depth, wait)
