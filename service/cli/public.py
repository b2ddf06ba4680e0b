"""Flags for a server that strangers can reach. Their values are named as in Settings."""

from ipaddress import ip_network

import click

from service.cli.options import Command, option
from service.monitoring import logs


def public_options(command: Command) -> Command:
    """Adds `passphrase`, `trusted_proxies` and `rate_limits`."""
    command = option(
        "--rate-limits",
        type=click.Choice(["on", "off"], case_sensitive=False),
        default="on",
        show_default=True,
        callback=lambda _context, _option, choice: choice == "on",
        help="Limit how often one address may ask for things. Turn them off for load tests.",
    )(command)
    command = option(
        "--trusted-proxies",
        metavar="ADDRESSES",
        callback=_proxies,
        help="Believe X-Forwarded-For and -Proto from these addresses or networks, with commas between.",
    )(command)
    return option(
        "--passphrase",
        metavar="WORDS",
        callback=_passphrase,
        help="Admit only those who know it. Prefer the variable: other users can see a flag.",
    )(command)


def log_option(command: Command) -> Command:
    """Adds `log_format`, which takes effect in this process at once."""
    return option(
        "--log-format",
        type=click.Choice(logs.FORMATS),
        default="text",
        show_default=True,
        callback=_log_format,
        help="json writes one object a line, and tells more.",
    )(command)


def _log_format(_context: click.Context, _option: click.Parameter, log_format: str) -> str:
    logs.configure(log_format)
    return log_format


def _passphrase(_context: click.Context, _option: click.Parameter, phrase: str | None) -> str | None:
    if phrase is not None and not (phrase.strip() and phrase.strip().isprintable()):
        raise click.BadParameter("it is blank, or holds characters that cannot be typed.")
    return phrase


def _proxies(_context: click.Context, _option: click.Parameter, listed: str | None) -> tuple[str, ...]:
    try:
        return tuple(str(ip_network(one, strict=False)) for one in (listed or "").replace(",", " ").split())
    except ValueError:
        raise click.BadParameter("give addresses or networks, such as 127.0.0.1,::1 or 10.0.0.0/8.") from None
