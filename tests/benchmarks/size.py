"""What a server costs as its games add up: `python -m tests.benchmarks.size`. Linux only.

The games are random ones of both kinds, stored over and over under other ids and names. Each that is viewed
has a chain of its own, so no cache can take one for another. CPU is that of every process, Redis included.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import httpx
import psutil
from msgspec.structs import replace

from events.chain import link
from service.cli.store import open_store
from service.context import Context
from service.model.stored_table import StoredTable
from service.store import keys
from service.store.aof_rewrite import rewrite_aof
from service.store.tables import Change, commit_of
from tests.benchmarks.measuring import cpu_ms, everything
from tests.support.games import finished_game
from tests.support.people import roster_of
from tests.support.servers import Server, environment
from viewer.http.person import COOKIE

KINDS = [("mare-balticum", 3), ("mare-balticum", 4), ("mare-balticum", 5), ("blackrock-city", 4)]
NAMES = [f"{name} {number}" for name in ("Ann", "Bo", "Søren", "Dea", "Eli") for number in range(20)]
REGULAR = "r" * 32
"""The secret of whoever views the pages, who has played in every tenth game."""
PAGES = {"front page": "/", "library": "/library", "library, a name that nobody has": "/library?player=zzz"}
REQUESTS = 40
MB = 1_000_000


def id_of(number):
    return f"game{number:016}"


def rechained(history, chain_id):
    events, previous = [], chain_id
    for event in history.events:
        previous = link(history.seed, previous, event)
        events.append(replace(event, hash=previous))
    return replace(history, id=chain_id, events=tuple(events))


def roster_for(number, history):
    dice = random.Random(number)
    secrets = [REGULAR if number % 10 == seat == 0 else f"{number} {seat}" for seat in range(5)]
    return roster_of(history, dice.sample(NAMES, 5), secrets, secrets[0], listed=True)


def fill(folder, numbers, games, viewed):
    """Leaves the append-only file rewritten, as Redis does whenever it has doubled."""
    with open_store(folder, None, create=True) as settings:
        ctx = Context(settings)
        for number in numbers:
            table_id, kind = id_of(number), number % len(games)
            is_copy = number >= max(viewed, len(games))
            history = games[kind] if is_copy else rechained(games[kind], table_id)
            stored = StoredTable(table_id, history, roster_for(number, history))
            copying = [("COPY", keys.events(id_of(kind)), keys.events(table_id))] if is_copy else []
            commit, _ = commit_of(
                None, stored, Change(() if is_copy else history.events, stored.roster, copying)
            )
            assert ctx.store.commits.run(commit)
        while ctx.redis.set(keys.ERASED, "rewrite") and not rewrite_aof(ctx.redis):
            time.sleep(0.2)


def memory(server):
    """PSS, in MB."""
    sizes = {process: process.memory_full_info().pss / MB for process in everything(server)}
    redis, web = (
        sum(size for process, size in sizes.items() if words in " ".join(process.cmdline()))
        for words in ("redis-server", "web_process")
    )
    return f"{sum(sizes.values()):.0f} MB, of which Redis {redis:.0f} and the web server {web:.0f}"


def fetch(server, paths):
    """CPU ms for each."""
    with httpx.Client(
        base_url=server.url, cookies={COOKIE: REGULAR}, trust_env=False, timeout=120
    ) as browser:
        before = cpu_ms(server)
        for path in paths:
            assert browser.get(path).status_code == 200, path
        return (cpu_ms(server) - before) / len(paths)


def command(program, *arguments):
    """Its seconds, its CPU seconds with those of what it started, and the peak of its own memory in MB."""
    began, peak = time.monotonic(), 0
    running = subprocess.Popen(
        [program, "-P", "-m", "service.cli", *map(str, arguments)],
        env=environment(),
        stdout=subprocess.DEVNULL,
    )
    watched = psutil.Process(running.pid)
    while not (ended := os.wait4(running.pid, os.WNOHANG))[0]:
        peak = max(peak, watched.memory_info().rss)
        time.sleep(0.05)
    running.returncode = os.waitstatus_to_exitcode(ended[1])
    assert running.returncode == 0
    return time.monotonic() - began, ended[2].ru_utime + ended[2].ru_stime, peak / MB


def show(name, figures):
    click.echo(f"  {name:<34}{figures}")


def measure(folder, checkout, viewed):
    server = Server(folder, "--rate-limits", "off", checkout=checkout)
    program, file = checkout / ".venv/bin/python" if checkout else sys.executable, folder / "games.backup"
    began = time.monotonic()
    server.start()
    try:
        show("start-up", f"{time.monotonic() - began:.1f} s")
        # The workers may not have finished starting.
        while (before := cpu_ms(server), time.sleep(0.5))[0] + 25 < cpu_ms(server):
            pass
        show("start-up, with the workers", f"{before / 1000:.1f} s of CPU")
        show("memory at rest", memory(server))
        for name, path in PAGES.items():
            fetch(server, [path])
            show(name, f"{fetch(server, [path] * REQUESTS):.1f} ms of CPU")
        if viewed:
            paths = [f"/tables/{id_of(number)}{page}" for number in range(viewed) for page in ("", "/replay")]
            show("a game's table page and replay", f"{2 * fetch(server, paths):.0f} ms of CPU")
            show(f"memory after viewing {viewed:,}", memory(server))
        before = cpu_ms(server)
        seconds, cpu, peak = command(program, "backup", file, "--force", "--data-dir", server.data_dir)
        cpu += (cpu_ms(server) - before) / 1000
        show(
            "backup",
            f"{seconds:.1f} s, {cpu:.1f} s of CPU, {peak:.0f} MB; file {file.stat().st_size / MB:.0f} MB",
        )
    finally:
        server.stop()
    with tempfile.TemporaryDirectory(dir=folder) as empty:
        seconds, cpu, peak = command(program, "restore", file, "--data-dir", empty)
        show("restore", f"{seconds:.1f} s, {cpu:.1f} s of CPU, {peak:.0f} MB beside Redis")


@click.command(help=__doc__)
@click.option("--games", "sizes", multiple=True, default=[1000, 10_000], show_default=True)
@click.option("--viewed", default=1000, show_default=True, help="So many are viewed, at the first size.")
@click.option(
    "--checkout",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Measure another checkout, which has a .venv of its own.",
)
def main(sizes, viewed, checkout):
    sizes = sorted(sizes)
    viewed = min(viewed, sizes[0])
    games = [finished_game(game, seats, seed=seed) for seed in range(3) for game, seats in KINDS]
    games = [rechained(game, id_of(number)) for number, game in enumerate(games)]
    events = sum(len(game.events) for game in games) / len(games)
    with tempfile.TemporaryDirectory() as folder:
        for had, size in zip([0, *sizes], sizes, strict=False):
            click.echo(f"{size:,} games, of {events:.0f} events on average")
            fill(Path(folder, "data"), range(had, size), games, viewed)
            measure(Path(folder), checkout, 0 if had else viewed)


if __name__ == "__main__":
    main()
