"""A restore fills a folder inside the data folder, which takes the games' place only once it is whole."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from service.ops.hosting.console import HostingError, tell
from service.ops.hosting.damage import holds_games
from service.ops.hosting.data_folder import DataFolder
from service.ops.hosting.own_redis import redis_lock
from service.ops.whole_file import sync_folder


@contextmanager
def drafted(folder: DataFolder, *, replace: bool) -> Iterator[DataFolder]:
    """While `folder.restoring` exists no server starts, so a kill at any point is safe."""
    with folder.claimed():
        is_second_try = folder.restoring.exists()
        if holds_games(folder) and not (replace or is_second_try):
            raise HostingError(
                f"{folder.path} holds games already, so nothing was changed. Pass another --data-dir, "
                "or add --replace, which moves them aside."
            )
        draft, keep_out = DataFolder(folder.restoring / "draft"), is_second_try
        try:
            if draft.redis.is_dir():
                redis_lock(draft).close()
            shutil.rmtree(draft.path, ignore_errors=True)
            draft.path.mkdir(mode=0o700, parents=True)
            yield draft
            keep_out = True
            _move_aside(folder)
            draft.redis.replace(folder.redis)
            draft.marker_file.replace(folder.marker_file)
            sync_folder(folder.path)
            keep_out = False
        except OSError as error:
            raise HostingError(f"Cannot write to the data folder {folder.path}: {error.strerror}.") from None
        finally:
            shutil.rmtree(draft.path if keep_out else folder.restoring, ignore_errors=True)


def _move_aside(folder: DataFolder) -> None:
    if folder.redis.is_dir():
        redis_lock(folder).close()
    if not holds_games(folder):
        shutil.rmtree(folder.redis, ignore_errors=True)
        return
    aside = Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y%m%d-%H%M%S-"), dir=folder.path))
    for path in (folder.redis, folder.marker_file, folder.running_file):
        if path.exists():
            path.replace(aside / path.name)
    tell(f"The files that were in the data folder are now in {aside}")
