"""`timeglas export`: saves the record of an ended game."""

from pathlib import Path

import click

from service.cli.files import output_option, plain_errors, save, table_id
from service.cli.options import store_options
from service.cli.store import open_store
from service.context import Context
from service.library.records import file_name, record_file, record_of


@click.command()
@click.argument("table", callback=table_id)
@output_option
@store_options
def export(table: str, output: Path | None, data_dir: Path, redis_url: str | None) -> None:
    """Save the record of an ended game.

    TABLE is the table's id or its address. The server may be running or not.
    """
    with open_store(data_dir, redis_url) as settings, plain_errors():
        ctx = Context(settings)
        stored = ctx.store.load(table)
        record = record_of(ctx, stored)
    save(record_file(record), output, file_name(stored, "json"))
