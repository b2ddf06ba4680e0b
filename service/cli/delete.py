"""`timeglas delete`: removes a table for good."""

from pathlib import Path

import click

from service.cli.files import plain_errors, table_id
from service.cli.options import store_options
from service.cli.store import open_store
from service.cli.tables import in_columns, summary
from service.context import Context
from service.ops.hosting.console import warn
from service.ops.upkeep.deleting import delete_table
from service.store.forgetting import forget_now


@click.command()
@click.argument("table", callback=table_id)
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@store_options
def delete(table: str, yes: bool, data_dir: Path, redis_url: str | None) -> None:
    """Delete a table with its chat, notes, disputes and analysis.

    TABLE is the table's id or its address. Its branches stay. The server may be running or not.
    """
    with open_store(data_dir, redis_url) as settings, plain_errors():
        ctx = Context(settings)
        if not yes:
            click.echo(in_columns([summary(ctx, table)]))
            click.confirm("Delete this table for good?", abort=True)
        delete_table(ctx, table)
        click.echo(f"Deleted {table}.")
        if not forget_now(ctx.redis):
            warn("Its words stay in Redis's append-only file until that is next rewritten.")
