"""`timeglas import`: verifies records, and adds their games."""

import sys
from pathlib import Path

import click

from events.people.caller import Caller
from events.record.reading import LARGEST_FILE
from service.cli.files import counted, plain_errors
from service.cli.options import store_options
from service.cli.store import open_store
from service.context import Context
from service.library.records import import_record
from service.model.ids import new_secret
from service.ops.upkeep.progress import shown


@click.command("import")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(allow_dash=True, readable=False, path_type=Path)
)
@click.option("--listed", is_flag=True, help="List the games in the library for everyone.")
@store_options
def import_(files: tuple[Path, ...], listed: bool, data_dir: Path, redis_url: str | None) -> None:
    """Verify records, and add their games.

    A game that is here already gets what it lacks. A file may be - for standard input. Each is
    imported whole or not at all; the exit status is 1 if any was refused.
    """
    refused = False
    with open_store(data_dir, redis_url, create=True) as settings:
        ctx = Context(settings)
        # On a terminal, the line for each file shows the progress.
        for path in files if sys.stdout.isatty() else shown("Importing", files):
            try:
                _import_file(ctx, path, listed)
            except click.ClickException as error:
                error.show()
                refused = True
    sys.exit(int(refused))


def _import_file(ctx: Context, path: Path, listed: bool) -> None:
    name, secret = "".join(letter if letter.isprintable() else "?" for letter in str(path)), new_secret()
    try:
        with click.open_file(path, "rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise click.ClickException(f"{name}: {error.strerror}") from None
    with plain_errors(name):
        done = import_record(ctx, raw, Caller.holding(secret), listed, by_operator=True)

    table, added = f"/tables/{done.game.id}", counted(done.notes_added, "note")
    if done.variations_added:
        added += f" and {counted(done.variations_added, 'variation')}"
    if done.is_new:
        click.echo(f"{name}: imported as {table}, with {added}.")
        click.echo(f"  To host it, open this private link on the server: {table}/claim#{secret}")
    elif done.notes_refused:
        click.echo(f"{name}: here already as {table}, which is closed to guests' notes; none added.")
    else:
        click.echo(f"{name}: here already as {table}; {added} added.")
    if done.rulings_added:
        click.echo(f"  Rulings added: {done.rulings_added}.")
    if done.corrected:
        click.echo(f"  Notes and variations corrected: {done.corrected}.")
    if done.uncorrected:
        click.echo(
            f"  Kept unlike the file's, since they are newer or were written here: {done.uncorrected}."
        )
    if done.newly_listed:
        click.echo("  It is now listed.")
