"""`timeglas.toml` in the data folder: settings that last. Flags and variables win over it."""

import difflib
import os
import tomllib
from collections.abc import Callable
from pathlib import Path

import click

from service.ops.hosting.outside_redis import check_url
from service.settings import as_text, on_or_off, public_settings

NAME = "timeglas.toml"
SWITCHES = ("lan", "no_passphrase")
"""Flags that are no setting of their own."""
_PATHS = ("backup_dir", "acme_root")


def read_settings_file(data_dir: Path) -> dict[str, str]:
    """Each value as it would be typed after its flag. All are checked, whichever command is reading."""
    path = data_dir / NAME
    readers: dict[str, Callable[[str], object]] = dict.fromkeys(SWITCHES, on_or_off)
    readers |= {name: one.metadata["read"] for name, one in public_settings().items()}
    readers["redis_url"] = check_url
    texts: dict[str, str] = {}
    for written, value in _parsed(path).items():
        if (name := written.lower().replace("-", "_")) not in readers:
            near = "".join(f" Did you mean {one}?" for one in difflib.get_close_matches(name, readers, 1))
            raise click.ClickException(f"{path}: {written!r} is not a setting that this file can hold.{near}")
        try:
            if name in texts:
                raise ValueError("it is given twice.")
            texts[name] = _as_typed(value)
            if name in _PATHS and texts[name].strip():
                texts[name] = str(data_dir / os.path.expanduser(texts[name]))
            readers[name](texts[name])
        except ValueError as error:
            raise click.ClickException(f"{path}: {written}: {error}") from None
    return texts


def _parsed(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        if os.path.exists(f"{path}.txt"):
            raise click.ClickException(f"{path}.txt is not read. Take .txt off its name.") from None
        return {}
    except OSError as error:
        raise click.ClickException(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise click.ClickException(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise click.ClickException(
            f'{path}: {error}. Write each line as name = "text", with straight quotes, and save it as UTF-8.'
        ) from None


def _as_typed(value: object) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return as_text(tuple(value))
    if not isinstance(value, str | int | float):
        raise ValueError("give text in quotes, a number, true or false.")
    return as_text(value)
