"""What a server prints once it answers."""

import click

from service.http.addresses import is_every_interface, is_this_machine_only, local_url, network_url
from service.ops.hosting.console import say
from service.settings import Settings


def greet(settings: Settings, kept_in: str, *, backups: bool) -> None:
    rows = {"Open": _link(local_url(settings))}
    if settings.public_url:
        rows["Other devices"] = _link(settings.public_url)
    elif url := network_url(settings):
        rows["Other devices"] = _link(url)
    elif not is_every_interface(settings.host):
        rows["Other devices"] = "start with --lan to let them join"
    else:
        rows["Other devices"] = "this machine is not on a network at the moment"
    if settings.has_passphrase:
        rows["Passphrase"] = "asked of every visitor"
    elif settings.public_url or not is_this_machine_only(settings.host):
        rows["Passphrase"] = "none, so anyone who can reach it may come in; see --passphrase"
    if settings.web_processes > 1:
        rows["Web processes"] = str(settings.web_processes)
    rows["Games kept in"] = kept_in
    if backups:
        rows["Backups"] = f"daily, in {settings.backup_dir}" if settings.keep_backups else "none are made"
    lines = [f"  {label:<15}{text}" for label, text in rows.items()]
    say("\n".join([click.style("Timeglas is running.", bold=True), *lines, "Press Ctrl-C to stop."]))


def _link(url: str) -> str:
    return click.style(url, fg="cyan", bold=True)
