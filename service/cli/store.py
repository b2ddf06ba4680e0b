"""How a command finds a server's store, whether that server is running or not."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from service.cli.options import backup_folder
from service.cli.settings_file import read_settings_file
from service.ops.hosting.console import HostingError
from service.ops.hosting.damage import is_new
from service.ops.hosting.data_folder import DataFolder, FolderInUseError
from service.ops.hosting.outside_redis import require_reachable
from service.ops.hosting.own_redis import own_redis
from service.ops.hosting.starting import prepare_store
from service.settings import Settings, variable_of
from service.store.formats import LAST_UNMARKED


@dataclass(frozen=True)
class FoundStore:
    settings: Settings
    claimed: DataFolder | None
    """The folder that it runs on, unless that is a server's."""
    unmarked_format: int = LAST_UNMARKED


@contextmanager
def open_store(data_dir: Path, redis_url: str | None, *, create: bool = False) -> Iterator[Settings]:
    """Settings whose `redis_url` answers for the length of the block. The arguments are from `store_options`.

    That is the Redis at `redis_url`, else that of the server running on `data_dir`, else one started for
    the block. A folder that no server has used is refused, unless `create` is set.
    """
    with store_as_it_is(data_dir, redis_url, create=create) as found:
        prepare_store(found.settings, found.claimed)
        yield found.settings


@contextmanager
def store_as_it_is(data_dir: Path, redis_url: str | None, *, create: bool = False) -> Iterator[FoundStore]:
    """As `open_store`, but one in an older format is not migrated."""
    backup_dir, keep_backups = _backup_settings(data_dir, redis_url)
    folder, claimed, unmarked = DataFolder(data_dir, backup_dir), None, LAST_UNMARKED
    with ExitStack() as cleanup:
        if redis_url is None:
            if not create and _is_unused(folder):
                raise HostingError(
                    f"There is no Timeglas data in {data_dir}. Pass --data-dir or --redis-url."
                )
            try:
                cleanup.enter_context(folder.claimed())
            except FolderInUseError as server:
                redis_url = server.redis_url
            else:
                redis_url, claimed = cleanup.enter_context(own_redis(folder)).url, folder
                unmarked = folder.format()
        require_reachable(redis_url)
        settings = Settings(redis_url, backup_dir=str(backup_dir), keep_backups=keep_backups)
        yield FoundStore(settings, claimed, unmarked)


def _is_unused(folder: DataFolder) -> bool:
    try:
        return is_new(folder)
    except OSError as error:
        raise HostingError(f"Cannot use {folder.path} as the data folder: {error.strerror}.") from None


def _backup_settings(data_dir: Path, redis_url: str | None) -> tuple[Path, int]:
    """The server's, for the backup before a migration. These commands have no flags for them."""
    lasting, names = read_settings_file(data_dir), ("backup_dir", "keep_backups")
    given = {name: os.environ.get(variable_of(name)) or lasting.get(name) for name in names}
    try:
        settings = Settings.from_texts(given)
    except ValueError as error:
        raise HostingError(f"{' or '.join(map(variable_of, names))}: {error}") from None
    return backup_folder(settings.backup_dir, data_dir, redis_url), settings.keep_backups
