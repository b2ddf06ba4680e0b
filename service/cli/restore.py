"""`timeglas restore`: brings a backup into an empty data folder or Redis."""

import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

import click

from service.cli.files import OUTPUT, counted, plain_errors
from service.cli.options import store_options
from service.cli.rebuild import warn_of_damage
from service.context import Context
from service.ops.hosting.console import warn
from service.ops.hosting.data_folder import DataFolder
from service.ops.hosting.draft_folder import drafted
from service.ops.hosting.outside_redis import require_reachable, whereabouts
from service.ops.hosting.own_redis import own_redis
from service.ops.upkeep import restoring
from service.ops.upkeep.backup_file import SoundEntry, UnreadableBackupError, format_of, read_entries
from service.ops.upkeep.progress import progress
from service.settings import Settings


@click.command()
@click.argument("file", type=OUTPUT)
@click.option("--replace", is_flag=True, help="Move the data folder's games aside, if it has any.")
@store_options
def restore(file: Path, replace: bool, data_dir: Path, redis_url: str | None) -> None:
    """Bring back a backup, whole or not at all.

    The data folder or Redis must hold no games, unless a folder's are moved aside with --replace. FILE may
    be - for standard input.
    """
    if replace and redis_url:
        raise click.UsageError("--replace is for a data folder. With --redis-url, use an empty database.")
    place = f"Redis at {whereabouts(redis_url)}" if redis_url else str(data_dir)
    backup = _checked(file)
    with _empty_store(data_dir, redis_url, replace) as url, plain_errors():
        try:
            restored = restoring.restore(Context(Settings(url)), backup)
        except restoring.NotEmptyError:
            raise click.ClickException(
                f"{place} holds Timeglas data already, so nothing was changed. Use an empty database."
            ) from None
    click.echo(f"Restored {counted(restored.rebuilt.tables, 'table')} into {place}.")
    if restored.unfinished:
        warn(
            f"{counted(restored.unfinished, 'table')} had not ended. Moves made after the backup are gone, "
            "and whoever saw them may know what comes out of the bag. Each table's log says so."
        )
    warn_of_damage(restored.rebuilt)


def _checked(path: Path) -> restoring.Checked:
    """Read to its end, before anything is touched."""
    name = click.format_filename(path)
    with ExitStack() as cleanup:
        try:
            file: IO[bytes] = sys.stdin.buffer if str(path) == "-" else cleanup.enter_context(path.open("rb"))
            if not file.seekable():
                pipe, file = file, cleanup.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(pipe, file)
            return restoring.Checked(_read_in_sight(file), format_of(file))
        except OSError as error:
            # The checked copy is kept in the folder for temporary files, which may be the one that is full.
            place = tempfile.gettempdir() if error.errno == errno.ENOSPC else name
            raise click.ClickException(f"{place}: {error.strerror}") from None
        except UnreadableBackupError as error:
            raise click.ClickException(f"{name} {error}. Nothing was changed.") from None
        except MemoryError:
            raise click.ClickException(
                f"{name} unpacks to more than there is memory for. Nothing was changed."
            ) from None


def _read_in_sight(file: IO[bytes]) -> Iterator[SoundEntry]:
    done = 0
    with progress("Checking", file.seek(0, os.SEEK_END)) as advance:
        for entry in read_entries(file):
            yield entry
            if more := file.tell() - done:
                advance(more)
                done += more


@contextmanager
def _empty_store(data_dir: Path, redis_url: str | None, replace: bool) -> Iterator[str]:
    if redis_url:
        require_reachable(redis_url, half_restored=True)
        yield redis_url
    else:
        with drafted(DataFolder(data_dir), replace=replace) as draft, own_redis(draft) as redis:
            yield redis.url
