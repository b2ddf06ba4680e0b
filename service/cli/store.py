"""How a command finds a server's store, whether that server is running or not."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from service.ops.hosting.console import HostingError
from service.ops.hosting.data_folder import DataFolder, FolderInUseError
from service.ops.hosting.outside_redis import require_reachable
from service.ops.hosting.own_redis import own_redis
from service.settings import Settings

STARTING_SECONDS = 30
PATIENCE_SECONDS = 120
"""For a command that reads much at once."""


@contextmanager
def open_store(data_dir: Path, redis_url: str | None, *, create: bool = False) -> Iterator[Settings]:
    """Settings whose `redis_url` answers for the length of the block. The arguments are from `store_options`.

    That is the Redis at `redis_url`, else that of the server running on `data_dir`, else one started for
    the block. A folder that no server has used is refused, unless `create` is set.
    """
    with ExitStack() as cleanup:
        url = redis_url or _redis_of(DataFolder(data_dir), cleanup, create=create)
        require_reachable(url)
        yield Settings(redis_url=url)


def _redis_of(folder: DataFolder, cleanup: ExitStack, *, create: bool) -> str:
    if folder.written_by() is None and not create:
        raise HostingError(f"There is no Timeglas data in {folder.path}. Pass --data-dir or --redis-url.")
    deadline = time.monotonic() + STARTING_SECONDS
    while True:
        try:
            cleanup.enter_context(folder.claimed())
        except FolderInUseError:
            if url := folder.announced().get("redis_url"):
                return str(url)
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.05)
        else:
            return cleanup.enter_context(own_redis(folder)).url
