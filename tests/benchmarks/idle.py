"""Start-up, and a server that nobody uses. It needs Linux.

python -m tests.benchmarks.idle [--release CHECKOUT] [--runs N] [--processes]
"""

import argparse
import tempfile
import time
from pathlib import Path

from tests.benchmarks.measuring import everything, report
from tests.support.servers import Server

SETTLE_SECONDS, SECONDS = 5, 20
"""Together they end before the first daily backup."""


def scheduled(process):
    """Its threads' CPU ms and wake-ups. The usual count of ticks is too coarse for so little."""
    rows = [path.read_text().split() for path in Path(f"/proc/{process.pid}/task").glob("*/schedstat")]
    return sum(int(row[0]) for row in rows) / 1e6, sum(int(row[2]) for row in rows)


def seconds_to_start(server):
    began = time.monotonic()
    server.start()
    return time.monotonic() - began


def measure(checkout, by_process):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), checkout=checkout)
        try:
            found = {"first_start_s": seconds_to_start(server)}
            server.stop()
            found["start_s"] = seconds_to_start(server)
            time.sleep(SETTLE_SECONDS)
            before = {process: scheduled(process) for process in everything(server)}
            time.sleep(SECONDS)
            rows = {}
            for process, (cpu, woken) in before.items():
                now, memory = scheduled(process), process.memory_full_info().pss / 1e6
                rows[process] = (now[0] - cpu) / SECONDS / 10, (now[1] - woken) / SECONDS, memory
                if by_process:
                    figures = "{:.3f}% {:5.1f} wake-ups/s {:4.0f} MB".format(*rows[process])
                    print(figures, process.name(), " ".join(process.cmdline()[3:5]))
        finally:
            server.stop()
    totals = map(sum, zip(*rows.values(), strict=True))
    return found | dict(zip(("percent_of_a_core", "wake_ups_a_second", "pss_mb"), totals, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, help="another checkout, with its own .venv, to compare with")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--processes", action="store_true", help="also show each process")
    options = parser.parse_args()
    sides = {"here": None} | ({"the release": options.release} if options.release else {})
    turns = [{side: measure(sides[side], options.processes) for side in sides} for _ in range(options.runs)]
    for side in sides:
        report(side, [turn[side] for turn in turns])


if __name__ == "__main__":
    main()
