"""Plays many tables while parts of the server are killed: `python -m tests.faults.kills --kills 120`."""

import random
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

import click
import psutil
import redis

from service.store.connection import connect
from tests.faults.players import PATIENCE_SECONDS, Player, check_game
from tests.support.processes import children_named, descendants
from tests.support.servers import Server, wait_until


def _children(server, words):
    return wait_until(lambda: children_named(server, words), PATIENCE_SECONDS)


def _kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def kill_web(server, dice):
    """The process that serves, and half of the time gunicorn's master too."""
    [master] = _children(server, "web_process")
    _kill([*wait_until(master.children, PATIENCE_SECONDS), *[master] * dice.randrange(2)])


def kill_workers(server, dice):
    _kill(_children(server, "--queue"))


def kill_redis(server, dice):
    """Half of the time just as it begins to rewrite its append-only file."""
    if dice.randrange(2):
        with connect(server.redis_url) as client, suppress(redis.RedisError):
            client.bgrewriteaof()
    _kill(_children(server, "redis-server"))


def kill_all(server, dice):
    """The supervisor too."""
    _kill([psutil.Process(server.process.pid), *descendants(server)])
    server.kill()
    server.start()


VICTIMS = {"web": kill_web, "workers": kill_workers, "Redis": kill_redis, "all at once": kill_all}


@contextmanager
def playing(urls, tables):
    """Gives `go_on()`, which waits for more play, and a tally that is filled once every game is checked."""
    players, tally = [Player(urls, number) for number in range(tables)], Counter()

    def count():
        for thread in threads:
            if thread.done():
                thread.result()
        awaited = [game.awaited for player in players for game in player.games]
        return sum(player.moves for player in players), sum(map(len, awaited))

    def go_on():
        moves, timers = count()
        wait_until(lambda: (now := count())[0] >= moves + tables and now[1] > timers, PATIENCE_SECONDS)

    with ThreadPoolExecutor(tables) as pool:
        threads = [pool.submit(player.play) for player in players]
        try:
            yield go_on, tally
        finally:
            for player in players:
                player.hurried = True
    count()
    public_key = players[0].http.get(f"{urls[0]}/api/v1/server").json()["public_key"]
    for player in players:
        tally["moves sent again"] += player.repeats
        for game in player.games:
            endings = check_game(game, player.ask(game, "/record").json(), public_key)
            tally.update(f"timers {ending}" for ending in endings)
            tally.update({"games verified": 1, "moves acknowledged": len(game.acknowledged)})


def run(server, kills, tables, seed=0, report=lambda line: None):
    """Counts of what happened. Fails if anything was lost, doubled or half-applied."""
    dice = random.Random(seed)
    with playing([server.url], tables) as (go_on, tally):
        go_on()
        for number, victim in enumerate(islice(cycle(VICTIMS), kills), 1):
            time.sleep(dice.uniform(0, 0.3))
            VICTIMS[victim](server, dice)
            tally[f"kills of {victim}"] += 1
            go_on()
            report(f"{number}: {victim}")
    assert "Traceback" not in server.output(), server.output()
    return tally


@click.command(help=__doc__)
@click.option("--kills", default=120, show_default=True)
@click.option("--tables", default=24, show_default=True, help="How many are in play at a time.")
@click.option("--seed", default=0, show_default=True)
def main(kills, tables, seed):
    with tempfile.TemporaryDirectory(prefix="timeglas-kills-") as folder:
        server = Server(Path(folder), env={"TIMEGLAS_RATE_LIMITS": "off"}).start()
        try:
            tally = run(server, kills, tables, seed, lambda line: click.echo(line, err=True))
        finally:
            server.stop()
    for name, number in sorted(tally.items()):
        click.echo(f"{number:>8}  {name}")
    click.echo("No acknowledged move was lost, doubled or half-applied, and every record verifies.")


if __name__ == "__main__":
    main()
