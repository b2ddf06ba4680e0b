"""Backups, rebuilding, erasing and deleting, and a crash while a round is stored."""

import io
import shutil

import pytest
from click.testing import CliRunner

from service.cli import main
from service.ops.upkeep import backing_up
from service.ops.upkeep.backup_file import read_entries
from service.ops.upkeep.inventory import matching, table_ids
from service.ops.upkeep.rebuilding import rebuild
from service.ops.upkeep.restoring import Checked, restore
from service.store import keys
from tests.support.api import bearing, ok, refused
from tests.support.library import Club
from tests.support.servers import running_redis
from tests.support.tournaments import Night, first_seat_wins, ready


@pytest.fixture
def night(club):
    """One round is over, and of the second one table is playing and one waits."""
    night = Night.opened(club, ("Ann", "Bo", "Cy", "Zebedee"))
    night.first = night.play_round()
    ready(night.seat()[0])
    return night


def delete(club, *arguments):
    url = club.ctx.settings.redis_url
    return CliRunner().invoke(main, ["delete", *arguments, "-y", "--redis-url", url]).output


def restored(backup, other_club, night):
    restore(other_club.ctx, Checked(read_entries(io.BytesIO(b"".join(backup.pieces))), backup.format_version))
    return Night(other_club, night.id, night.host_token, night.tokens)


def test_a_restored_tournament_goes_on(club, other_club, night):
    backup = backing_up.back_up(club.redis)
    again = restored(backup, other_club, night)
    assert (backup.tables, again.view()) == (4, night.view())
    playing, waiting = again.tables()
    first_seat_wins(playing)
    first_seat_wins(ready(waiting))
    assert sum(again.points().values()) == 48
    assert len(again.seat()) == 2


def test_a_round_that_is_seated_during_a_backup_is_in_it_whole(club, other_club, monkeypatch):
    night, copy = Night.opened(club), backing_up._Copy.of

    def interrupted(*arguments):
        monkeypatch.undo()
        night.seat()
        return copy(*arguments)

    monkeypatch.setattr(backing_up._Copy, "of", interrupted)
    again = restored(backing_up.back_up(club.redis), other_club, night)
    assert [table.view()["status"] for table in again.tables()] == ["open", "open"]


@pytest.mark.parametrize("lost", [False, True])
def test_a_rebuild_makes_the_same_indexes(club, night, lost):
    before, indexes = night.view(), matching(club.redis, keys.index("*"))
    if lost:
        club.redis.delete(*indexes)
    assert rebuild(club.ctx).tables == 4
    assert (night.view(), matching(club.redis, keys.index("*"))) == (before, indexes)


def test_an_erased_name_is_gone_from_the_tournament_and_all_its_tables(club, night):
    player, points = night.ids["Zebedee"], night.points()
    path = f"{night.path}/players/{player}/name"
    refused(club.http.delete(path, headers=bearing(night.tokens[night.ids["Ann"]])), 403)
    assert "Zebedee" in club.everything()
    ok(club.http.delete(path, headers=bearing(night.tokens[player])))
    assert "zebedee" not in club.everything().lower()
    assert club.redis.exists(keys.ERASED)
    assert night.points() == points
    assert sum("Anon 4" in table.view()["names"] for table in night.first + night.tables()) == 2


def test_a_deleted_table_counts_for_nobody_and_holds_up_no_round(club, night):
    for table in (night.first[0], *night.tables()):
        assert "Deleted" in delete(club, table.id)
    assert sum(night.points().values()) == 12
    assert night.view()["rounds"][0]["tables"][0]["status"] == "deleted"
    assert club.browser().get(night.path).status_code == 200
    assert len(night.seat()) == 2


def test_a_deleted_tournament_leaves_its_games_as_ordinary_tables(club, night):
    playing = night.tables()[0]
    assert "kept its 4 tables" in delete(club, f"http://club.example{night.path}?projector=1")
    refused(club.get(night.path), 404)
    first_seat_wins(playing)
    assert night.id not in club.everything()
    assert "Club night" not in club.everything()


def test_a_tournament_can_be_deleted_with_its_games(club, night):
    assert "with its 4 tables" in delete(club, night.id, "--with-tables")
    assert set(matching(club.redis, keys.EVERYTHING)) <= {keys.SIGNING_KEY, keys.ERASED, keys.FORMAT}


def test_wherever_a_crash_cuts_a_rounds_write_short_the_round_is_whole_or_absent(tmp_path):
    """What `kill -9` can leave of the append-only file is some beginning of what was being written."""
    durable = ("--appendonly", "yes", "--appendfsync", "always", "--dir")
    (first := tmp_path / "first").mkdir()
    with running_redis(*durable, first) as url:
        night = Night.opened(Club(url), 8)
        (file,) = first.glob("appendonlydir/*.incr.aof")
        before = file.stat().st_size
        night.seat()
        after = file.stat().st_size
    for size in sorted({*range(before + 1, after, (after - before) // 5), after - 1, after}):
        folder = shutil.copytree(first, tmp_path / str(size))
        with (folder / file.relative_to(first)).open("r+b") as cut:
            cut.truncate(size)
        with running_redis(*durable, folder) as url:
            night.api = club = Club(url)
            found = len(night.view()["rounds"]), len(table_ids(club.redis))
            assert found == ((1, 4) if size == after else (0, 0))
            assert night.by_host("rounds").status_code == (409 if size == after else 201)
