"""Flags that several commands share. Each is also a `TIMEGLAS_*` variable, and the flag wins."""

from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import click
import platformdirs
from click.core import ParameterSource

from service.monitoring import logs
from service.ops.hosting.outside_redis import check_url
from service.settings import Settings, as_text, variable_of

Command = TypeVar("Command", bound=Callable[..., Any])

EVERY_INTERFACE = "0.0.0.0"
OF_THE_WEB = ("web_processes", "passphrase", "trusted_proxies", "rate_limits", "checker_url", "push_services")
OF_THE_WORKERS = ("abandon_after_days", "push_services", "push_contact")
"""The settings that each role needs."""


def option(flag: str, **details: Any) -> Callable[[Command], Command]:
    """A flag `--like-this` that is also the variable `TIMEGLAS_LIKE_THIS`."""
    variable = variable_of(flag.removeprefix("--").replace("-", "_"))
    return click.option(flag, envvar=variable, show_envvar=True, **details)


def setting_options(*names: str) -> Callable[[Command], Command]:
    """Adds the flags of these fields of Settings."""

    def add(command: Command) -> Command:
        for name in reversed(dict.fromkeys(names)):
            command = _setting_option(name)(command)
        return command

    return add


def _setting_option(name: str, then: Callable[[Any], object] = str) -> Callable[[Command], Command]:
    """`then` is given the value. It may act on it, or refuse it with a ValueError."""
    setting = next(one for one in fields(Settings) if one.name == name)
    about = setting.metadata

    def read(_context: click.Context, _option: click.Parameter, text: str | None) -> object:
        try:
            then(value := setting.default if text is None else about["read"](text))
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
        return value

    flag, default = "--" + name.replace("_", "-"), as_text(setting.default) or None
    return option(
        flag, default=default, show_default=True, callback=read, metavar=about["metavar"], help=about["help"]
    )


def log_option(command: Command) -> Command:
    """Adds `log_format`, which takes effect in this process at once."""
    return _setting_option("log_format", logs.configure)(command)


def address_options(command: Command) -> Command:
    """Adds `host`, `lan`, `port` and `public_url`. Pass the first two to `chosen_host`."""
    command = setting_options("port", "public_url")(command)
    command = option("--lan", is_flag=True, help="Let other devices on this network join.")(command)
    return setting_options("host")(command)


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
    return _setting_option("redis_url", check_url)(command)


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
