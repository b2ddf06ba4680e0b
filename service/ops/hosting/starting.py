"""What a server does with its store before it serves anything."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from service.context import Context
from service.ops.hosting.console import HostingError, warn
from service.ops.hosting.data_folder import DataFolder
from service.ops.hosting.outside_redis import too_few_replicas
from service.ops.hosting.upgrading import bring_up_to_date
from service.ops.upkeep.kept_backups import KeptBackups
from service.settings import Settings
from service.store import keys
from service.store.connection import NotReplicatedError
from service.store.errors import StoreError
from service.store.passphrase import KeptPassphrase, digest_of
from service.store.reports import Address


def prepare_store(settings: Settings, folder: DataFolder | None = None) -> None:
    with _context(settings) as ctx:
        bring_up_to_date(ctx, KeptBackups.of(settings), folder)


def prepare_entrance(settings: Settings, *, no_passphrase: bool) -> Settings:
    """Keeps the passphrase and the address. Gives the settings for the web processes."""
    with _context(settings) as ctx:
        digest = _kept_digest(ctx, no_passphrase)
        address = Address(settings.host, settings.port, settings.public_url)
        # A full disk must not stop the games from being read.
        with suppress(StoreError):
            ctx.side_store.write_for_server([ctx.side_store.value(keys.ADDRESS, Address).put(address)])
    return replace(settings, passphrase=None, passphrase_digest=digest)


def _kept_digest(ctx: Context, no_passphrase: bool) -> str | None:
    key = ctx.side_store.value(keys.PASSPHRASE, KeptPassphrase)
    digest = kept.digest if (kept := key.get()) else None
    if no_passphrase and kept:
        ctx.side_store.write_for_server([key.delete()])
        warn("The passphrase has been removed. Anyone who can reach this server can now use it.")
        return None
    if (phrase := ctx.settings.passphrase) and (given := digest_of(phrase, ctx.secret)) != digest:
        ctx.side_store.write_for_server([key.put(KeptPassphrase(given, ctx.clock.now()))])
        return given
    return digest


@contextmanager
def _context(settings: Settings) -> Iterator[Context]:
    ctx = Context(settings)
    try:
        with ctx.redis:
            yield ctx
    except NotReplicatedError:
        raise HostingError(too_few_replicas(settings.redis_url)) from None
    except StoreError as error:
        # Only the kind: the text of a Redis error can quote the command that failed.
        raise HostingError(
            f"The store failed as Timeglas was starting ({type(error).__name__}). Is it, or its disk, full?"
        ) from None
