"""`timeglas report`: saves an ended game as one HTML file."""

from pathlib import Path
from pkgutil import resolve_name

import click

from service.cli.files import output_option, plain_errors, save, table_id
from service.cli.options import store_options
from service.cli.store import open_store
from service.context import Context
from service.library.records import file_name

# By name, as the web server starts the app: the pages are a layer above this one.
REPORT, LANGUAGES = "viewer.offline:report_of", "viewer.render.language:LANGUAGES"


@click.command()
@click.argument("table", callback=table_id)
@click.option("--title", default="", help="The heading. The default is the game's name.")
@click.option("--names/--no-names", default=True, help="Whether to name the players and the notes' authors.")
@click.option("--language", type=click.Choice(list(resolve_name(LANGUAGES))), default="en", show_default=True)
@output_option
@store_options
def report(
    table: str,
    title: str,
    names: bool,
    language: str,
    output: Path | None,
    data_dir: Path,
    redis_url: str | None,
) -> None:
    """Save an ended game as one HTML file, to print or publish.

    TABLE is the table's id or its address. The server may be running or not.
    """
    with open_store(data_dir, redis_url) as settings, plain_errors():
        stored = Context(settings).store.load(table)
        content = resolve_name(REPORT)(settings, table, title, names, language)
    save(content, output, file_name(stored, "html"))
