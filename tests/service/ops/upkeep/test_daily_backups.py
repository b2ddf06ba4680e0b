"""The backups that a server makes by itself."""

import os
import shutil
import stat
import time
from collections import namedtuple
from dataclasses import replace

import pytest

from service.ops.hosting import daily_backups
from service.ops.hosting.daily_backups import DAY_MS, FIRST_MS, RETRY_MS, DailyBackups
from service.ops.hosting.starting import prepare_entrance
from service.ops.upkeep import backup_file
from service.ops.upkeep.kept_backups import BackupFailedError, KeptBackups, digest_if_sound
from service.store import keys
from service.store.reports import BackupReport
from tests.support.library import ended_table
from tests.support.servers import wait_until


@pytest.fixture
def kept(tmp_path):
    return KeptBackups(tmp_path / "backups", 14)


@pytest.fixture
def settings(club, kept):
    return replace(club.ctx.settings, backup_dir=str(kept.folder))


@pytest.fixture
def after(monkeypatch):
    """`after(ms, backups)` moves their clock on, and says whether they then did anything."""
    now = [0]
    monkeypatch.setattr(daily_backups, "steady_ms", lambda: now[0])

    def look(ms, backups):
        now[0] += ms
        backups.look()
        has_begun = backups._child is not None
        wait_until(lambda: backups.look() or backups._child is None)
        return has_begun

    return look


def report(club):
    return club.ctx.side_store.value(keys.BACKUPS, BackupReport).get()


def test_one_is_made_within_a_minute_and_then_daily_if_anything_has_changed(club, kept, settings, after):
    backups = DailyBackups(settings)
    assert report(club).made_at is None
    assert after(60_000, backups)
    [first] = kept.newest_first()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (first, kept.folder)] == [0o600, 0o700]
    assert (report(club).made_at, report(club).folder) == (
        first.stat().st_mtime_ns // 10**6,
        str(kept.folder),
    )

    assert not after(DAY_MS - 1, backups)
    assert after(1, backups)
    assert kept.newest_first() == [first]
    ended_table(club)
    assert after(DAY_MS, backups)
    assert len(kept.newest_first()) == 2


@pytest.mark.parametrize(("hours_old", "is_made"), [(23, False), (25, True), (-1, True)])
def test_a_start_makes_one_unless_there_is_one_from_the_last_day(
    club, kept, settings, after, hours_old, is_made
):
    then = time.time() - hours_old * 3600
    os.utime(kept.add(club.ctx), (then, then))
    assert after(FIRST_MS, DailyBackups(settings)) is is_made
    assert len(kept.newest_first()) == 1 + is_made


def test_a_new_passphrase_is_in_a_backup_within_a_minute(club, kept, settings, after):
    os.utime(kept.add(club.ctx), (time.time() - 60,) * 2)
    prepare_entrance(replace(settings, passphrase="three herring"), no_passphrase=False)
    assert after(FIRST_MS, DailyBackups(settings))


def test_a_failure_is_told_and_shown_and_tried_again(club, kept, settings, after, capfd):
    kept.folder.write_text("in the way")
    backups = DailyBackups(settings)
    after(FIRST_MS, backups)
    assert f"No backup could be made in {kept.folder}: File exists." in capfd.readouterr().err
    assert report(club).failure == "File exists"
    kept.folder.unlink()
    assert after(RETRY_MS, backups)
    assert (report(club).failure, len(kept.newest_first())) == (None, 1)


def test_the_latest_fourteen_are_kept_and_no_other_file_is_touched(club, other_club, kept):
    others = [kept.add(other_club.ctx), kept.folder / "timeglas-20260101-120000.backup"]
    others[1].touch()
    made = [kept.add(club.ctx) for _ in range(16)]
    assert set(kept.folder.iterdir()) == {*made[2:], *others}


def test_one_that_has_rotted_is_made_again_though_nothing_has_changed(club, kept):
    first = kept.add(club.ctx)
    first.write_bytes(first.read_bytes()[:-1])
    assert digest_if_sound(kept.add(club.ctx, if_changed=True))


def test_one_that_cannot_be_read_back_is_not_kept_and_pushes_none_out(club, kept, monkeypatch):
    only = replace(kept, most=1)
    sound = only.add(club.ctx)
    monkeypatch.setattr(backup_file, "trailer", lambda entries: b"")
    with pytest.raises(BackupFailedError, match="could not be read back"):
        only.add(club.ctx)
    assert [*kept.folder.iterdir()] == [sound]


def test_none_takes_the_last_of_the_disk_from_the_games(club, kept, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: namedtuple("Disk", "total free")(10**9, 10**7))
    with pytest.raises(BackupFailedError, match="No space left"):
        kept.add(club.ctx)
    assert [*kept.folder.iterdir()] == []
