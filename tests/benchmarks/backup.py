"""How long a daily backup holds up the moves of fifty tables.

`python -m tests.benchmarks.backup [--stored GAMES]`, on a fresh `timeglas serve`.
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

import click

from service.settings import Settings
from service.store.connection import connect
from tests.benchmarks import size
from tests.benchmarks.load import ApiTable
from tests.benchmarks.measuring import percentile
from tests.support.games import finished_game
from tests.support.servers import ROOT, Server, environment

TABLES = 50
MOVES_BEFORE = 100
MOVE_EVERY = 0.01
ROUNDS = 3


async def moves_until(tables, is_over):
    """The tables take turns, so that a move waits for nothing but the backup. Gives each one's ms."""
    seconds = []
    while not is_over():
        tables.append(table := tables.pop(0))
        await table.play(seconds, until_move=table.moves + 1)
        await asyncio.sleep(MOVE_EVERY)
    return [one * 1000 for one in seconds]


async def measure(server):
    tables = [await ApiTable(server, seed).open() for seed in range(TABLES)]
    await asyncio.sleep(1)
    await asyncio.gather(*(table.play([], until_move=MOVES_BEFORE) for table in tables))
    redis = connect(server.redis_url)
    redis.config_set("slowlog-log-slower-than", 1000)
    settings = Settings(server.redis_url, backup_dir=str(server.data_dir / "backups"))
    for _ in range(ROUNDS):
        redis.slowlog_reset()
        began = time.monotonic()
        backup = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "service.ops.hosting.daily_backups"),
            cwd=ROOT,
            env=environment(settings.as_environment()),
        )
        during = await moves_until(tables, lambda backup=backup: backup.returncode is not None)
        assert backup.returncode == 0
        ended, longest = time.monotonic(), max((one["duration"] for one in redis.slowlog_get(128)), default=0)
        ends = ended + min(ended - began, 5)
        without = await moves_until(tables, lambda ends=ends: time.monotonic() > ends)
        click.echo(f"backup {ended - began:.1f} s, and its longest command in Redis {longest / 1000:.0f} ms")
        for name, ms in (("during it", during), ("after it", without)):
            click.echo(
                f"  {len(ms)} moves {name}: median {percentile(ms, 0.5):.0f}, slowest {max(ms):.0f} ms"
            )
    for table in tables:
        table.close()


@click.command(help=__doc__)
@click.option("--stored", default=1000, show_default=True, help="So many ended games are in the store too.")
def main(stored):
    games = [finished_game(game, seats, seed=0) for game, seats in size.KINDS]
    games = [size.rechained(game, size.id_of(number)) for number, game in enumerate(games)]
    with tempfile.TemporaryDirectory() as folder:
        size.fill(Path(folder, "data"), range(stored), games, viewed=0)
        server = Server(Path(folder), "--rate-limits", "off", "--keep-backups", 0).start()
        try:
            asyncio.run(measure(server))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
