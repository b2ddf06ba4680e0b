"""What every command does with a store in an older format: back it up, migrate it, and mark it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis import Redis

from service.context import Context
from service.ops.hosting.console import HostingError, tell, warn
from service.ops.hosting.data_folder import DataFolder
from service.ops.upkeep import migrating
from service.ops.upkeep.inventory import is_empty
from service.ops.upkeep.kept_backups import BackupFailedError, KeptBackups
from service.store import formats, keys
from service.store.errors import StoreError, StoreRefusal

LEASE_SECONDS = 10


def require_known_format(redis: Redis) -> None:
    if formats.newest_format(redis) > formats.FORMAT_VERSION:
        raise HostingError("The games were stored by a newer Timeglas; upgrade to open them.")


def bring_up_to_date(ctx: Context, backups: KeptBackups, folder: DataFolder | None = None) -> None:
    """`folder` is the one that the store runs on, if the caller has claimed it."""
    redis, unmarked = ctx.redis, folder.format() if folder else formats.LAST_UNMARKED
    require_known_format(redis)
    if not redis.exists(keys.FORMAT) and is_empty(redis):
        # A data folder in this state has been refused. A Redis of one's own is often emptied on purpose.
        if earlier := backups.newest_first():
            warn(f"This Redis holds no games, so a new server begins. Earlier games are in {earlier[0]}")
        formats.mark_current(redis)
    if formats.stored_format(redis, unmarked) < formats.FORMAT_VERSION:
        with _one_at_a_time(redis):
            # Whoever went first may have done it all.
            if formats.stored_format(redis, unmarked) < formats.FORMAT_VERSION:
                _upgrade(ctx, backups, folder, unmarked)
    if folder:
        folder.note(version=formats.FORMAT_VERSION)


def _upgrade(ctx: Context, backups: KeptBackups, folder: DataFolder | None, unmarked: int) -> None:
    if any(ctx.roll_call.alive().values()):
        raise HostingError("An earlier version of Timeglas is still serving these games. Stop it first.")
    tell("The games were stored by an earlier version of Timeglas, and are being converted.")
    # Backups of a half-converted store would only push the good ones out.
    if backups.most and not ctx.redis.exists(keys.MIGRATING):
        try:
            tell(f"A backup of them as they were is at {backups.add(ctx, unmarked=unmarked)}")
        except BackupFailedError as error:
            raise HostingError(
                f"They were not changed, since no backup could be made in {backups.folder}: {error}. "
                "Make room there, or name another place in --backup-dir."
            ) from None
    formats.mark_migrating(ctx.redis, unmarked)
    if folder:
        # Earlier releases look only here, and must not open a half-converted store.
        folder.note(version=formats.FORMAT_VERSION)
    try:
        migrating.migrate(ctx)
    except StoreRefusal:
        raise HostingError(
            "The store refused a write, as it does when it is full. Make room, and start again to finish."
        ) from None
    formats.mark_current(ctx.redis)


@contextmanager
def _one_at_a_time(redis: Redis) -> Iterator[None]:
    """Processes that share a Redis start together. The lease lapses if its holder is killed."""
    lease, done = redis.lock(keys.UPGRADE_LEASE, LEASE_SECONDS, thread_local=False), threading.Event()

    def renew() -> None:
        while not done.wait(LEASE_SECONDS / 4):
            with suppress(StoreError):
                lease.reacquire()

    lease.acquire()
    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        done.set()
        with suppress(StoreError):
            lease.release()
