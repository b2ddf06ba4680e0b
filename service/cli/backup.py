"""`timeglas backup`: saves everything that a server keeps in one file."""

import os
import sys
import time
from pathlib import Path

import click

from service.cli.files import OUTPUT, counted, plain_errors
from service.cli.options import store_options
from service.cli.store import store_as_it_is
from service.ops.upkeep.backing_up import PATIENCE_SECONDS, back_up
from service.ops.whole_file import whole_file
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
        with store_as_it_is(data_dir, redis_url) as found, plain_errors():
            redis = connect(found.settings.redis_url, answer_seconds=PATIENCE_SECONDS)
            made = back_up(redis, None if is_piped else path.parent, found.unmarked_format)
        if is_piped:
            sys.stdout.buffer.writelines(made.pieces)
            sys.stdout.buffer.flush()
        else:
            with whole_file(path) as saved:
                made.write_to(saved, path.parent)
    except OSError as error:
        raise click.ClickException(f"{name}: {error.strerror}") from None
    click.echo(f"Saved {counted(made.tables, 'table')}{'' if is_piped else f' in {name}'}.", err=is_piped)
