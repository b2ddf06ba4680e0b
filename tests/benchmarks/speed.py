"""The server's speed and size: `python -m tests.benchmarks.speed [--peer FOLDER] [--only NAME ...]`.

Each measure gets a fresh `timeglas serve`, with its own Redis and `appendfsync always`.
"""

import argparse
import asyncio
import json
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psutil
from msgspec.json import decode

from service.store.connection import connect
from tests.benchmarks import folding, wire
from tests.benchmarks.load import ApiTable, PageTable, open_table
from tests.support.games import random_move
from tests.support.processes import descendants
from tests.support.servers import Server

TABLES = 50
SECONDS = 8
RUNS = 7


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


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]


async def timed(server, tables, **until):
    """The latencies, the seconds and the server's CPU ms of one stretch of play."""
    latencies, cpu, began = [], cpu_ms(server), time.monotonic()
    await asyncio.gather(*(table.play(latencies, **until) for table in tables))
    return latencies, time.monotonic() - began, cpu_ms(server) - cpu


async def opened(server, count, kind=ApiTable, first_seed=0):
    return [await kind(server.port, first_seed + seed).open() for seed in range(count)]


async def rounds(server, count, seconds, kind=ApiTable):
    """As the peer's benchmark does it: rounds of whole games, with creating and joining left out."""
    latencies, wall, cpu = [], 0, 0
    while wall < seconds:
        tables = await opened(server, count, kind, first_seed=len(latencies))
        played, took, used = await timed(server, tables, until_time=time.monotonic() + seconds - wall)
        latencies, wall, cpu = latencies + played, wall + took, cpu + used
        for table in tables:
            table.close()
    return {
        "moves_per_s": len(latencies) / wall,
        "cpu_ms_per_move": cpu / len(latencies),
        "p50_ms": percentile(latencies, 0.5) * 1000,
        "p99_ms": percentile(latencies, 0.99) * 1000,
    }


async def moves(server, count=TABLES, kind=ApiTable):
    await rounds(server, 1, 2, kind)
    return await rounds(server, count, SECONDS, kind)


async def late_and_early(server):
    """Captains who mostly sail draw few tiles, so their games last the 30 rounds."""

    def dawdle(legal, dice):
        return dice.choice([move for move in legal if move["type"] == "sail"] or legal)

    groups = {move: await opened(server, TABLES, partial(ApiTable, choose=dawdle)) for move in (30, 300)}
    made, cpu = Counter(), Counter()
    for move, tables in groups.items():
        await timed(server, tables, until_move=move - 16)
    # The two take turns, so that a noisy second falls on both.
    for ahead in range(-12, 17, 4):
        for move, tables in groups.items():
            latencies, _, used = await timed(server, tables, until_move=move + ahead)
            made[move] += len(latencies)
            cpu[move] += used
    return {f"cpu_ms_at_move_{move}": cpu[move] / made[move] for move in groups}


async def hourglasses(server):
    """200 fall due within 5 s. Each is late by the time at which a socket is told that it ran out."""
    connection, lateness = await wire.http(server.port), []

    def hear(running, message):
        deadline = decode(message)["deadlines"]["hourglass"]
        if running and not deadline:
            lateness.append(time.time() * 1000 - running.pop())
        elif deadline:
            running.append(deadline)

    tables = [await open_table(connection, "blackrock-city", 2, hourglass_seconds=6) for _ in range(200)]
    prompts = [decode(await connection.api(path, token=tokens[1]))["prompt"] for path, tokens in tables]
    for path, _ in tables:
        await wire.socket(server.port, f"/api/v1{path}/live", "", partial(hear, []))
    began = time.monotonic()
    for index, ((path, tokens), prompt) in enumerate(zip(tables, prompts, strict=True)):
        await asyncio.sleep(began + index * 0.024 - time.monotonic())
        await connection.api(f"{path}/moves", {"move": {"type": "hourglass"}, "prompt": prompt}, tokens[1])
    await asyncio.sleep(7.5)
    assert len(lateness) == len(tables)
    return {
        "least_ms": min(lateness),
        "p50_ms": percentile(lateness, 0.5),
        "p99_ms": percentile(lateness, 0.99),
    }


async def idle_sockets(server):
    def megabytes():
        return sum(process.memory_info().rss for process in everything(server)) / 1e6

    await rounds(server, 1, 1)
    before = megabytes()
    await opened(server, 500)
    await asyncio.sleep(5)
    return {"at_rest_mb": before, "more_with_2000_sockets_mb": megabytes() - before}


async def stopping(server):
    await timed(server, await opened(server, TABLES), until_move=20)
    pressed = time.monotonic()
    await asyncio.to_thread(server.stop)
    return {"seconds_after_ctrl_c": time.monotonic() - pressed}


def industrious(legal, dice):
    """Unloads and fishes whenever it can, and otherwise sails at random."""
    for kind in ("unload", "fish", "sail"):
        if moves := [move for move in legal if move["type"] == kind]:
            return dice.choice(moves)
    return dice.choice(legal)


async def stored_size(server, choose=random_move):
    tables = await opened(server, 20, partial(ApiTable, choose=choose))
    await timed(server, tables)
    redis, sizes = connect(server.redis_url), []
    for table in tables:
        keys = redis.keys(f"*{table.path.rpartition('/')[2]}*")
        sizes.append(sum(redis.memory_usage(key, samples=0) for key in keys) / 1000)
    played = statistics.median(table.moves for table in tables)
    return {"median_kb": statistics.median(sizes), "largest_kb": max(sizes), "median_moves": played}


MEASURES = {
    "moves": moves,
    "500-tables": partial(moves, count=10 * TABLES),
    "pages": partial(moves, kind=PageTable),
    "move-300": late_and_early,
    "hourglass": hourglasses,
    "sockets": idle_sockets,
    "stop": stopping,
    "size": partial(stored_size, choose=industrious),
    "size-random": stored_size,
}


def measure(name):
    with fresh_server() as server:
        return asyncio.run(asyncio.wait_for(MEASURES[name](server), 300))


def peer(folder, *command):
    run = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE)
    return json.loads(run.stdout.splitlines()[-1])


def report(name, runs):
    medians = {key: statistics.median(run[key] for run in runs) for key in runs[0] if key != "storage"}
    print(f"{name}: " + ", ".join(f"{key} {value:,.2f}" for key, value in medians.items()), flush=True)
    return medians


def compare_with_peer(folder):
    """Ours and theirs take turns, so that a noisy minute falls on both."""
    flatfile = partial(peer, folder, "bash", "run.sh", "flatfile", str(TABLES), str(SECONDS))
    turns = [(measure("moves"), flatfile()) for _ in range(RUNS)]
    ours, theirs = (report(*side) for side in zip(("moves", "peer"), zip(*turns, strict=True), strict=True))
    for key in ("moves_per_s", "cpu_ms_per_move"):
        ratios = sorted(mine[key] / other[key] for mine, other in turns)
        print(f"{key}: {ours[key] / theirs[key]:.2f} times the peer's ({ratios[0]:.2f} to {ratios[-1]:.2f})")
    folded = report("peer, folding", [peer(folder, "node", "fold.js")])["moves_folded_per_s"]
    ours_folded, _ = folding.measure("mare-balticum")
    print(f"folding: {ours_folded:,.0f} moves/s, {ours_folded / folded:.1f} times the peer's")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="a writable folder with boardgame.io's benchmark")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    arguments = parser.parse_args()
    for name in arguments.only:
        if name == "moves" and arguments.peer:
            compare_with_peer(arguments.peer)
        else:
            report(name, [measure(name)])


if __name__ == "__main__":
    main()
