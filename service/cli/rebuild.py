"""`timeglas rebuild`: remakes the indexes."""

from pathlib import Path

import click

from service.cli.files import counted, plain_errors
from service.cli.options import store_options
from service.cli.store import open_store
from service.context import Context
from service.ops.hosting.console import warn
from service.ops.upkeep import rebuilding


@click.command()
@store_options
def rebuild(data_dir: Path, redis_url: str | None) -> None:
    """Remake every list, the library and all due work from the tables.

    The server may be running or not. No table is changed.
    """
    with open_store(data_dir, redis_url) as settings, plain_errors():
        rebuilt = rebuilding.rebuild(Context(settings))
    click.echo(f"Rebuilt the indexes from {counted(rebuilt.tables, 'table')}.")
    warn_of_damage(rebuilt)


def warn_of_damage(rebuilt: rebuilding.Rebuilt) -> None:
    for table_id in rebuilt.damaged:
        warn(f"Table {table_id} cannot be read, and was left as it is. /tables/{table_id}/audit says why.")
