"""Is all well? A finding for each thing that the operator should know, with what to do about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from babel.units import format_unit

from service.audit.health import HTTPS_TROUBLES, Health
from service.http.addresses import is_every_interface
from service.settings import Settings
from viewer.render.dates import day, day_and_time
from viewer.render.language import _, ago, locale, n_

MB = 1000**2
FULL_BYTES = 2 * MB
LOW_BYTES = 500 * MB
LATE_WORK_MS = 60_000
LATE_BACKUP_MS = 3_600_000


@dataclass(frozen=True)
class Finding:
    topic: str
    title: str
    state: Literal["passed", "skipped", "failed"]
    """As the audit's checks are styled. What is skipped is a choice, and needs no attention."""
    text: str
    advice: str = ""
    code: str = ""
    """What to type, or where to look."""


def findings(health: Health, settings: Settings, address: str | None) -> list[Finding]:
    """`address` is the one in invitations. Those that need attention come first."""
    reach = _reach(health, settings, address)
    is_secure = bool(address and address.startswith("https://"))
    found = [
        _backups(health, settings),
        *_disk(health, settings),
        reach,
        _notices(is_secure and reach.state == "passed"),
        _passphrase(settings, is_secure),
        _work(health),
        _disputes(health),
    ]
    return sorted(found, key=lambda finding: finding.state != "failed")


def _backups(health: Health, settings: Settings) -> Finding:
    report, about = health.backups, ("backups", _("Backups"))
    if not settings.keep_backups:
        text, advice = _("None are made."), _("To have one made each day, start the server with:")
        return Finding(*about, "failed", text, advice, "--keep-backups 14")
    if report is None or health.now > report.next_at + LATE_BACKUP_MS:
        advice = _("Check that the disk has room, and restart the server, or this part of it:")
        return Finding(*about, "failed", _("They are not being made."), advice, "timeglas worker")
    if report.made_at is None:
        text = _("None has been made yet.")
    else:
        text = _(
            "The last was made %(ago)s (%(time)s). A new one is made daily, if anything has changed.",
            ago=ago(health.now - report.made_at),
            time=day_and_time(report.made_at),
        )
    if report.failure:
        advice = _(
            "The last try failed: %(cause)s. Put that right, or name another folder in --backup-dir.",
            cause=report.failure,
        )
        return Finding(*about, "failed", text, advice, report.folder)
    if report.made_at is None:
        return Finding(*about, "skipped", text, _("The first is on its way to:"), report.folder)
    advice = _("They are in:")
    if health.backups_share_the_disk:
        advice = _("Another disk, named in --backup-dir, would be safer. They are on the games’ disk, in:")
    return Finding(*about, "passed", text, advice, report.folder)


def _disk(health: Health, settings: Settings) -> Iterator[Finding]:
    if (free := health.free_bytes) is None:
        return
    amount, unit = (free / MB / 1000, "gigabyte") if free >= 1000 * MB else (free // MB, "megabyte")
    size = format_unit(amount, f"digital-{unit}", "short", "0.#", locale())
    about, text = ("disk", _("Disk")), _("%(size)s is free.", size=size)
    if free >= LOW_BYTES:
        yield Finding(*about, "passed", text)
    else:
        if free < FULL_BYTES:
            text = _("It is full. Games can be read, but not played, until there is room.")
        yield Finding(
            *about, "failed", text, _("Delete other files from the disk of:"), str(settings.data_dir)
        )


def _reach(health: Health, settings: Settings, address: str | None) -> Finding:
    about, https = ("reach", _("Phones")), health.https
    if address is None and is_every_interface(settings.host):
        return Finding(*about, "failed", _("This machine is not on a network."), _("Connect it to one."))
    if address is None:
        advice = _("To let in those on the same Wi-Fi, start the server with:")
        return Finding(*about, "skipped", _("Only this machine can reach the server."), advice, "--lan")
    if https is None:
        if address.startswith("https://"):
            text = _("Invitations carry an HTTPS address, which a proxy of yours serves.")
        else:
            text = _("Those on the same network can reach the server.")
        return Finding(*about, "passed", text, _("To be sure, open this on a phone:"), address)
    is_valid = https.valid_until is not None and https.valid_until > health.now
    text = _("There is no certificate yet, so browsers will not open the server.")
    if https.valid_until and is_valid:
        text = _("The certificate lasts until %(day)s, and renews itself.", day=day(https.valid_until))
    if https.trouble:
        advice = _(HTTPS_TROUBLES[https.trouble], domain=settings.domain)
        return Finding(*about, "failed", text, advice, https.detail)
    if not is_valid:
        return Finding(*about, "failed", text, _("One has been asked for. Look again in a minute."))
    return Finding(*about, "passed", text, _("To be sure, open this on a phone with Wi-Fi off:"), address)


def _notices(has_https: bool) -> Finding:
    about = ("notices", _("Turn notices"))
    if has_https:
        return Finding(*about, "passed", _("Players can turn them on."))
    text, advice = (
        _("Phones get none until the server has HTTPS."),
        _("Get a name for it, and start it with:"),
    )
    return Finding(*about, "skipped", text, advice, "--domain games.example.org")


def _passphrase(settings: Settings, is_on_the_internet: bool) -> Finding:
    about = ("passphrase", _("Passphrase"))
    if settings.has_passphrase:
        return Finding(*about, "passed", _("Every visitor is asked for it."))
    text = _("There is none, so anyone who can reach the server can open tables.")
    advice = _("To keep strangers out, put this line in timeglas.toml in the data folder, and restart:")
    return Finding(*about, "skipped", text, *([advice, 'passphrase = "…"'] if is_on_the_internet else []))


def _work(health: Health) -> Finding:
    about = ("work", _("Timers and notices"))
    if health.longest_wait_ms < LATE_WORK_MS:
        return Finding(*about, "passed", _("Nothing is overdue."))
    text = _("Work that was due %(ago)s is still waiting.", ago=ago(health.longest_wait_ms))
    return Finding(*about, "failed", text, _("Restart the server, or this part of it:"), "timeglas worker")


def _disputes(health: Health) -> Finding:
    about, count = ("disputes", _("Disputes")), health.disputed_tables
    if not count:
        return Finding(*about, "passed", _("No dispute is waiting."))
    text = n_("%(num)s table is waiting for a ruling.", "%(num)s tables are waiting for a ruling.", count)
    return Finding(*about, "failed", text, _("Open a dispute below to rule on it."))
