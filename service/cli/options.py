"""Flags that several commands share. Each is also a `TIMEGLAS_*` variable, and the flag wins."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click
import platformdirs
from click.core import ParameterSource

from service.hosting.outside_redis import check_url
from service.settings import DEFAULT_REDIS_URL, Settings

Command = TypeVar("Command", bound=Callable[..., Any])

EVERY_INTERFACE = "0.0.0.0"


def option(flag: str, **details: Any) -> Callable[[Command], Command]:
    """A flag `--like-this` that is also the variable `TIMEGLAS_LIKE_THIS`."""
    variable = "TIMEGLAS_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, envvar=variable, show_envvar=True, **details)


def address_options(command: Command) -> Command:
    """Adds `host`, `lan`, `port` and `public_url`. Pass the first two to `chosen_host`."""
    command = option(
        "--public-url",
        metavar="URL",
        callback=_public_url,
        help="The address that players use, when the server is behind a proxy or in a container.",
    )(command)
    command = option(
        "--port",
        type=str,
        callback=_port,
        metavar="PORT",
        default=Settings.port,
        show_default=True,
        help="The port to listen on; 0 takes any free one.",
    )(command)
    command = option("--lan", is_flag=True, help="Let other devices on this network join.")(command)
    return option(
        "--host",
        metavar="ADDRESS",
        default=Settings.host,
        show_default=True,
        callback=_host,
        help="The address to listen on.",
    )(command)


def chosen_host(host: str, lan: bool) -> str:
    source = click.get_current_context().get_parameter_source
    if not lan or host == EVERY_INTERFACE:
        return host
    if source("host") == source("lan"):
        raise click.BadParameter("it cannot be combined with --host.", param_hint="'--lan'")
    return host if source("host") == ParameterSource.COMMANDLINE else EVERY_INTERFACE


def store_options(command: Command) -> Command:
    """Adds `data_dir` and `redis_url`. Pass both to `service.cli.store.open_store`."""
    command = option(
        "--redis-url", metavar="URL", callback=_redis_url, help="Use this Redis instead of the data folder."
    )(command)
    return option(
        "--data-dir",
        metavar="DIR",
        default=lambda: str(platformdirs.user_data_path("timeglas")),
        show_default="in your user data folder",
        callback=_data_dir,
        help="Where the games are kept.",
    )(command)


def shared_redis_option(command: Command) -> Command:
    """Adds `redis_url` to a role that has no Redis of its own."""
    return option(
        "--redis-url",
        metavar="URL",
        default=DEFAULT_REDIS_URL,
        show_default=True,
        callback=_redis_url,
        help="The Redis that all web and worker processes share.",
    )(command)


def idleness_option(command: Command) -> Command:
    """Adds `abandon_after_days` to a role that runs workers."""
    return option(
        "--abandon-after-days",
        type=float,
        metavar="DAYS",
        default=Settings.abandon_after_days,
        show_default=True,
        callback=_days,
        help="Abandon a table at which nothing has happened for this long.",
    )(command)


def _days(_context: click.Context, _option: click.Parameter, days: float) -> float:
    if not 0 < days <= 36_500:
        raise click.BadParameter(f"{days:g} is not a number above 0 and at most 36500.")
    return days


def _host(_context: click.Context, _option: click.Parameter, host: str) -> str:
    host = host.removeprefix("[").removesuffix("]")
    if not re.fullmatch(r"[\w.-]+|[\da-fA-F.]*(:[\da-fA-F.]*){2,}(%\w+)?", host):
        raise click.BadParameter(f"{host!r} is not an address such as 192.168.1.20; a port goes in --port.")
    return host


def _port(_context: click.Context, _option: click.Parameter, port: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", port) or int(port) > 65535:
        raise click.BadParameter(f"{port!r} is not a number from 0 to 65535.")
    return int(port)


def _data_dir(_context: click.Context, _option: click.Parameter, path: str) -> Path:
    if not path.strip():
        raise click.BadParameter("it is empty.")
    try:
        return Path(path).expanduser().resolve()
    except (RuntimeError, OSError) as error:
        raise click.BadParameter(str(error)) from None


def _redis_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is not None:
        try:
            check_url(url)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
    return url


def _public_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    """The URL as a browser writes its origin, so that the two can be compared."""
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        if not re.fullmatch(r"https?://[\w.:\[\]-]+/?", url, re.IGNORECASE) or not parts.hostname:
            raise ValueError
        host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
        usual_port = parts.port in (None, {"http": 80, "https": 443}[parts.scheme])
    except ValueError:
        raise click.BadParameter("give an address such as https://games.example.org, with no path.") from None
    return f"{parts.scheme}://{host}" if usual_port else f"{parts.scheme}://{host}:{parts.port}"
