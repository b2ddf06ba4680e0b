"""The `timeglas` command."""

from typing import Any

import click

from service.version import VERSION

COMMANDS = (
    "serve",
    "service",
    "web",
    "worker",
    "verify",
    "operator",
    "export",
    "import",
    "report",
    "tables",
    "delete",
    "backup",
    "restore",
    "rebuild",
)


def _command(name: str) -> click.Command | None:
    """Each is imported only when it is called, so that `verify` needs nothing that a server does."""
    match name:
        case "serve":
            from service.cli.serve import serve as command
        case "service":
            from service.cli.service import service as command
        case "web":
            from service.cli.web import web as command
        case "worker":
            from service.cli.worker import worker as command
        case "verify":
            from service.cli.verify import verify as command
        case "operator":
            from service.cli.operator import operator as command
        case "export":
            from service.cli.export import export as command
        case "import":
            from service.cli.import_ import import_ as command
        case "report":
            from service.cli.report import report as command
        case "tables":
            from service.cli.tables import tables as command
        case "delete":
            from service.cli.delete import delete as command
        case "backup":
            from service.cli.backup import backup as command
        case "restore":
            from service.cli.restore import restore as command
        case "rebuild":
            from service.cli.rebuild import rebuild as command
        case _:
            return None
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        try:
            return _command(cmd_name)
        except ModuleNotFoundError as error:
            if error.name != "fcntl":
                raise
            raise click.ClickException(
                "The server needs Linux or macOS. On Windows, use WSL or Docker."
            ) from None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.BadParameter as error:
            # The line that names the value is enough; click would put the usage above it.
            refusal = click.ClickException(error.format_message())
            refusal.show()
            ctx.exit(error.exit_code)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(VERSION, prog_name="timeglas", message="%(prog)s %(version)s")
def main() -> None:
    """Timeglas, a server for the board games Mare Balticum and Blackrock City."""
