"""What the commands on a store share: naming a table, writing a file, and saying what went wrong."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import IO

import click

from events.refusal import WordedError
from service.ops.whole_file import whole_file
from service.store.errors import StoreError, StoreRefusal

OUTPUT = click.Path(allow_dash=True, readable=False, path_type=Path)
output_option = click.option(
    "--output",
    "-o",
    type=OUTPUT,
    metavar="FILE",
    help="Where to save it; - is standard output. The default is a name made of the game and its date.",
)


def table_id(_context: click.Context, _argument: click.Parameter, table: str) -> str:
    """An id, or any of the table's addresses."""
    found = re.search(r"/tables/([^/?#]+)", table)
    named = found[1] if found else table.strip()
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", named):
        raise click.BadParameter("give a table's id or its address.")
    return named


@contextmanager
def plain_errors(about: str = "") -> Iterator[None]:
    try:
        yield
    except WordedError as error:
        plain = str(error).translate({ord("“"): '"', ord("”"): '"'})
        raise click.ClickException(f"{about}: {plain}" if about else plain) from None
    except StoreError as error:
        trouble = (
            "refused, as it does when it is full" if isinstance(error, StoreRefusal) else "stopped answering"
        )
        raise click.ClickException(f"The store {trouble} ({type(error).__name__}).") from None


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def save(content: bytes, output: Path | None, default_name: str) -> None:
    """A name that the user did not choose never replaces a file."""
    path = output or Path(default_name)
    if not output and os.path.lexists(path):
        raise click.ClickException(f"{path} exists already. To replace it, add --output {path}.")
    try:
        with _opened(path) as file:
            file.write(content)
    except OSError as error:
        raise click.ClickException(f"{click.format_filename(path)}: {error.strerror}") from None
    if str(path) != "-":
        click.echo(f"Saved {click.format_filename(path)}")


def _opened(path: Path) -> AbstractContextManager[IO[bytes]]:
    """A file is written whole or not at all, and keeps its permissions. A pipe or a device cannot be."""
    if str(path) == "-" or (path.exists() and not path.is_file()):
        return click.open_file(path, "wb")
    mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else 0o666
    return whole_file(Path(os.path.realpath(path)), mode)
