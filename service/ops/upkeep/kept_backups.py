"""The folder of backups that a server makes by itself."""

import hashlib
import os
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from service.context import Context
from service.ops.upkeep.backing_up import PATIENCE_SECONDS, back_up
from service.ops.upkeep.backup_file import UnreadableBackupError, content_digest
from service.ops.whole_file import whole_file
from service.settings import Settings
from service.store.connection import connect
from service.store.errors import StoreError
from service.store.formats import LAST_UNMARKED

# They are ordered by their number, which a clock that is wrong for a day cannot upset.
_NAME = re.compile(r"timeglas-\d+-\d{6}-(?P<server>[0-9a-f]{8})-(?P<number>\d+)\.backup")


class BackupFailedError(Exception):
    """Its text is the cause, with no full stop."""


class _Unchanged(Exception):
    pass


def server_tag(ctx: Context) -> str:
    """In each name, so that a server never removes or offers another server's backups."""
    return hashlib.sha256(ctx.signer.public_key.encode()).hexdigest()[:8]


@dataclass(frozen=True)
class KeptBackups:
    folder: Path
    most: int

    @classmethod
    def of(cls, settings: Settings) -> "KeptBackups":
        assert settings.backup_dir
        return cls(Path(settings.backup_dir), settings.keep_backups)

    def newest_first(self, server: str | None = None) -> list[Path]:
        """Those of one server, or of any."""
        try:
            names = filter(None, map(_NAME.fullmatch, os.listdir(self.folder)))
        except OSError:
            return []
        its = [name for name in names if server in (None, name["server"])]
        its.sort(key=lambda name: int(name["number"]), reverse=True)
        return [self.folder / name[0] for name in its]

    def add(self, ctx: Context, *, if_changed: bool = False, unmarked: int = LAST_UNMARKED) -> Path:
        """Gives the newest backup, which has been read to its end."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            server = server_tag(ctx)
            earlier = self.newest_first(server)
            path = self.folder / time.strftime(
                f"timeglas-%Y%m%d-%H%M%S-{server}-{self._next_number()}.backup"
            )
            try:
                _write(ctx, path, unmarked, unless_like=earlier[0] if if_changed and earlier else None)
            except _Unchanged:
                return earlier[0]
            for old in earlier[self.most - 1 :]:
                old.unlink(missing_ok=True)
        except OSError as error:
            raise BackupFailedError(error.strerror) from None
        except UnreadableBackupError:
            raise BackupFailedError("what was written could not be read back") from None
        except StoreError:
            raise BackupFailedError("the store did not answer") from None
        return path

    def _next_number(self) -> int:
        newest = [name for path in self.newest_first()[:1] if (name := _NAME.fullmatch(path.name))]
        return int(newest[0]["number"]) + 1 if newest else 1


def _write(ctx: Context, path: Path, unmarked: int, unless_like: Path | None) -> None:
    with connect(ctx.settings.redis_url, answer_seconds=PATIENCE_SECONDS) as redis:
        made = back_up(redis, scratch=path.parent, unmarked=unmarked)
    with whole_file(path) as file:
        made.write_to(file, path.parent)
        os.fsync(file.fileno())
        if hasattr(os, "posix_fadvise"):
            # So that it is read back from the disk, and not from memory.
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        if content_digest(file) == (unless_like and digest_if_sound(unless_like)):
            raise _Unchanged


def digest_if_sound(path: Path) -> int | None:
    with suppress(OSError, UnreadableBackupError), path.open("rb") as file:
        return content_digest(file)
    return None
