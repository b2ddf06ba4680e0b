"""Kills and freezes parts of a server, under players, pages, bots, notices and a tournament.

python -m tests.faults.kills --kills 300 --seed 1
"""

import random
import shutil
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import click

from tests.faults.absentees import Absentees
from tests.faults.client import PATIENCE_SECONDS
from tests.faults.mishaps import schedule
from tests.faults.organiser import Organiser
from tests.faults.players import Player
from tests.faults.returners import Returners
from tests.support.push import running_push_service
from tests.support.servers import Server, wait_until


def settings(push):
    return {"TIMEGLAS_RATE_LIMITS": "off", "TIMEGLAS_PUSH_SERVICES": push.url}


@contextmanager
def playing(urls, tables, others=(), seed=0):
    """Gives `go_on()`, which waits for more play, and a tally that is filled once every game is checked."""
    players, tally = [Player(urls, number, seed) for number in range(tables)], Counter()
    actors = [*players, *others]

    def count():
        for thread in threads:
            if thread.done():
                thread.result()
        games = [game for player in players for game in player.games]
        return sum(len(game.moves) for game in games), sum(len(game.awaited) for game in games)

    def go_on():
        moves, timers = count()
        wait_until(lambda: (now := count())[0] >= moves + tables and now[1] > timers, PATIENCE_SECONDS, 0.05)

    with ThreadPoolExecutor(len(actors)) as pool:
        threads = [pool.submit(actor.play) for actor in actors]
        try:
            yield go_on, tally
        finally:
            for actor in actors:
                actor.hurried = True
    count()
    public_key = players[0].client.read("/server")["public_key"]
    for actor in actors:
        tally.update(actor.check(public_key))


def run(server, push, faults, tables, seed=0, report=lambda line: None):
    """Counts of what happened. Fails if anything was lost, doubled or half-applied."""
    urls = [server.url]
    others = [Organiser(urls, seed), Absentees(urls, push, seed), Returners(urls, seed)]
    with playing(urls, tables, others, seed) as (go_on, tally):
        go_on()
        for number, fault in enumerate(faults, 1):
            report(f"{number}: {fault}")
            fault.strike(server)
            tally[fault.kind] += 1
            go_on()
    assert "Traceback" not in server.output(), server.output()
    return tally


@click.command(help=__doc__)
@click.option("--kills", default=120, show_default=True, help="How many faults. Half of them are freezes.")
@click.option("--tables", default=8, show_default=True, help="How many are in fast play at a time.")
@click.option("--web-processes", default=1, show_default=True)
@click.option(
    "--seed", type=int, help="Repeats the faults and the players' dice. Deals and timing still vary."
)
def main(kills, tables, web_processes, seed):
    seed = random.randrange(10**6) if seed is None else seed
    folder = Path(tempfile.mkdtemp(prefix="timeglas-kills-"))
    click.echo(f"Seed {seed}. If this fails, the server's data and output stay in {folder}.")
    with running_push_service() as push:
        server = Server(folder, env=settings(push) | {"TIMEGLAS_WEB_PROCESSES": str(web_processes)}).start()
        try:
            tally = run(
                server, push, schedule(kills, seed), tables, seed, lambda line: click.echo(line, err=True)
            )
        finally:
            server.stop()
    shutil.rmtree(folder)
    for name, number in sorted(tally.items()):
        click.echo(f"{number:>8}  {name}")
    click.echo(f"Seed {seed}: nothing acknowledged was lost or doubled, and every record verifies.")


if __name__ == "__main__":
    main()
