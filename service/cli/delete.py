"""`timeglas delete`: removes a table or a tournament for good."""

from pathlib import Path

import click

from service.cli.files import counted, plain_errors, table_id
from service.cli.options import store_options
from service.cli.store import open_store
from service.cli.tables import in_columns, summary
from service.context import Context
from service.ops.hosting.console import warn
from service.ops.upkeep.deleting import (
    delete_table,
    delete_tables,
    delete_tournament,
    is_tournament,
    unjoined_tables,
)
from service.store.aof_rewrite import rewrite_aof


def _named(context: click.Context, argument: click.Parameter, named: str | None) -> str | None:
    if named is None:
        return None
    return table_id(context, argument, named.replace("/tournaments/", "/tables/", 1))


@click.command()
@click.argument("table", required=False, callback=_named)
@click.option("--unjoined", is_flag=True, help="Delete every abandoned table that nobody joined.")
@click.option("--with-tables", is_flag=True, help="Delete a tournament's games too.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@store_options
def delete(
    table: str | None, unjoined: bool, with_tables: bool, yes: bool, data_dir: Path, redis_url: str | None
) -> None:
    """Delete a table with its chat, notes, disputes and analysis, or a tournament.

    TABLE is the id or address of either. A table's branches stay, and so do a tournament's games, as tables
    of their own. The server may be running or not.

    --unjoined takes the place of TABLE. It deletes the tables that were abandoned before their game began,
    with at most one person seated.
    """
    if (table is None) != unjoined:
        raise click.UsageError("Name a TABLE, or pass --unjoined, but not both.")
    with open_store(data_dir, redis_url) as settings, plain_errors():
        ctx = Context(settings)
        if table is None:
            if not (doomed := unjoined_tables(ctx)):
                click.echo("There are no abandoned tables that nobody joined.")
                return
            if not yes:
                found = counted(len(doomed), "abandoned table")
                click.confirm(f"Delete {found} that nobody joined, for good?", abort=True)
            click.echo(f"Deleted {counted(delete_tables(ctx, doomed), 'table')}.")
        elif is_tournament(ctx, table):
            if not yes:
                games = "and all its games" if with_tables else "but not its games"
                click.confirm(f"Delete the tournament {table} for good, {games}?", abort=True)
            tables = counted(delete_tournament(ctx, table, with_tables), "table")
            click.echo(f"Deleted {table}, {'with' if with_tables else 'and kept'} its {tables}.")
        else:
            if not yes:
                click.echo(in_columns([summary(ctx, table)]))
                click.confirm("Delete this table for good?", abort=True)
            delete_table(ctx, table)
            click.echo(f"Deleted {table}.")
        if not rewrite_aof(ctx.redis):
            warn("Its words stay in Redis's append-only file until that is next rewritten.")
