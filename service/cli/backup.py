"""`timeglas backup`: saves everything that a server keeps in one file."""

import os
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

import click

from service.cli.files import OUTPUT, counted, plain_errors
from service.cli.options import store_options
from service.cli.store import PATIENCE_SECONDS, open_store
from service.ops.hosting.data_folder import sync_folder
from service.ops.upkeep.backing_up import back_up
from service.store.connection import connect


@click.command()
@click.argument("file", type=OUTPUT, required=False)
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@store_options
def backup(file: Path | None, force: bool, data_dir: Path, redis_url: str | None) -> None:
    """Save every table, token and note, and the signing key.

    The server may be running or not. FILE may be - for standard output; the default is a name made of the
    date and time. It holds the secrets of running games, so only you can read it.
    """
    path = file or Path(time.strftime("timeglas-%Y%m%d-%H%M%S.backup"))
    name, is_piped = click.format_filename(path), str(path) == "-"
    if is_piped and sys.stdout.isatty():
        raise click.ClickException("A backup is not text. Name a file, or redirect the output.")
    if not is_piped and os.path.lexists(path):
        if not os.path.isfile(path):
            raise click.ClickException(f"{name} is not an ordinary file. Name a file to save the backup in.")
        if not force:
            raise click.ClickException(f"{name} exists already. To replace it, add --force.")
    try:
        with open_store(data_dir, redis_url) as settings, plain_errors():
            redis = connect(settings.redis_url, answer_seconds=PATIENCE_SECONDS)
            made = back_up(redis, scratch=None if is_piped else path.parent)
        if is_piped:
            sys.stdout.buffer.writelines(made.pieces)
            sys.stdout.buffer.flush()
        else:
            _save(path, made.pieces)
    except OSError as error:
        raise click.ClickException(f"{name}: {error.strerror}") from None
    click.echo(f"Saved {counted(made.tables, 'table')}{'' if is_piped else f' in {name}'}.", err=is_piped)


def _save(path: Path, pieces: Iterable[bytes]) -> None:
    """The name is given only to a whole backup that is on the disk."""
    handle, draft = tempfile.mkstemp(".part", ".timeglas-", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
        sync_folder(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)
