"""Speed and size: `python -m tests.benchmarks.speed [--release FOLDER] [--peer FOLDER] [--only NAME ...]`.

Each measure gets a fresh `timeglas serve`, with its own Redis and `appendfsync always`.
"""

import argparse
import asyncio
import json
import statistics
import subprocess
import time
from collections import Counter
from functools import partial
from pathlib import Path

from msgspec.json import decode

from service.store.connection import connect
from tests.benchmarks import folding, pages, wire
from tests.benchmarks.load import ApiTable, open_table
from tests.benchmarks.measuring import cpu_ms, everything, fresh_server, percentile, report
from tests.benchmarks.tabs import PageTable
from tests.support.games import random_move

TABLES = 50
SECONDS = 8


async def timed(server, tables, **until):
    """The latencies, the seconds and the server's CPU ms of one stretch of play."""
    latencies, cpu, began = [], cpu_ms(server), time.monotonic()
    await asyncio.gather(*(table.play(latencies, **until) for table in tables))
    return latencies, time.monotonic() - began, cpu_ms(server) - cpu


async def opened(server, count, kind=ApiTable, first_seed=0):
    return [await kind(server, first_seed + seed).open() for seed in range(count)]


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


PAGES = {
    "four-tabs": pages.four_tabs,
    "spectators": pages.spectators,
    "rival": pages.to_a_rival,
    "scrub": pages.scrubs,
    "crowd": pages.beside_a_crowd,
    "pages": partial(moves, kind=PageTable),
}
MEASURES = PAGES | {
    "keys": pages.key_to_position,
    "moves": moves,
    "500-tables": partial(moves, count=10 * TABLES),
    "move-300": late_and_early,
    "hourglass": hourglasses,
    "sockets": idle_sockets,
    "stop": stopping,
    "size": partial(stored_size, choose=industrious),
    "size-random": stored_size,
}


def measure(name):
    with fresh_server() as server:
        found = MEASURES[name](server)
        return asyncio.run(asyncio.wait_for(found, 900)) if asyncio.iscoroutine(found) else found


def peer(folder, *command):
    run = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE)
    return json.loads(run.stdout.splitlines()[-1])


def measure_in(checkout, name):
    """By that checkout's own benchmark, which knows its pages and its stored format."""
    script = "import json, sys, tests.benchmarks.speed as s; print(json.dumps(s.measure(sys.argv[1])))"
    return peer(checkout, checkout.resolve() / ".venv/bin/python", "-c", script, name)


def compare(name, rivals, runs):
    """Ours and theirs take turns, so that a noisy minute falls on all."""
    sides = {"here": partial(measure, name), **rivals}
    turns = [{side: run() for side, run in sides.items()} for _ in range(runs)]
    medians = {side: report(f"{name}, {side}", [turn[side] for turn in turns]) for side in sides}
    for side in rivals:
        for key in (key for key in medians["here"] if medians[side].get(key)):
            ratio = medians["here"][key] / medians[side][key]
            ratios = sorted(turn["here"][key] / turn[side][key] for turn in turns)
            print(f"    {key}: {ratio:.3f} times {side}'s ({ratios[0]:.3f} to {ratios[-1]:.3f})", flush=True)


def compare_folding(folder):
    folded = report("folding, the peer", [peer(folder, "node", "fold.js")])["moves_folded_per_s"]
    ours_folded, _ = folding.measure("mare-balticum")
    print(f"folding: {ours_folded:,.0f} moves/s, {ours_folded / folded:.1f} times the peer's")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, help="another checkout, with its own .venv, to compare with")
    parser.add_argument("--peer", type=Path, help="a writable folder with boardgame.io's benchmark")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--runs", type=int, default=3, help="how often each comparison is made")
    arguments = parser.parse_args()
    for name in arguments.only:
        rivals = {}
        if arguments.release and name in (*PAGES, "moves"):
            rivals["the release"] = partial(measure_in, arguments.release, name)
        if arguments.peer and name in ("pages", "moves"):
            rivals["the peer"] = partial(
                peer, arguments.peer, "bash", "run.sh", "flatfile", str(TABLES), str(SECONDS)
            )
        compare(name, rivals, arguments.runs if rivals else 1)
        if arguments.peer and name == "moves":
            compare_folding(arguments.peer)


if __name__ == "__main__":
    main()
