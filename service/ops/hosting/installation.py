"""How this very installation is run, for commands that are printed to be pasted."""

import shlex
import sys
from pathlib import Path

import service


def program() -> list[str]:
    """A checkout's `run` is preferred, since it installs what an upgrade needs."""
    checkout = Path(service.__file__).parents[1]
    if Path(sys.prefix) == checkout / ".venv" and (checkout / "run").is_file():
        return [str(checkout / "run")]
    script = Path(sys.executable).with_name("timeglas")
    return [str(script)] if script.is_file() else [sys.executable, "-P", "-m", "service.cli"]


def command_line(*arguments: object) -> str:
    return shlex.join([*program(), *map(str, arguments)])
