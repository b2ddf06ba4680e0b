"""What the measures of speed share."""

import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.processes import descendants
from tests.support.servers import Server


@contextmanager
def fresh_server():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), env={"TIMEGLAS_RATE_LIMITS": "off"}).start()
        try:
            yield server
        finally:
            server.stop()


def everything(server):
    return [psutil.Process(server.process.pid), *descendants(server)]


def cpu_ms(server):
    return sum(sum(process.cpu_times()[:2]) for process in everything(server)) * 1000


def busy_meter(server, seconds=4):
    """Gives the CPU ms used since it was made, less what the server uses at rest meanwhile."""
    before = cpu_ms(server)
    time.sleep(seconds)
    cpu, began = cpu_ms(server), time.monotonic()
    at_rest = (cpu - before) / seconds
    return lambda: cpu_ms(server) - cpu - at_rest * (time.monotonic() - began)


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]


def report(name, runs):
    medians = {key: statistics.median(run[key] for run in runs) for key in runs[0] if key != "storage"}
    print(f"{name}: " + ", ".join(f"{key} {value:,.2f}" for key, value in medians.items()), flush=True)
    return medians
