"""`timeglas verify`: checks a record offline."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from events.canonical import Json
from events.games import GAMES
from events.record.evidence import read_evidence, read_receipt_files
from events.record.reading import LARGEST_FILE, Unreadable
from events.record.report import TITLES, Check, Report
from events.record.verifying import verify_record

FILE = click.Path(allow_dash=True, readable=False, path_type=Path)
SOUND, FAILED, UNREADABLE = 0, 1, 2
OWNER_SEES = "Whoever runs a server can see into its running games. No check shows whether they did."

T = TypeVar("T")


class _Stop(Exception):
    """A file that cannot be checked, and why."""


def _key(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value is None:
        return None
    key = value.strip().lower()
    if not re.fullmatch("[0-9a-f]{64}", key):
        raise click.BadParameter("a public key is 64 hexadecimal digits, as /api/v1/server gives it.")
    return key


@click.command()
@click.argument("file", type=FILE)
@click.option(
    "--receipt",
    "receipts",
    type=FILE,
    multiple=True,
    metavar="FILE",
    help="A player's receipt file or evidence file, to compare with the history. May be repeated.",
)
@click.option("--public-key", metavar="HEX", callback=_key, help="The key that should have signed the game.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def verify(file: Path, receipts: tuple[Path, ...], public_key: str | None, as_json: bool) -> None:
    """Check that the game in a record or an evidence file was fair.

    It needs no server. FILE may be - for standard input.

    Exits with 0 if the record is sound, 1 if a check failed, and 2 if the file is not a record or is from a
    newer version.
    """
    try:
        record, receipt_files = _read(file, read_evidence)
        for path in receipts:
            receipt_files += _read(path, read_receipt_files)
    except _Stop as stop:
        if as_json:
            click.echo(json.dumps({"ok": False, "checks": [], "cautions": [], "error": str(stop)}, indent=2))
        _say(f"Error: {stop}", err=True)
        sys.exit(UNREADABLE)
    report = verify_record(record, receipt_files or None, public_key)
    if as_json:
        moves = {"unsigned": report.is_unsigned, "not_signed": _not_signed(report)}
        click.echo(json.dumps(report.to_json() | moves, indent=2))
    else:
        _say(_in_words(record, report))
    sys.exit(SOUND if report.ok else FAILED)


def _read(path: Path, reader: Callable[[bytes], T]) -> T:
    try:
        with click.open_file(path, "rb") as file:
            return reader(file.read(LARGEST_FILE + 1))
    except (OSError, Unreadable) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise _Stop(f"{_printable(path)}: {cause}") from None


def _say(text: str, *, err: bool = False) -> None:
    """Plain quotes, since not every terminal can show curly ones, nor every letter of a name."""
    plain, encoding = text.translate(str.maketrans("“”’", '""\'')), sys.stdout.encoding or "ascii"
    click.echo(plain.encode(encoding, "replace").decode(encoding), err=err)


def _printable(text: object) -> str:
    """Names come from the file, and must not steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in str(text))


def _in_words(record: Json, report: Report) -> str:
    rows = "\n".join(_row(check) for check in report.checks)
    if failure := report.failure:
        where = f" at event {failure.seq}" if failure.seq else ""
        headline = f"NOT SOUND: the {failure.name} check fails{where}."
        if failure.blames_the_file:
            headline = "DAMAGED RECEIPT: the game passes every other check."
        return f"{rows}\n\n{click.style(headline, fg='red', bold=True)}\n{failure.detail}"
    if report.cautions:
        lines = [click.style("Sound, with things to know:", fg="yellow", bold=True)]
        lines += [f"  - {_printable(caution.words)}" for caution in report.cautions]
    else:
        lines = [click.style("Sound: no check found a fault.", fg="green", bold=True)]
    if report.is_unsigned:
        lines.append("The moves are unsigned, so who made them is the server's word.")
    if not report["signer"].checked:
        lines.append("To check who signed it, add --public-key or --receipt.")
    return "\n".join([_heading(record), "", rows, "", *lines, OWNER_SEES])


def _not_signed(report: Report) -> list[Json]:
    return [move for check in report.checks for move in check.not_signed]


def _heading(record: Json) -> str:
    opening, result = record["events"][0]["data"], record["events"][-1]["data"]["result"]
    title = GAMES[opening["game"]].title + (" (a branch)" if "position" in opening else "")
    ending = "scores " + ", ".join(map(str, result["scores"])) if result else "abandoned"
    signed = (one for dispute in record["disputes"] for one in dispute.get("attestations", ()))
    if any(one["kind"] == "ruling" and one.get("annuls") is True for one in signed):
        ending += " (annulled by a ruling)"
    return f"{title}, table {record['table']}: {ending}"


def _row(check: Check) -> str:
    word, colour = (
        ("FAILED", "red") if not check.ok else ("ok", "green") if check.checked else ("--", "yellow")
    )
    title = check.title.ljust(max(map(len, TITLES.values())))
    margin = len(f"  FAILED  {title}  ")
    width = max(shutil.get_terminal_size((120, 24)).columns - margin, 30)
    lines = textwrap.wrap(_printable(check.detail), width, break_long_words=False, break_on_hyphens=False)
    return f"  {click.style(word.ljust(6), fg=colour)}  {title}  " + ("\n" + " " * margin).join(lines)
