"""The backups that a server makes by itself. Each is made by `python -m` this module, at a low priority."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from service.context import Context
from service.monitoring import logs
from service.ops.hosting.child import Child, python_child, stop_all
from service.ops.hosting.console import HostingError, warn
from service.ops.hosting.data_folder import DataFolder
from service.ops.upkeep.kept_backups import BackupFailedError, KeptBackups, server_tag
from service.settings import Settings
from service.store import keys
from service.store.clock import steady_ms
from service.store.errors import StoreError
from service.store.passphrase import KeptPassphrase
from service.store.reports import BackupReport

FIRST_MS = 30_000
DAY_MS = 86_400_000
RETRY_MS = 900_000
REPORTED = 3
"""The exit status of a backup that has failed, and has said why."""


class DailyBackups:
    def __init__(self, settings: Settings) -> None:
        self._ctx, self._kept = Context(settings), KeptBackups.of(settings)
        self._child: Child | None = None
        self._due = 0.0
        wait_ms = self._first_wait_ms()
        self._if_changed = wait_ms is not None
        self._plan(max(wait_ms or 0, FIRST_MS))

    def _first_wait_ms(self) -> float | None:
        """None unless there is a backup from the last day, with the passphrase as it is now."""
        with suppress(StoreError):
            made_at, now = _newest_at(self._ctx, self._kept), time.time() * 1000
            passphrase = self._ctx.side_store.value(keys.PASSPHRASE, KeptPassphrase).get()
            if made_at and 0 <= now - made_at < DAY_MS and not (passphrase and passphrase.set_at > made_at):
                return made_at + DAY_MS - now
        return None

    def look(self) -> None:
        """The supervisor's chore."""
        if self._child is None and steady_ms() >= self._due:
            self._start()
        elif self._child and not self._child.is_running:
            child, self._child = self._child, None
            child.kill()
            if child.succeeded:
                self._if_changed = True
                self._plan(DAY_MS)
            elif child.status == REPORTED:
                self._due = steady_ms() + RETRY_MS
            else:
                self._fail(f"it {child.fate}")

    def stop(self) -> None:
        stop_all(filter(None, [self._child]), grace_seconds=0.2)

    def _start(self) -> None:
        arguments = ["service.ops.hosting.daily_backups", *["--if-changed"] * self._if_changed]
        child = python_child("The backup", arguments, self._ctx.settings.as_environment())
        try:
            child.start()
            self._child = child
        except HostingError:
            self._fail("it could not be started")

    def _plan(self, wait_ms: float) -> None:
        self._due = steady_ms() + wait_ms
        _report(self._ctx, self._kept, wait_ms)

    def _fail(self, cause: str) -> None:
        self._due = steady_ms() + RETRY_MS
        _report(self._ctx, self._kept, RETRY_MS, cause)


@contextmanager
def daily_backups(settings: Settings, folder: DataFolder | None = None) -> Iterator[DailyBackups]:
    """`folder` is told where they are, for the day when it is damaged."""
    if folder:
        with suppress(StoreError, HostingError):
            folder.note(backup_dir=settings.backup_dir, server=server_tag(Context(settings)))
    backups = DailyBackups(settings)
    try:
        yield backups
    finally:
        backups.stop()


def _newest_at(ctx: Context, kept: KeptBackups) -> int | None:
    newest = kept.newest_first(server_tag(ctx))
    with suppress(IndexError, OSError):
        return int(newest[0].stat().st_mtime * 1000)
    return None


def _report(ctx: Context, kept: KeptBackups, wait_ms: float, failure: str | None = None) -> None:
    if failure:
        warn(f"No backup could be made in {kept.folder}: {failure}. Play goes on; it will be tried again.")
    # A store on a full disk takes no report. The operator's page then shows the disk.
    with suppress(StoreError):
        report = BackupReport(
            str(kept.folder), _newest_at(ctx, kept), ctx.clock.now() + int(wait_ms), failure
        )
        ctx.side_store.write_for_server([ctx.side_store.value(keys.BACKUPS, BackupReport).put(report)])


def main(if_changed: bool) -> None:
    os.nice(10)
    ctx = Context(Settings.from_environment())
    logs.configure(ctx.settings.log_format)
    kept = KeptBackups.of(ctx.settings)
    try:
        kept.add(ctx, if_changed=if_changed)
    except BackupFailedError as error:
        _report(ctx, kept, RETRY_MS, str(error))
        sys.exit(REPORTED)


if __name__ == "__main__":
    main("--if-changed" in sys.argv)
