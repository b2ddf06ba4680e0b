"""The facts from which the operator's page says whether all is well."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass

from events.people.caller import Caller
from events.refusal import N_
from service.audit.operator import must_operate
from service.context import Context
from service.store import keys
from service.store.reports import BackupReport, HttpsReport, HttpsTrouble

HTTPS_TROUBLES: dict[HttpsTrouble, str] = {
    "no_address": N_(
        "%(domain)s has no address on the internet. Where you got the name, point it at your router’s or "
        "this machine’s public address."
    ),
    "elsewhere": N_(
        "%(domain)s does not lead to this machine. Check that the name points at your public address, and "
        "that the router and the firewall pass ports 80 and 443 on to this machine."
    ),
    "too_often": N_("The certificate authority has been asked about %(domain)s too often. Wait a day."),
    "refused": N_("The certificate authority has refused %(domain)s. Check how the name is spelt."),
    "no_authority": N_("The certificate authority cannot be reached. Check this machine’s connection."),
}


@dataclass(frozen=True)
class Health:
    now: int
    backups: BackupReport | None
    backups_share_the_disk: bool
    free_bytes: int | None
    """On the data folder's disk, if the games are in one."""
    https: HttpsReport | None
    """Only with --domain."""
    longest_wait_ms: int
    """Of the timers and notices that are due."""
    disputed_tables: int


def health_of(ctx: Context, caller: Caller) -> Health:
    must_operate(caller)
    now, settings, side_store = ctx.clock.now(), ctx.settings, ctx.side_store
    backups = side_store.value(keys.BACKUPS, BackupReport).get() if settings.keep_backups else None
    https = (
        (side_store.value(keys.HTTPS, HttpsReport).get() or HttpsReport(None)) if settings.domain else None
    )
    free_bytes, share_the_disk = None, False
    if settings.data_dir:
        with suppress(OSError):
            disk = shutil.disk_usage(settings.data_dir)
            # Some network file systems report no size at all.
            free_bytes = disk.free if disk.total else None
            share_the_disk = bool(
                backups and os.stat(backups.folder).st_dev == os.stat(settings.data_dir).st_dev
            )
    due = (side_store.ranked(keys.due(queue)).lowest_score() for queue in ("timers", "notices"))
    longest_wait_ms = max([0, *(now - at for at in due if at)])
    disputed = side_store.ranked(keys.DISPUTED_TABLES).count()
    return Health(now, backups, share_the_disk, free_bytes, https, longest_wait_ms, disputed)
