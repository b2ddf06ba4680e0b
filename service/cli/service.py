"""`timeglas service`: prints what starts this server at boot."""

import os
import pwd
import shlex
import sys
from pathlib import Path
from typing import Any

import click

from service.cli.options import is_typed, serve_options, server_settings
from service.cli.settings_file import NAME
from service.ops.hosting import at_boot
from service.ops.hosting.caddy import behind_caddy
from service.ops.hosting.installation import command_line, program
from service.settings import as_text

SECRETS = ("passphrase", "redis_url")
PASSED_ON = ("PATH", "XDG_CACHE_HOME")
"""So that it finds the same Redis and Caddy."""


@click.command()
@serve_options
def service(**options: Any) -> None:
    """Print a systemd unit, or a launchd job on macOS, that starts this server at boot.

    It takes the flags of `serve`. The lines that install it are printed on standard error.
    """
    settings, data_dir = server_settings(options), options["data_dir"]
    for name in filter(is_typed, SECRETS):
        raise click.ClickException(
            f"Every user can read a service's file, so it cannot hold {name}. "
            f'Write {name} = "…" in {data_dir / NAME}, and run this again without it.'
        )
    if is_typed("no_passphrase"):
        raise click.ClickException("Remove the passphrase by starting the server once with --no-passphrase.")
    ports = [settings.port]
    if settings.domain:
        behind_caddy(settings)
        ports += [settings.http_port, settings.https_port]
    flags, account = _flags(options), pwd.getpwuid(os.geteuid())
    environment = {"HOME": str(Path.home())} | {
        name: os.environ[name] for name in PASSED_ON if name in os.environ
    }
    job = at_boot.Job(
        [*program(), "serve", *flags], account.pw_name, environment, data_dir, min(ports) < 1024
    )
    printing = command_line("service", *flags)
    if sys.platform == "darwin":
        text = at_boot.launchd_job(job)
        steps = at_boot.launchd_steps(printing, shlex.join(["mkdir", "-p", str(data_dir)]))
    else:
        text, steps = at_boot.systemd_unit(job), at_boot.systemd_steps(printing)
    click.echo(text, nl=False)
    click.echo("\n  ".join(["\nTo install it, stop the server if it is running, and run:", *steps]), err=True)


def _flags(options: dict[str, Any]) -> list[str]:
    """Those that were given as flags or variables. The settings file is read at each start."""
    given = {"data_dir": options["data_dir"]} | {name: options[name] for name in options if is_typed(name)}
    switches = {one.name for one in service.params if getattr(one, "is_flag", False)}
    if given.get("lan") and "host" in given:
        given |= {"host": server_settings(options).host, "lan": False}
    return [
        f"--{name.replace('_', '-')}" + ("" if name in switches else f"={as_text(value)}")
        for name, value in given.items()
        if value or name not in switches
    ]
