"""`timeglas tables`: lists a server's tables."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import click

from events.canonical import Json
from events.errors import Damaged, NotFound
from service.cli.files import plain_errors
from service.cli.options import store_options
from service.cli.store import open_store
from service.context import Context
from service.ops.upkeep.inventory import table_ids
from service.ops.upkeep.progress import shown
from service.store.library import marks_of

STATUSES = ("open", "playing", "finished", "abandoned", "damaged")


@click.command()
@click.option("--status", type=click.Choice(STATUSES), help="List only these.")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
@store_options
def tables(status: str | None, as_json: bool, data_dir: Path, redis_url: str | None) -> None:
    """List every table, the most recently played last.

    The server may be running or not.
    """
    found = []
    with open_store(data_dir, redis_url) as settings, plain_errors():
        ctx = Context(settings)
        for table_id in shown("Reading", table_ids(ctx.redis)):
            with suppress(NotFound):
                found.append(summary(ctx, table_id))
    found = sorted(
        (table for table in found if status in (None, table["status"])), key=lambda table: table["at"]
    )
    if as_json:
        click.echo(json.dumps(found, indent=2))
    elif found:
        click.echo(in_columns(found))
    else:
        click.echo("There are no such tables." if status else "There are no tables.")


def summary(ctx: Context, table_id: str) -> Json:
    try:
        stored = ctx.store.load(table_id)
    except Damaged:
        return {"id": table_id, "game": None, "status": "damaged", "marks": [], "at": 0, "names": []}
    table = stored.table
    return {
        "id": table_id,
        "game": table.game.id,
        "status": table.status,
        "marks": [mark for mark in marks_of(stored) if mark != table.status],
        "at": stored.history.last.at,
        "names": stored.roster.typed_names,
    }


def in_columns(found: list[Json]) -> str:
    rows = [("ID", "GAME", "STATUS", "LAST EVENT (UTC)", "PLAYERS")]
    for table in found:
        status, names = ", ".join([table["status"], *table["marks"]]), ", ".join(map(_quoted, table["names"]))
        rows.append((table["id"], table["game"] or "-", status, _when(table["at"]), names))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _when(at: int) -> str:
    # An import can claim any time.
    with suppress(ValueError, OverflowError, OSError):
        return f"{datetime.fromtimestamp(at / 1000, UTC):%Y-%m-%d %H:%M}" if at else "-"
    return "-"


def _quoted(name: str) -> str:
    """Whatever could steer a terminal, or turn its text round, is spelt out."""
    spelt = (
        letter if letter.isprintable() and letter not in '"\\' else json.dumps(letter)[1:-1]
        for letter in name
    )
    return '"' + "".join(spelt).replace("\x7f", r"\u007f") + '"'
