"""Flags that several commands share. A flag wins over its `TIMEGLAS_*` variable, and that over the file."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click
import platformdirs
from click.core import ParameterSource

from service.cli.settings_file import NAME, read_settings_file
from service.monitoring import logs
from service.ops.hosting.outside_redis import check_url
from service.settings import Settings, as_text, public_settings, variable_of

Command = TypeVar("Command", bound=Callable[..., Any])

EVERY_INTERFACE = "0.0.0.0"
OF_THE_STORE = ("backup_dir", "keep_backups", "allow_unsafe_redis")
OF_HTTPS = ("domain", "http_port", "https_port", "acme_directory", "acme_root")
OF_THE_WEB = ("web_processes", "passphrase", "trusted_proxies", "rate_limits", "checker_url", "push_services")
OF_THE_WORKERS = ("abandon_after_days", "push_services", "push_contact")
"""The settings that each role needs."""
_STRONGEST_FIRST = (ParameterSource.COMMANDLINE, ParameterSource.ENVIRONMENT, ParameterSource.DEFAULT_MAP)


def option(flag: str, **details: Any) -> Callable[[Command], Command]:
    """A flag `--like-this` that is also the variable `TIMEGLAS_LIKE_THIS`."""
    variable = variable_of(flag.removeprefix("--").replace("-", "_"))
    return click.option(flag, envvar=variable, show_envvar=True, **details)


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def add(command: Command) -> Command:
        for one in reversed(options):
            command = one(command)
        return command

    return add


def setting_options(*names: str) -> Callable[[Command], Command]:
    """Adds the flags of these fields of Settings."""
    return together(*map(_setting_option, dict.fromkeys(names)))


def _setting_option(name: str, then: Callable[[Any], object] = str) -> Callable[[Command], Command]:
    """`then` is given the value. It may act on it, or refuse it with a ValueError."""
    setting, flag = public_settings()[name], "--" + name.replace("_", "-")
    about = setting.metadata
    if setting.default is False:
        return option(flag, is_flag=True, help=about["help"])

    def read(_context: click.Context, _option: click.Parameter, text: str | None) -> object:
        try:
            then(value := setting.default if text is None else about["read"](text))
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
        return value

    # The help would show what the settings file has, so it shows no secret's default.
    shown = {"show_default": setting.repr, "metavar": about["metavar"], "help": about["help"]}
    return option(flag, default=as_text(setting.default) or None, callback=read, **shown)


def _data_dir(context: click.Context, _option: click.Parameter, text: str) -> Path:
    if not text.strip():
        raise click.BadParameter("it is empty.")
    try:
        path = Path(text).expanduser().resolve()
    except (RuntimeError, OSError) as error:
        raise click.BadParameter(str(error)) from None
    context.default_map = read_settings_file(path)
    return path


def _redis_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is not None:
        try:
            check_url(url)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
    return url


def _data_dir_option(help: str) -> Callable[[Command], Command]:
    return option(
        "--data-dir",
        metavar="DIR",
        default=lambda: str(platformdirs.user_data_path("timeglas")),
        show_default="in your user data folder",
        callback=_data_dir,
        # The other flags' defaults are in that folder.
        is_eager=True,
        help=help,
    )


def address_options(command: Command) -> Command:
    """Adds `host`, `lan`, `port` and `public_url`. Pass the first two to `chosen_host`."""
    command = setting_options("port", "public_url")(command)
    command = option("--lan", is_flag=True, help="Let other devices on this network join.")(command)
    return setting_options("host")(command)


def store_options(command: Command) -> Command:
    """Adds `data_dir` and `redis_url`. Pass both to `service.cli.store.open_store`."""
    command = option(
        "--redis-url", metavar="URL", callback=_redis_url, help="Use this Redis instead of the data folder."
    )(command)
    return _data_dir_option(f"Where the games are kept, with their backups and {NAME}.")(command)


def serve_options(command: Command) -> Command:
    """Pass them all to `server_settings`, as for the two roles below."""
    command = _server_options(*OF_HTTPS, *OF_THE_WORKERS, *OF_THE_WEB)(command)
    return address_options(store_options(command))


def web_options(command: Command) -> Command:
    return address_options(_shared_redis_options(_server_options(*OF_THE_WEB)(command)))


def worker_options(command: Command) -> Command:
    return _shared_redis_options(_server_options(*OF_THE_WORKERS)(command))


def _server_options(*names: str) -> Callable[[Command], Command]:
    opening = option("--no-passphrase", is_flag=True, help="Remove the passphrase that the server has kept.")
    return together(
        setting_options(*OF_THE_STORE, *names),
        *([opening] if "passphrase" in names else []),
        # It takes effect in this process at once.
        _setting_option("log_format", logs.configure),
    )


def _shared_redis_options(command: Command) -> Command:
    command = _data_dir_option(f"Where {NAME} is, and by default the backups.")(command)
    return _setting_option("redis_url", check_url)(command)


def server_settings(options: Mapping[str, Any]) -> Settings:
    given = {name: options[name] for name in public_settings() if options.get(name) is not None}
    if options.get("no_passphrase") and options["passphrase"]:
        raise click.BadParameter(
            f"a passphrase is given too. Take it out of the flags, the variables and {NAME}.",
            param_hint="'--no-passphrase'",
        )
    if "host" in options:
        given["host"] = chosen_host(options["host"], options["lan"])
    given["backup_dir"] = str(backup_folder(options["backup_dir"], options["data_dir"], options["redis_url"]))
    return Settings(**given)


def backup_folder(backup_dir: str | None, data_dir: Path, redis_url: str | None) -> Path:
    """Those of a Redis of one's own are apart, since they are no sign that the data folder has had games."""
    return Path(backup_dir or data_dir / ("backups/own-redis" if redis_url else "backups"))


def chosen_host(host: str, lan: bool) -> str:
    if not lan or host == EVERY_INTERFACE:
        return host
    if weakness("host") == weakness("lan"):
        raise click.BadParameter("it cannot be combined with --host.", param_hint="'--lan'")
    return host if weakness("host") < weakness("lan") else EVERY_INTERFACE


def weakness(name: str) -> int:
    """0 for a flag, 1 for a variable, 2 for the settings file, and 3 for a default."""
    source = click.get_current_context().get_parameter_source(name)
    return _STRONGEST_FIRST.index(source) if source in _STRONGEST_FIRST else len(_STRONGEST_FIRST)


def is_typed(name: str) -> bool:
    """Whether it was given as a flag or a variable."""
    return weakness(name) <= _STRONGEST_FIRST.index(ParameterSource.ENVIRONMENT)
