"""`timeglas report`: saves an ended game as one HTML file."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import click

from service.cli.files import output_option, plain_errors, save, table_id
from service.cli.options import store_options
from service.cli.store import open_store
from service.context import Context
from service.library.records import file_name
from service.ops.hosting.console import warn

# By name, as the web server starts the app: the pages are a layer above this one.
REPORT, LANGUAGES = "viewer.offline:report_of", "viewer.render.language:LANGUAGES"


@click.command()
@click.argument("table", callback=table_id)
@click.option("--title", default="", help="The heading. The default is the game's name.")
@click.option("--names/--no-names", default=True, help="Whether to name the players and the notes' authors.")
@click.option(
    "--replace",
    "replacements",
    nargs=2,
    multiple=True,
    metavar="WORD INSTEAD",
    help="With --no-names: also replace this word. An empty INSTEAD keeps it. May be given again.",
)
@click.option(
    "--disputes/--no-disputes", default=True, help="Whether to show the disputes that have a ruling."
)
@click.option(
    "--turning-points", is_flag=True, help="Show the turning points, if the game has been analysed."
)
@click.option("--language", type=click.Choice(list(resolve_name(LANGUAGES))), default="en", show_default=True)
@output_option
@store_options
def report(table: str, output: Path | None, data_dir: Path, redis_url: str | None, **options: Any) -> None:
    """Save an ended game as one HTML file, to print or publish.

    TABLE is the table's id or its address. The server may be running or not.
    """
    if options["replacements"] and options["names"]:
        raise click.UsageError("--replace needs --no-names.")
    with open_store(data_dir, redis_url) as settings, plain_errors():
        stored = (ctx := Context(settings)).store.load(table)
        content, erased = resolve_name(REPORT)(ctx, table, **options)
    for stand_in in set(erased) - {instead for _, instead in options["replacements"]}:
        warn(
            f"{stand_in} has erased their name, so it cannot be looked for. "
            f'If a note has it, add --replace NAME "{stand_in}".'
        )
    save(content, output, file_name(stored, "html"))
