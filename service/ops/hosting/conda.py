"""Installs a program from conda-forge into this user's cache folder, if the machine has none that will do."""

import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import platformdirs

from service.ops.hosting.child import python_child
from service.ops.hosting.console import tell
from service.ops.hosting.locks import take_lock

T = TypeVar("T")

INSTALL_SECONDS = 600


def candidates(program: str) -> list[Path]:
    """The one on PATH, and then those that have been installed. Its package has the same name."""
    on_path = shutil.which(program)
    installed = (done.parent / "bin" / program for done in sorted(cache().glob("*/installed")))
    return [*([Path(on_path).absolute()] if on_path else []), *filter(Path.exists, installed)]


def version_text(program: Path) -> bytes:
    """Nothing, if it does not run."""
    try:
        return subprocess.run([program, "--version"], capture_output=True, timeout=20, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        return b""


def found_or_installed(choose: Callable[[], T | None], package: str, versions: str, needed: str) -> T:
    """`choose` picks among the `candidates`. Raises an OSError whose text is the cause."""
    if found := choose():
        return found
    cache().mkdir(parents=True, exist_ok=True)
    lock = take_lock(cache() / "install.lock", wait_seconds=INSTALL_SECONDS)
    if lock is None:
        raise TimeoutError("another Timeglas is still installing it")
    with lock:
        # Whoever held the lock may have installed it meanwhile.
        if found := choose():
            return found
        tell(f"{needed} is needed. Installing conda-forge's once, in {cache()}")
        (download(package, versions) / "installed").touch()
    if found := choose():
        return found
    raise OSError("conda-forge's build does not run on this machine")


def download(package: str, versions: str) -> Path:
    arguments = ["service.ops.hosting.conda_download", str(cache()), package, versions]
    child = python_child("The download", arguments, {})
    child.log = cache() / "install.log"
    child.log.unlink(missing_ok=True)
    child.start()
    try:
        while child.is_running and time.monotonic() < child.started_at + INSTALL_SECONDS:
            time.sleep(0.05)
    finally:
        child.kill()
    if not child.succeeded:
        raise OSError(child.last_words or "the download did not finish")
    return Path(child.last_words)


def cache() -> Path:
    return platformdirs.user_cache_path("timeglas")
