"""The `timeglas` command."""

from importlib import import_module
from typing import Any

import click

from service.version import VERSION

# Each is a module of this package with a click command of the same name, imported only when it is called.
# A name that Python reserves takes an underscore, as in `import_`.
COMMANDS = (
    "serve",
    "web",
    "worker",
    "verify",
    "operator",
    "export",
    "import_",
    "report",
    "tables",
    "delete",
    "backup",
    "restore",
    "rebuild",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.rstrip("_") for module in COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = dict(zip(self.list_commands(ctx), COMMANDS, strict=True)).get(cmd_name)
        if module is None:
            return None
        try:
            command: click.Command = getattr(import_module(f"{__name__}.{module}"), module)
        except ModuleNotFoundError as error:
            if error.name != "fcntl":
                raise
            raise click.ClickException(
                "The server needs Linux or macOS. On Windows, use WSL or Docker."
            ) from None
        return command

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
